/* Any bytes, taken as a table, give a status that blames the file, or else answers that are the
 * same in every way of asking. unguarded.c lets mutations past the checksums. */
#include "chess/rules.h"
#include "fuzz.h"
#include "probe/table_id.h"
#include "table/codec/table.h"

enum {
    POSITIONS = 16,
    DEEP_POSITIONS = 4,
    SLICE_SQUARES = 4096,
    EXPANDED_SQUARES = 36,
    SLOW_SIDE = 200, /* past this, listing moves would take most of the fuzzer's time */
    NO_ANSWER = INT32_MIN
};

static bool answered(mntb_status status)
{
    REQUIRE(status == MNTB_OK || status == MNTB_CORRUPT_FILE);
    return status == MNTB_OK;
}

static mntb_position random_position(const mntb_ending *ending, uint32_t *state)
{
    mntb_position position = {.board = ending->board,
                              .rule = mntb_name_rule(ending->rule),
                              .piece_count = ending->material.men};
    mntb_set_variant(&position, ending->variant);
    for (int man = 0; man < position.piece_count; man++) {
        *state = *state * 1664525 + 1013904223;
        position.pieces[man] = (mntb_piece){
            mntb_square_of(ending->board, (int32_t)(*state >> 8) % mntb_area(ending->board)),
            (uint8_t)mntb_colour_of_man(ending->material, man), ending->material.kinds[man]};
    }
    position.side_to_move = (uint8_t)(*state >> 31);
    return position;
}

/* The DTZ code, which under no rule is that of the plies. Single probes must agree with it. */
static int32_t probed_code(mntb_tablebase *tablebase, const mntb_position *position)
{
    mntb_square squares[MNTB_MAX_MEN];
    for (int piece = 0; piece < position->piece_count; piece++)
        squares[piece] = position->pieces[piece].square;
    int32_t code;
    if (!answered(mntb_probe_dtz_many(tablebase, position, squares, NULL, 1, &code, NULL)))
        return NO_ANSWER;
    REQUIRE((code == MNTB_SLICE_ILLEGAL) == (mntb_check_position(position, NULL) != MNTB_OK));
    mntb_status expected = code == MNTB_SLICE_ILLEGAL ? MNTB_ILLEGAL_POSITION : MNTB_OK;
    mntb_piece_list list = {position->variant,     position->board,        position->pieces,
                            position->piece_count, position->side_to_move, {0, 0}};
    mntb_result result;
    REQUIRE(mntb_probe_result(tablebase, &list, position->rule, &result, NULL) == expected);
    int sign = code < 0 ? 0 : code % 2 ? 1 : -1;
    REQUIRE(expected || result == sign * (code / 2 <= mntb_horizon(position) ? 2 : 1));
    if (position->rule == MNTB_NO_RULE) {
        mntb_value value;
        REQUIRE(mntb_probe(tablebase, position, &value, NULL) == expected);
        REQUIRE(expected || mntb_dtz_code_of_plies(value.plies) == code);
    }
    return code;
}

static void compare_slices(mntb_tablebase *tablebase, const mntb_position *position, int32_t code)
{
    static int32_t slice[SLICE_SQUARES];
    for (int piece = 0; piece < position->piece_count; piece++)
        if (answered(mntb_probe_dtz_slice(tablebase, position, piece, slice, SLICE_SQUARES, NULL)))
            REQUIRE(slice[mntb_square_index(position->board, position->pieces[piece].square)] ==
                    code);
}

/* A capture leads to a table that is not there. */
static void play_on(mntb_tablebase *tablebase, const mntb_position *position)
{
    mntb_ranked_move ranked[4];
    mntb_move line[4];
    size_t count;
    mntb_status statuses[] = {mntb_best_move(tablebase, position, line, &(int){0}, NULL),
                              mntb_rank_moves(tablebase, position, ranked, 4, &count, NULL),
                              mntb_best_line(tablebase, position, line, 4, &count, NULL)};
    for (int i = 0; i < 3; i++)
        if (statuses[i] != MNTB_MISSING_TABLE)
            answered(statuses[i]);
}

static void compare_answers(mntb_tablebase *tablebase, const mntb_ending *ending)
{
    mntb_position positions[POSITIONS];
    int32_t codes[POSITIONS], area = mntb_area(ending->board);
    uint32_t state = 1;
    for (int i = 0, played = 0; i < POSITIONS; i++) {
        positions[i] = random_position(ending, &state);
        codes[i] = probed_code(tablebase, &positions[i]);
        if (area <= EXPANDED_SQUARES || (area <= SLICE_SQUARES && i < DEEP_POSITIONS))
            compare_slices(tablebase, &positions[i], codes[i]);
        if (codes[i] != MNTB_SLICE_ILLEGAL &&
            ending->board.files + ending->board.ranks <= SLOW_SIDE && played++ < DEEP_POSITIONS)
            play_on(tablebase, &positions[i]);
    }
    if (!mntb_is_krk(ending) || area > EXPANDED_SQUARES ||
        !answered(mntb_preload(tablebase, NULL, ending->board, 3, NULL, NULL)))
        return;
    for (int i = 0; i < POSITIONS; i++)
        REQUIRE(probed_code(tablebase, &positions[i]) == codes[i]);
}

static void use_table(mntb_tablebase *tablebase, const mntb_ending *ending)
{
    mntb_table_id id = mntb_id_of_ending(ending);
    mntb_rule rule = mntb_name_rule(ending->rule);
    const mntb_statistics *statistics;
    REQUIRE(mntb_get_dtz_statistics(tablebase, &id, rule, &statistics, NULL) == MNTB_OK);
    REQUIRE(statistics->men == ending->material.men);
    for (int man = 0; man < statistics->men; man++)
        REQUIRE(mntb_on_board(id.board, statistics->wins[MNTB_WHITE].longest[man].square));
    answered(mntb_check_dtz_table(tablebase, &id, rule, NULL));
    compare_answers(tablebase, ending);
}

/* The header is read apart, since a table's id does not tell its rule. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mntb_file *file = mntb_file_from_memory(data, size);
    mntb_table *table;
    REQUIRE(file);
    mntb_status status = mntb_table_open_unproven(&file->source, &table, NULL);
    if (status != MNTB_NEWER_FORMAT && answered(status) && !table->contents.unproven) {
        mntb_tablebase *tablebase;
        REQUIRE(mntb_open(NULL, &tablebase, NULL) == MNTB_OK);
        REQUIRE(mntb_set_max_men(tablebase, MNTB_MAX_MEN, NULL) == MNTB_OK);
        REQUIRE(mntb_add_table_memory(tablebase, data, size, NULL, NULL) == MNTB_OK);
        use_table(tablebase, &table->contents.ending);
        mntb_close(tablebase);
    }
    mntb_table_close(table);
    mntb_file_close(file);
    return 0;
}
