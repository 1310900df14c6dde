#include "gaviota/adapter.h"
#include "generate/on_demand.h"

#include <criterion/criterion.h>

static const mntb_board board = {8, 8};

static mntb_position numbered_position(int32_t number, int owner)
{
    mntb_krk krk = {mntb_square_of(board, number % 64), mntb_square_of(board, number / 64 % 64),
                    mntb_square_of(board, number / 4096 % 64)};
    mntb_position position = mntb_krk_position(board, krk, number / (64 * 4096) ^ owner);
    for (int i = 0; i < position.piece_count; i++)
        position.pieces[i].colour ^= owner;
    return position;
}

static void compare_all(int owner)
{
    mntb_tablebase *tablebase;
    cr_assert(gaviota_open());
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    cr_assert_eq(supply_table(tablebase, board, SUPPLY_MAX_SQUARES, NULL, NULL), MNTB_OK);
    int legal = 0, agreed = 0;
    for (int32_t number = 0; number < 2 * 64 * 64 * 64; number++) {
        mntb_position position = numbered_position(number, owner);
        mntb_value ours, theirs;
        mntb_status status = mntb_probe(tablebase, &position, &ours, NULL);
        if (status == MNTB_ILLEGAL_POSITION)
            continue;
        gaviota_position converted = gaviota_convert(&position);
        legal++;
        agreed += !status && gaviota_probe(&converted, &theirs) && ours.outcome == theirs.outcome &&
                  ours.plies == theirs.plies;
    }
    cr_assert_eq(legal, 399112);
    cr_assert_eq(agreed, legal, "%d positions differ", legal - agreed);
    mntb_close(tablebase);
    gaviota_close();
}

Test(gaviota, every_position_agrees)
{
    compare_all(MNTB_WHITE);
}

Test(gaviota, every_position_agrees_when_black_has_the_rook)
{
    compare_all(MNTB_BLACK);
}
