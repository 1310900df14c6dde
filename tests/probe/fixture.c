#define _XOPEN_SOURCE 700 /* nftw */
// clang-format off
/* These come first, since their parameters have the names of the fixture's globals. */
#include "probe/entries.h"
#include "probe/expansion.h"

#include "fixture.h"
// clang-format on

#include "support/random_krk.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

mntb_tablebase *tablebase;
mntb_error error;
static char folder[] = "/tmp/mntb-probe-XXXXXX";

void set_up(void)
{
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
    reopen(".");
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

void tear_down(void)
{
    mntb_close(tablebase);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

void reopen(const char *search_path)
{
    mntb_close(tablebase);
    ASSERT_OK(mntb_open(search_path, &tablebase, &error));
}

void fail_at(const mntb_position *position, const char *condition)
{
    char fen[100] = "";
    mntb_format_fen(position, fen, sizeof fen, &(size_t){0}, NULL);
    cr_assert_fail("%s, rule %d: %s (%s)", fen, position->rule, condition, error.message);
}

mntb_assessment assessed(mntb_tablebase *from, const mntb_position *position)
{
    mntb_assessment found;
    REQUIRE(!mntb_assess(from, position, &found, &error), position);
    return found;
}

mntb_buffer table_bytes(mntb_board board)
{
    return ending_bytes(mntb_krk_ending(board));
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "%s", path);
}

void write_table(const char *path, mntb_board board)
{
    mntb_buffer table = table_bytes(board);
    write_file(path, table.bytes, table.size);
    mntb_buffer_free(&table);
}

void add_table(mntb_board board)
{
    mntb_buffer table = table_bytes(board);
    ASSERT_OK(mntb_add_table_memory(tablebase, table.bytes, table.size, NULL, &error));
    mntb_buffer_free(&table);
}

mntb_ending ending_of(const mntb_variant *variant, const char *material, mntb_board board)
{
    mntb_ending ending = {board, .variant = variant ? variant : &mntb_orthodox};
    ASSERT_OK(
        mntb_read_material(material, strlen(material), ending.variant, &ending.material, &error));
    return ending;
}

mntb_ending dtz_ending_of(mntb_ending ending, mntb_rule rule)
{
    return mntb_dtz_ending(&ending, mntb_resolve_rule(ending.variant, ending.board, rule));
}

static mntb_buffer solved(mntb_tablebase *to, const mntb_ending *ending);

void add_ending_to(mntb_tablebase *to, const mntb_ending *ending)
{
    mntb_table_id id = mntb_id_of_ending(ending);
    if (mntb_check_dtz_table(to, &id, mntb_name_rule(ending->rule), NULL) == MNTB_OK)
        return;
    mntb_buffer table = solved(to, ending);
    ASSERT_OK(mntb_add_table_memory(to, table.bytes, table.size, NULL, &error));
    mntb_buffer_free(&table);
}

static mntb_buffer solved(mntb_tablebase *to, const mntb_ending *ending)
{
    mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS];
    for (int i = mntb_smaller_endings(ending, smaller); i--;)
        add_ending_to(to, &smaller[i]);
    mntb_buffer table = {0};
    ASSERT_OK(mntb_solve_table(ending, &(mntb_solve_options){.threads = 1, .smaller = to}, &table,
                               &error));
    return table;
}

void add_ending(mntb_ending ending)
{
    add_ending_to(tablebase, &ending);
}

mntb_buffer ending_bytes(mntb_ending ending)
{
    mntb_tablebase *own;
    ASSERT_OK(mntb_open(NULL, &own, &error));
    mntb_buffer table = solved(own, &ending);
    mntb_close(own);
    return table;
}

void write_ending(const char *path, mntb_ending ending)
{
    mntb_buffer table = ending_bytes(ending);
    write_file(path ? path : mntb_table_file_name(&ending).text, table.bytes, table.size);
    mntb_buffer_free(&table);
}

void set_expanded(mntb_ending ending, bool expanded)
{
    mntb_set_cache_size(tablebase, MNTB_DEFAULT_CACHE_SIZE);
    mntb_entry *entry;
    ASSERT_OK(mntb_require_entry(tablebase, &ending, &entry, &error));
    mntb_cached_table *table = mntb_table_of(entry);
    for (mntb_form form = 0; form < (table->is_krk ? MNTB_RESULTS : MNTB_FORMS); form++) {
        table->forms[form].reads_until_expansion = 0;
        if (expanded)
            mntb_expand(table, &entry->legality, form, 1);
        cr_assert_eq(mntb_expansion_of(table, form) != NULL, expanded);
    }
}

mntb_position numbered_position(const mntb_ending *ending, int64_t number)
{
    mntb_position position = {
        .board = ending->board, .side_to_move = number % 2, .piece_count = ending->material.men};
    mntb_set_variant(&position, ending->variant);
    number /= 2;
    for (int man = 0; man < position.piece_count; man++, number /= mntb_area(ending->board))
        position.pieces[man] = (mntb_piece){
            mntb_square_of(ending->board, (int32_t)(number % mntb_area(ending->board))),
            (uint8_t)mntb_colour_of_man(ending->material, man), ending->material.kinds[man]};
    return position;
}

mntb_position scattered_position(const mntb_ending *ending, uint32_t *seed)
{
    mntb_position position = mntb_men_of(ending, (int)random_below(seed, 2));
    for (int man = 0; man < position.piece_count; man++)
        position.pieces[man].square = random_square(ending->board, seed);
    return position;
}

int64_t count_positions(const mntb_ending *ending)
{
    int64_t count = 2;
    for (int man = 0; man < ending->material.men; man++)
        count *= mntb_area(ending->board);
    return count;
}

mntb_position parsed(const char *text)
{
    mntb_position position;
    ASSERT_OK(mntb_parse_position(text, NULL, &position, &error));
    return position;
}

mntb_status probe_text(const char *text)
{
    mntb_position position = parsed(text);
    return mntb_probe(tablebase, &position, &(mntb_value){0}, &error);
}

int32_t plies_of(const char *text)
{
    mntb_position position = parsed(text);
    mntb_value value;
    ASSERT_OK(mntb_probe(tablebase, &position, &value, &error));
    return value.plies;
}

mntb_position random_position(mntb_board board, uint32_t *seed)
{
    int side_to_move = (int)random_below(seed, 2);
    return mntb_krk_position(board, random_krk(board, side_to_move, seed), side_to_move);
}

mntb_status probe_many(mntb_board board, int count, int64_t *sum)
{
    uint32_t seed = 1;
    int64_t total = 0;
    for (int i = 0; i < count; i++) {
        mntb_position position = random_position(board, &seed);
        mntb_value value;
        mntb_status status = mntb_probe(tablebase, &position, &value, &error);
        if (status)
            return status;
        total += value.plies;
    }
    if (sum)
        *sum = total;
    return MNTB_OK;
}
