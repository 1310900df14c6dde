#include "fixture.h"

#include "chess/rules.h"
#include "probe/value.h"

TestSuite(moves, .init = set_up, .fini = tear_down);

enum {
    ROOM = 600
};

static mntb_value value_of(const mntb_position *position)
{
    mntb_value value;
    ASSERT_OK(mntb_probe(tablebase, position, &value, &error));
    return value;
}

static void check_ranking(const mntb_position *position, mntb_move *best)
{
    mntb_ranked_move moves[ROOM];
    size_t count;
    ASSERT_OK(mntb_rank_moves(tablebase, position, moves, ROOM, &count, &error));
    bool sound = count == mntb_legal_moves(position, NULL, 0) &&
                 count <= mntb_move_bound(position) &&
                 (!count || moves[0].value.plies == value_of(position).plies);
    for (size_t i = 0; i < count; i++) {
        mntb_position next = *position;
        mntb_value reply, value = moves[i].value;
        sound = sound && !mntb_play_move(&next, moves[i].move, NULL) &&
                !mntb_probe(tablebase, &next, &reply, NULL) && value.outcome == -reply.outcome &&
                value.plies == (reply.outcome ? reply.plies + 1 : -1) &&
                (!i || mntb_value_merit(moves[i - 1].value) >= mntb_value_merit(value));
    }
    cr_assert(sound);
    if (count)
        *best = moves[0].move;
}

static void check_play(mntb_position position)
{
    mntb_move best = {0}, line[ROOM];
    check_ranking(&position, &best);
    mntb_value value = value_of(&position);
    size_t length;
    ASSERT_OK(mntb_best_line(tablebase, &position, line, ROOM, &length, &error));
    cr_assert_eq(length, value.outcome == MNTB_DRAW ? 0 : (size_t)value.plies);
    cr_assert(!length || mntb_same_move(line[0], best));
    bool legal = true;
    for (size_t ply = 0; ply < length; ply++)
        legal = legal && !mntb_play_move(&position, line[ply], NULL);
    bool mate = mntb_in_check(&position, position.side_to_move) && !mntb_has_legal_move(&position);
    cr_assert(legal && mate == (value.outcome != MNTB_DRAW));
}

Test(moves, rankings_and_lines_agree_with_the_rules)
{
    const mntb_board boards[] = {{8, 8}, {3, 3}, {2, 6}, {1, 8}, {12, 5}, {140, 3}};
    uint32_t seed = 5;
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        add_table(mntb_upright(boards[i]));
        for (int round = 0; round < 40; round++)
            check_play(random_position(boards[i], &seed));
    }
    check_play(parsed("R6k/8/7K/8/8/8/8/8 b"));
    check_play(parsed("7k/6R1/5K2/8/8/8/8/8 b"));
    check_play(parsed("7k/8/8/8/8/8/8/7K w"));
    check_play(parsed("r6k/8/8/8/8/8/8/7K b"));
}

Test(moves, rankings_and_lines_go_through_captures_and_promotions)
{
    mntb_ending ending = ending_of(NULL, "KPvKN", BOARD(4, 5));
    add_ending(ending);
    for (int64_t number = 0; number < count_positions(&ending); number += 211) {
        mntb_position position = numbered_position(&ending, number);
        if (mntb_check_position(&position, NULL) == MNTB_OK)
            check_play(position);
    }
}

Test(moves, short_arrays_get_the_first_moves_and_the_full_count)
{
    add_table(BOARD(8, 8));
    mntb_position position = parsed(CAPABLANCA);
    mntb_ranked_move ranked[1];
    mntb_move line[1];
    size_t count;
    ASSERT_OK(mntb_rank_moves(tablebase, &position, NULL, 0, &count, &error));
    cr_assert_eq(count, 16);
    ASSERT_OK(mntb_rank_moves(tablebase, &position, ranked, 1, &count, &error));
    cr_assert(count == 16 && ranked[0].value.plies == 17);
    ASSERT_OK(mntb_best_line(tablebase, &position, line, 1, &count, &error));
    cr_assert(count == 17 && mntb_same_move(line[0], ranked[0].move));
}

Test(moves, the_order_of_the_pieces_does_not_break_ties)
{
    add_table(BOARD(8, 8));
    mntb_position position = parsed("8/8/8/3k4/8/8/1R6/K7 w"), reversed = position;
    for (int i = 0; i < 3; i++)
        reversed.pieces[i] = position.pieces[2 - i];
    mntb_ranked_move moves[2][ROOM];
    size_t count;
    ASSERT_OK(mntb_rank_moves(tablebase, &position, moves[0], ROOM, &count, &error));
    ASSERT_OK(mntb_rank_moves(tablebase, &reversed, moves[1], ROOM, &count, &error));
    cr_assert_arr_eq(moves[0], moves[1], count * sizeof moves[0][0]);
}

Test(moves, castling_shortens_a_mate)
{
    add_table(BOARD(8, 8));
    cr_assert_eq(plies_of("8/6k1/8/8/8/8/8/4K2R w K - 0 1"), 19);
    cr_assert_eq(plies_of("8/6k1/8/8/8/8/8/4K2R w - - 0 1"), 23);
    cr_assert_eq(plies_of("4k2r/8/8/8/8/8/6K1/8 b k - 0 1"), 19);

    mntb_position position = parsed(CAPABLANCA);
    position.castling = UINT8_MAX;
    cr_assert_eq(value_of(&position).plies, 17);
}

/* With Black to move as well, when the right lasts for two plies. */
Test(moves, castling_from_every_position)
{
    mntb_board board = {8, 8};
    add_table(board);
    int shortened[2] = {0};
    for (int32_t number = 0; number < 4 * 64; number++) {
        mntb_krk krk = {
            {4, 0}, {(int16_t)(number & 2 ? 7 : 0), 0}, mntb_square_of(board, number / 4)};
        int side = number % 2;
        if (!mntb_krk_is_legal(krk, side))
            continue;
        mntb_position position = mntb_krk_position(board, krk, side);
        int32_t without = value_of(&position).plies;
        position.castling = MNTB_WHITE_KINGSIDE | MNTB_WHITE_QUEENSIDE;
        cr_assert_leq(value_of(&position).plies, without);
        shortened[side] += value_of(&position).plies < without;
        check_play(position);
    }
    cr_assert(shortened[MNTB_WHITE] && shortened[MNTB_BLACK]);
}
