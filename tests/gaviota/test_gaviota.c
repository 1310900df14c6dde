#include "chess/board.h"
#include "gaviota/adapter.h"

#include <criterion/criterion.h>
#include <mntb/generate.h>

static const mntb_board board = {8, 8};

static mntb_position numbered_position(int32_t number, uint8_t kind, uint8_t owner)
{
    return (mntb_position){
        .board = board,
        .side_to_move = (uint8_t)(number / (64 * 4096)),
        .piece_count = 3,
        .pieces = {{mntb_square_of(board, number % 64), MNTB_WHITE, MNTB_KING},
                   {mntb_square_of(board, number / 64 % 64), MNTB_BLACK, MNTB_KING},
                   {mntb_square_of(board, number / 4096 % 64), owner, kind}}};
}

/* Gaviota does not test legality, so the number of legal positions is compared too. */
static void compare_all(mntb_tablebase *tablebase, uint8_t kind, uint8_t owner, int expected)
{
    int legal = 0, agreed = 0;
    for (int32_t number = 0; number < 2 * 64 * 64 * 64; number++) {
        mntb_position position = numbered_position(number, kind, owner);
        mntb_value ours, theirs;
        mntb_status status = mntb_probe(tablebase, &position, &ours, NULL);
        if (status == MNTB_ILLEGAL_POSITION)
            continue;
        gaviota_position converted = gaviota_convert(&position);
        legal++;
        agreed += !status && gaviota_probe(&converted, &theirs) && ours.outcome == theirs.outcome &&
                  ours.plies == theirs.plies;
    }
    cr_assert_eq(legal, expected, "kind %d has %d legal positions", kind, legal);
    cr_assert_eq(agreed, legal, "kind %d: %d positions differ", kind, legal - agreed);
}

Test(gaviota, every_position_of_three_men_agrees_with_either_colour_the_stronger)
{
    static const int legal[] = {[MNTB_PAWN] = 331352,
                                [MNTB_KNIGHT] = 429440,
                                [MNTB_BISHOP] = 417228,
                                [MNTB_ROOK] = 399112,
                                [MNTB_QUEEN] = 368452};
    mntb_tablebase *tablebase;
    cr_assert(gaviota_open());
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    cr_assert_eq(mntb_solve_on_demand(tablebase, &(mntb_table_id){NULL, board, "KPvK"}, NULL, NULL),
                 MNTB_OK);
    for (int kind = MNTB_PAWN; kind <= MNTB_QUEEN; kind++) {
        compare_all(tablebase, (uint8_t)kind, MNTB_WHITE, legal[kind]);
        compare_all(tablebase, (uint8_t)kind, MNTB_BLACK, legal[kind]);
    }
    mntb_close(tablebase);
    gaviota_close();
}
