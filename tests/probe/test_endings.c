/* Every way of reading a general table, against the plain solver. */
#include "fixture.h"

TestSuite(endings, .init = set_up, .fini = tear_down);

enum {
    MAX_SQUARES = 64
};

static int32_t expected_plies(const plain_ending *oracle, const mntb_position *position)
{
    mntb_square squares[MNTB_MAX_MEN] = {0};
    for (int man = 0; man < position->piece_count; man++)
        squares[man] = position->pieces[man].square;
    return plain_ending_plies(oracle, squares, position->side_to_move);
}

static mntb_position rotated(const mntb_position *position, int places)
{
    mntb_position result = *position;
    for (int i = 0; i < position->piece_count; i++)
        result.pieces[(i + places) % position->piece_count] = position->pieces[i];
    return result;
}

static bool is_right(mntb_status status, mntb_value value, int32_t expected)
{
    if (expected == MNTB_SLICE_ILLEGAL)
        return status == MNTB_ILLEGAL_POSITION;
    mntb_outcome outcome = expected < 0 ? MNTB_DRAW : expected % 2 ? MNTB_WIN : MNTB_LOSS;
    return !status && value.plies == expected && value.outcome == outcome;
}

static bool probes_are_right(const mntb_position *position, int32_t expected, int64_t way)
{
    mntb_piece_list list = {mntb_get_variant(position), position->board,        position->pieces,
                            position->piece_count,      position->side_to_move, {0, 0}};
    mntb_value value = {MNTB_DRAW, expected};
    mntb_square squares[MNTB_MAX_MEN];
    for (int i = 0; i < list.count; i++)
        squares[i] = position->pieces[i].square;
    mntb_status status;
    if (way == 0)
        status = mntb_probe(tablebase, position, &value, NULL);
    else if (way == 1)
        status = mntb_probe_pieces(tablebase, &list, &value, NULL);
    else if (way == 2)
        status = mntb_probe_outcome(tablebase, &list, &value.outcome, NULL);
    else
        return !mntb_probe_many(tablebase, position, squares, NULL, 1, &value.plies, NULL) &&
               value.plies == expected;
    return is_right(status, value, expected);
}

static int count_wrong_in_slice(const plain_ending *oracle, mntb_position position, int man,
                                int places)
{
    int32_t plies[MAX_SQUARES];
    position.pieces[man].square = mntb_square_at(-7, 999);
    mntb_position asked = rotated(&position, places);
    if (mntb_probe_slice(tablebase, &asked, (man + places) % asked.piece_count, plies, MAX_SQUARES,
                         NULL))
        return 1;
    int wrong = 0;
    for (int32_t square = 0; square < mntb_area(position.board); square++) {
        position.pieces[man].square = mntb_square_of(position.board, square);
        wrong += plies[square] != expected_plies(oracle, &position);
    }
    return wrong;
}

static void compare(const mntb_variant *variant, const char *material, mntb_board board)
{
    mntb_ending ending = ending_of(variant, material, board);
    plain_ending *oracle;
    ASSERT_OK(plain_solve_ending(&ending, &oracle, &error));
    add_ending(ending);
    int wrong_probes = 0, wrong_in_slices = 0;
    /* Every position is read from the expansion, and then one in seven from the blocks. */
    for (int64_t turn = 0, all = count_positions(&ending); turn < 2 * all;
         turn += turn < all ? 1 : 7) {
        int64_t number = turn % all;
        if (!number)
            set_expanded(ending, !turn);
        mntb_position position = numbered_position(&ending, number);
        int places = (int)(number % 13);
        mntb_position asked = rotated(&position, places);
        wrong_probes +=
            !probes_are_right(&asked, expected_plies(oracle, &position), number % 11 % 4);
        for (int man = 0; man < position.piece_count; man++)
            if (mntb_square_index(board, position.pieces[man].square) == 0)
                wrong_in_slices += count_wrong_in_slice(oracle, position, man, places);
    }
    cr_assert(!wrong_probes && !wrong_in_slices, "%s on %dx%d: %d probes, %d squares of slices",
              material, board.files, board.ranks, wrong_probes, wrong_in_slices);
    plain_free_ending(oracle);
}

Test(endings, pieces_with_either_colour_and_the_board_either_way)
{
    compare(NULL, "KQvKR", BOARD(4, 4));
    compare(NULL, "KNvKR", BOARD(5, 3));
    compare(NULL, "KvKBB", BOARD(3, 4));
    compare(NULL, "KRvKR", BOARD(3, 3));
    compare(NULL, "KvKQ", BOARD(5, 5));
}

Test(endings, pawns)
{
    compare(NULL, "KvKP", BOARD(5, 6));
    compare(NULL, "KPvKP", BOARD(3, 5));
    compare(NULL, "KPPvK", BOARD(3, 4));
    compare(NULL, "KPvKB", BOARD(4, 3));
}

Test(endings, five_men)
{
    compare(NULL, "KNvKRB", BOARD(4, 2));
}

/* The test of legality goes by differences of squares modulo 32. */
Test(endings, a_long_board)
{
    compare(NULL, "KQvK", BOARD(1, 40));
}

Test(endings, fairy_pieces)
{
    mntb_variant *variant;
    ASSERT_OK(mntb_new_variant(NULL, &variant, &error));
    ASSERT_OK(mntb_add_fairy_piece(variant, 'S', "FfW", &error));
    ASSERT_OK(mntb_add_fairy_piece(variant, 'H', "NNR2DD", &error));
    ASSERT_OK(mntb_add_fairy_piece(variant, 'T', "R", &error));
    compare(variant, "KvKSS", BOARD(4, 3));
    compare(variant, "KSvKH", BOARD(3, 5));
    compare(variant, "KvKT", BOARD(5, 4));
    mntb_free_variant(variant);
}

Test(endings, a_variant_with_a_board_is_read_in_bulk_as_it_is_stored)
{
    mntb_variant *variant;
    ASSERT_OK(mntb_new_variant("capablanca", &variant, &error));
    mntb_ending ending = ending_of(variant, "KAvK", BOARD(8, 10));
    add_ending(ending);
    int32_t plies[80];
    mntb_position position = numbered_position(&ending, 0);
    ASSERT_OK(mntb_probe_slice(tablebase, &position, 0, plies, 80, &error));
    position.board = BOARD(8, 9);
    ASSERT_FAILS(mntb_probe_slice(tablebase, &position, 0, plies, 80, &error),
                 MNTB_INVALID_ARGUMENT, "10x8");
    mntb_free_variant(variant);
}

Test(endings, many_placements_at_once)
{
    add_ending(ending_of(NULL, "KQvK", BOARD(4, 4)));
    mntb_position position = parsed("3k/4/4/KQ2 w");
    mntb_square squares[4][3];
    for (int i = 0; i < 12; i++)
        squares[i / 3][i % 3] = position.pieces[i % 3].square;
    squares[2][1].file = 4;
    squares[3][1] = squares[3][0];
    int32_t plies[4];
    ASSERT_OK(mntb_probe_many(tablebase, &position, squares[0], (uint8_t[]){0, 1, 0, 0}, 4, plies,
                              &error));
    cr_assert(plies[0] == plies_of("3k/4/4/KQ2 w") && plies[1] == plies_of("3k/4/4/KQ2 b"));
    cr_assert(plies[2] == MNTB_SLICE_ILLEGAL && plies[3] == MNTB_SLICE_ILLEGAL);
    ASSERT_FAILS(
        mntb_probe_many(tablebase, &position, squares[0], (uint8_t[]){0, 2}, 2, plies, &error),
        MNTB_INVALID_ARGUMENT, "placement 1");
}

Test(endings, many_slices_at_once)
{
    mntb_ending ending = ending_of(NULL, "KRvKR", BOARD(4, 5));
    add_ending(ending);
    add_ending(dtz_ending_of(ending, 9));
    set_expanded(dtz_ending_of(ending, 9), false);
    enum {
        SLICES = 2000,
        AREA = 20
    };
    mntb_position positions[SLICES];
    mntb_square squares[SLICES][4];
    uint32_t seed = 3;
    for (int i = 0; i < SLICES; i++) {
        positions[i] = scattered_position(&ending, &seed);
        positions[i].side_to_move = MNTB_BLACK;
        positions[i].rule = 9;
        /* The four images of a row come together. */
        for (int j = 0; j < 4; j++) {
            mntb_square first = positions[i - i % 4].pieces[j].square;
            squares[i][j] = positions[i].pieces[j].square =
                mntb_reflect(ending.board, (mntb_symmetry)i % 4, first);
        }
    }
    squares[0][3].rank = 5;
    int32_t plies[SLICES][AREA], codes[SLICES][AREA], one[AREA];
    ASSERT_OK(mntb_probe_slices(tablebase, positions, 2, squares[0], SLICES, plies[0], &error));
    ASSERT_OK(mntb_probe_dtz_slices(tablebase, positions, 2, squares[0], SLICES, codes[0], &error));
    cr_assert(plies[0][7] == MNTB_SLICE_ILLEGAL && codes[0][7] == MNTB_SLICE_ILLEGAL);
    int wrong = 0;
    for (int i = 1; i < SLICES; i++) {
        wrong += mntb_probe_slice(tablebase, &positions[i], 2, one, AREA, NULL) ||
                 memcmp(one, plies[i], sizeof one) != 0;
        wrong += mntb_probe_dtz_slice(tablebase, &positions[i], 2, one, AREA, NULL) ||
                 memcmp(one, codes[i], sizeof one) != 0;
    }
    cr_assert_eq(wrong, 0);
}

Test(endings, bare_kings_in_bulk)
{
    mntb_position position = parsed("K2k w");
    int32_t plies[4];
    ASSERT_OK(mntb_probe_slice(tablebase, &position, position.pieces[1].colour, plies, 4, &error));
    cr_assert_arr_eq(plies, ((int32_t[]){-2, -2, -1, -1}), sizeof plies);
}
