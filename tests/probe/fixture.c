#define _XOPEN_SOURCE 700 /* nftw */
#include "fixture.h"

#include "retrograde/krk/solve.h"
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

mntb_buffer table_bytes(mntb_board board)
{
    mntb_buffer table = {0};
    ASSERT_OK(solve_make_table(board, &(solve_options){.threads = 1}, &table, &error));
    return table;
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
    ASSERT_OK(mntb_add_memory(tablebase, table.bytes, table.size, NULL, &error));
    mntb_buffer_free(&table);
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
