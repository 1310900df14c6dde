/* Every way of reading a DTZ table gives the same: slices, single probes and results, from blocks
 * and from expansions. */
#include "fixture.h"

TestSuite(readings, .init = set_up, .fini = tear_down);

enum {
    ROOM = 100
};

static int32_t code_of(const mntb_position *position)
{
    mntb_assessment found;
    if (mntb_assess(tablebase, position, &found, &error) == MNTB_ILLEGAL_POSITION)
        return MNTB_SLICE_ILLEGAL;
    if (found.value.plies <= 0)
        return found.value.plies;
    return 2 * abs(found.dtz) + (found.dtz > 0);
}

static void check_readings(const mntb_position *position, int32_t code, int32_t abridged)
{
    mntb_square squares[MNTB_MAX_MEN];
    for (int i = 0; i < position->piece_count; i++)
        squares[i] = position->pieces[i].square;
    int32_t one;
    REQUIRE(!mntb_probe_dtz_many(tablebase, position, squares, NULL, 1, &one, &error), position);
    REQUIRE(code == code_of(position) && code == one, position);
    bool in_time = code / 2 <= mntb_horizon(position);
    REQUIRE(abridged == code || (code > 5 && in_time && abridged == 4 + code % 2), position);

    mntb_piece_list list = {position->variant,     position->board,        position->pieces,
                            position->piece_count, position->side_to_move, {0, 0}};
    mntb_result result;
    mntb_prefetch(tablebase, &list, code % 3 ? position->rule : MNTB_NO_RULE);
    mntb_status status = mntb_probe_result(tablebase, &list, position->rule, &result, &error);
    if (code == MNTB_SLICE_ILLEGAL)
        REQUIRE(status == MNTB_ILLEGAL_POSITION, position);
    else
        REQUIRE(!status && result == assessed(tablebase, position).result, position);
}

static void compare_readings(const char *material, mntb_board board, mntb_rule rule)
{
    mntb_ending ending = ending_of(NULL, material, board);
    add_ending(ending);
    add_ending(dtz_ending_of(ending, rule));
    uint32_t seed = 5;
    for (int round = 0; round < 1000; round++) {
        if (round % 500 == 0)
            set_expanded(dtz_ending_of(ending, rule), round);
        mntb_position position = scattered_position(&ending, &seed);
        position.rule = rule;
        int lifted = round % position.piece_count;
        int32_t codes[ROOM], abridged[ROOM];
        REQUIRE(!mntb_probe_dtz_slice(tablebase, &position, lifted, codes, ROOM, &error),
                &position);
        REQUIRE(!mntb_probe_abridged_slice(tablebase, &position, lifted, abridged, ROOM, &error),
                &position);
        for (int32_t square = 0; square < mntb_area(board); square++) {
            position.pieces[lifted].square = mntb_square_of(board, square);
            check_readings(&position, codes[square], abridged[square]);
        }
    }
}

Test(readings, slices_results_and_assessments_agree)
{
    compare_readings("KQvKR", BOARD(5, 5), 4);
    compare_readings("KBvKR", BOARD(7, 3), 50);
    compare_readings("KPvKQ", BOARD(3, 5), 2);
    compare_readings("KRvKBB", BOARD(3, 4), 3);
    compare_readings("KQQvK", BOARD(3, 5), 50);
    compare_readings("KvKR", BOARD(6, 5), 5);
    compare_readings("KQvK", BOARD(5, 5), 3);
    compare_readings("KRRvK", BOARD(3, 9), MNTB_MAKRUK);
    compare_readings("KPvK", BOARD(3, 30), MNTB_MAKRUK);
    compare_readings("KPvK", BOARD(3, 31), 200);
    compare_readings("KRvKN", BOARD(4, 4), MNTB_NO_RULE);
}
