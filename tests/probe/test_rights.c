/* Castling and en passant. If every position with a right has the best value of its moves, all the
 * values are right: those equations have only one solution. */
#include "fixture.h"

#include "chess/rules.h"

TestSuite(rights, .init = set_up, .fini = tear_down);

enum {
    ROOM = 100
};

/* Returns whether the rights matter. */
static bool check_equation(const mntb_position *position)
{
    mntb_position without = *position;
    without.castling = 0;
    without.en_passant = mntb_square_at(0, 0);
    mntb_value value, plain;
    mntb_ranked_move moves[ROOM];
    size_t count;
    bool sound = !mntb_probe(tablebase, position, &value, &error) &&
                 !mntb_probe(tablebase, &without, &plain, &error) &&
                 !mntb_rank_moves(tablebase, position, moves, ROOM, &count, &error) &&
                 value.plies == (count ? moves[0].value.plies : plain.plies);
    if (!sound) {
        char fen[100];
        mntb_format_fen(position, fen, sizeof fen, &count, NULL);
        cr_assert_fail("%s: %s", fen, error.message);
    }
    return value.plies != plain.plies;
}

static int count_changed_by_castling(const char *material, mntb_board board)
{
    mntb_ending ending = ending_of(NULL, material, board);
    add_ending(ending);
    int changed = 0;
    for (int64_t number = 0; number < count_positions(&ending); number++) {
        mntb_position position = numbered_position(&ending, number);
        unsigned rights = mntb_possible_castling(&position);
        if (!rights || mntb_check_position(&position, NULL))
            continue;
        for (unsigned some = rights; some; some = (some - 1) & rights) {
            position.castling = (uint8_t)some;
            changed += check_equation(&position);
        }
    }
    return changed;
}

Test(rights, castling_lasts_while_other_men_move)
{
    cr_assert_gt(count_changed_by_castling("KRBvK", BOARD(7, 3)), 0);
}

Test(rights, castling_for_the_defender_and_for_both)
{
    cr_assert_gt(count_changed_by_castling("KQvKR", BOARD(7, 4)), 0);
    cr_assert_gt(count_changed_by_castling("KRvKR", BOARD(7, 3)), 0);
}

/* A sample only. */
Test(rights, the_defender_keeps_his_right_while_another_man_moves)
{
    mntb_ending ending = ending_of(NULL, "KRNvKQ", BOARD(7, 3));
    add_ending(ending);
    int changed = 0;
    for (int64_t number = 0; number < count_positions(&ending); number += 4999) {
        mntb_position position = numbered_position(&ending, number);
        position.pieces[0].square = mntb_square_at(3, 0);
        position.pieces[1].square = mntb_square_at(6, 0);
        position.castling = MNTB_WHITE_KINGSIDE;
        if (!mntb_check_position(&position, NULL))
            changed += check_equation(&position);
    }
    cr_assert_gt(changed, 0);
}

Test(rights, castling_against_a_pawn)
{
    cr_assert_gt(count_changed_by_castling("KPvKR", BOARD(7, 3)), 0);
}

Test(rights, en_passant_from_every_position)
{
    mntb_ending ending = ending_of(NULL, "KPvKP", BOARD(3, 5));
    add_ending(ending);
    int changed = 0, forced = 0;
    for (int64_t number = 0; number < count_positions(&ending); number++) {
        mntb_position position = numbered_position(&ending, number);
        if (mntb_check_position(&position, NULL))
            continue;
        bool has_other_move = mntb_has_legal_move(&position);
        mntb_square pawn = position.pieces[position.side_to_move ? 1 : 3].square;
        position.en_passant =
            mntb_square_at(pawn.file, pawn.rank + mntb_forward(position.side_to_move));
        if (!mntb_en_passant_is_possible(&position))
            continue;
        changed += check_equation(&position);
        forced += !has_other_move && mntb_has_legal_move(&position);
        mntb_piece_list list = {NULL, position.board,        position.pieces,
                                4,    position.side_to_move, position.en_passant};
        mntb_value listed, value;
        ASSERT_OK(mntb_probe_pieces(tablebase, &list, &listed, &error));
        ASSERT_OK(mntb_probe(tablebase, &position, &value, &error));
        cr_assert_eq(listed.plies, value.plies);
    }
    cr_assert(changed && forced, "%d changed, %d forced", changed, forced);
}
