#include "fixture.h"

TestSuite(values, .init = set_up, .fini = tear_down);

static const mntb_board boards[] = {{1, 1}, {1, 7}, {6, 1}, {2, 5},  {3, 3},  {4, 4}, {5, 5},
                                    {3, 8}, {7, 4}, {5, 7}, {17, 3}, {10, 7}, {8, 8}};

/* The same game, with the pieces in any order and the rook either side's. */
static mntb_position disguised(mntb_board board, mntb_krk krk, int side, int variant)
{
    mntb_position plain = mntb_krk_position(board, krk, side), position = plain;
    int swap = variant / 6 % 2, stride = 1 + variant / 3 % 2;
    for (int i = 0; i < 3; i++) {
        position.pieces[i] = plain.pieces[(variant + i * stride) % 3];
        position.pieces[i].colour ^= swap;
    }
    position.side_to_move ^= swap;
    return position;
}

static int32_t probed_plies(const mntb_position *position, int side)
{
    mntb_value value;
    mntb_status status = mntb_probe(tablebase, position, &value, NULL);
    if (status == MNTB_ILLEGAL_POSITION)
        return MNTB_SLICE_ILLEGAL;
    mntb_outcome decided = side == MNTB_WHITE ? MNTB_WIN : MNTB_LOSS;
    bool sound = !status && value.outcome == (value.plies == -1 ? MNTB_DRAW : decided);
    return sound ? value.plies : INT32_MIN;
}

static mntb_krk numbered_krk(mntb_board board, int32_t number)
{
    int32_t area = mntb_area(board);
    return (mntb_krk){mntb_square_of(board, number / area / area),
                      mntb_square_of(board, number / area % area),
                      mntb_square_of(board, number % area)};
}

static int count_wrong_probes(const plain_table *oracle)
{
    mntb_board board = oracle->board;
    int32_t area = mntb_area(board), wrong = 0;
    for (int32_t number = 0; number < 2 * area * area * area; number++) {
        mntb_krk krk = numbered_krk(board, number / 2);
        int side = number % 2;
        mntb_position position = disguised(board, krk, side, number % 13);
        wrong += probed_plies(&position, side) != plain_plies(oracle, krk, side);
    }
    return wrong;
}

/* `lifted` counts in the order of mntb_krk's fields. */
static int count_wrong_in_slice(const plain_table *oracle, mntb_krk krk, int side, int lifted,
                                int variant)
{
    mntb_board board = oracle->board;
    mntb_square *squares[] = {&krk.white_king, &krk.rook, &krk.black_king};
    *squares[lifted] = mntb_square_at(-7, 999);
    mntb_position position = disguised(board, krk, side, variant);
    int piece = 0, wrong = 0;
    while (position.pieces[piece].square.file >= 0)
        piece++;
    int32_t plies[PLAIN_MAX_SQUARES];
    if (mntb_probe_slice(tablebase, &position, piece, plies, (size_t)mntb_area(board), NULL))
        return 1;
    for (int32_t square = 0; square < mntb_area(board); square++) {
        *squares[lifted] = mntb_square_of(board, square);
        wrong += plies[square] != plain_plies(oracle, krk, side);
    }
    return wrong;
}

static int count_wrong_in_slices(const plain_table *oracle, int lifted)
{
    int32_t area = mntb_area(oracle->board), wrong = 0;
    for (int32_t number = 0; number < 2 * area * area; number++) {
        mntb_square a = mntb_square_of(oracle->board, number / 2 / area);
        mntb_square b = mntb_square_of(oracle->board, number / 2 % area);
        mntb_krk krk = {a, lifted == 0 ? a : b, b};
        wrong += count_wrong_in_slice(oracle, krk, number % 2, lifted, number % 13);
    }
    return wrong;
}

static plain_table prepare(mntb_board board)
{
    plain_table oracle;
    ASSERT_OK(plain_solve(board, &oracle, &error));
    add_table(mntb_upright(board));
    return oracle;
}

Test(values, every_probe_equals_the_plain_solver)
{
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        plain_table oracle = prepare(boards[i]);
        /* The first pass also expands the table, and the second reads only the expansion. */
        for (int pass = 0; pass < 2; pass++)
            cr_assert_eq(count_wrong_probes(&oracle), 0, "board %zu, pass %d", i, pass);
        plain_free(&oracle);
    }
}

Test(values, every_probe_of_blocks_equals_the_plain_solver)
{
    /* Room for the block, but not for the expansion. */
    mntb_set_cache_size(tablebase, 100000);
    plain_table oracle = prepare(BOARD(9, 7));
    cr_assert_eq(count_wrong_probes(&oracle), 0);
    plain_free(&oracle);
}

Test(values, every_slice_equals_the_plain_solver)
{
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        plain_table oracle = prepare(boards[i]);
        for (int way = 0; way < 6; way++) {
            set_expanded(mntb_krk_ending(boards[i]), way / 3);
            cr_assert_eq(count_wrong_in_slices(&oracle, way % 3), 0, "board %zu, way %d", i, way);
        }
        plain_free(&oracle);
    }
}

static int count_wrong_in_rectangles(const plain_table *oracle, mntb_krk krk, int side, int variant)
{
    int32_t files[PLAIN_MAX_SQUARES], ranks[PLAIN_MAX_SQUARES], plies[PLAIN_MAX_SQUARES];
    mntb_rectangles cut = {0, 0, files, ranks, plies};
    mntb_position position = disguised(oracle->board, krk, side, variant);
    if (mntb_probe_rectangles(tablebase, &position, &cut, NULL))
        return 1;
    int wrong = files[0] || ranks[0] || files[cut.columns] != oracle->board.files ||
                ranks[cut.rows] != oracle->board.ranks;
    for (int cell = 0; cell < cut.columns * cut.rows; cell++) {
        int column = cell % cut.columns, row = cell / cut.columns;
        wrong += files[column] >= files[column + 1] || ranks[row] >= ranks[row + 1];
        for (int rank = ranks[row]; rank < ranks[row + 1]; rank++)
            for (int file = files[column]; file < files[column + 1]; file++) {
                krk.rook = mntb_square_at(file, rank);
                wrong += plies[cell] != plain_plies(oracle, krk, side);
            }
    }
    return wrong;
}

Test(values, rectangles_tile_the_board_and_equal_the_plain_solver)
{
    plain_table oracle = prepare(BOARD(17, 4));
    int wrong = 0;
    for (int32_t number = 0; number < 2 * 68 * 68; number++) {
        mntb_krk krk = {mntb_square_of(oracle.board, number / 2 / 68),
                        {-7, 999},
                        mntb_square_of(oracle.board, number / 2 % 68)};
        wrong += count_wrong_in_rectangles(&oracle, krk, number % 2, number % 13);
    }
    cr_assert_eq(wrong, 0);
    plain_free(&oracle);
}

/* Its checksums hold, but one slice has the base 65535. */
Test(values, a_forged_base_reads_the_same_in_every_way)
{
    ASSERT_OK(mntb_add_table_file(tablebase, TESTS_DIR "/probe/forged-base.mntb", NULL, &error));
    mntb_position position =
        mntb_krk_position(BOARD(8, 8), (mntb_krk){{2, 0}, {4, 4}, {0, 0}}, MNTB_WHITE);
    int32_t plies[64];
    ASSERT_OK(mntb_probe_slice(tablebase, &position, 1, plies, 64, &error));
    cr_assert_eq(plies[36], 131073);
    cr_assert_eq(probed_plies(&position, MNTB_WHITE), 131073);
    ASSERT_OK(mntb_preload(tablebase, NULL, position.board, 3, NULL, &error));
    cr_assert_eq(probed_plies(&position, MNTB_WHITE), 131073);
}

Test(values, rook_slices_span_blocks)
{
    plain_table oracle = prepare(BOARD(13, 11));
    set_expanded(mntb_krk_ending(oracle.board), false);
    cr_assert_eq(count_wrong_in_slices(&oracle, 1), 0);
    plain_free(&oracle);
}

Test(values, bare_kings_need_no_table)
{
    cr_assert_eq(plies_of("7k/8/8/8/8/8/8/7K w - - 0 1"), -1);
}

Test(values, each_cause_has_its_status)
{
    const mntb_position sound =
        mntb_krk_position(BOARD(8, 8), (mntb_krk){{7, 0}, {0, 0}, {7, 7}}, MNTB_WHITE);
    ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_MISSING_TABLE, "KRvK-8x8.mntb");
    for (int open = 0; open < 2; open++) {
        ASSERT_FAILS(probe_text("7k/8/8/8/8/8/8/1Q4K1 w"), MNTB_MISSING_TABLE, "KQvK");
        ASSERT_FAILS(probe_text("7k/8/8/8/8/8/PPP5/RR4K1 w"), MNTB_UNSUPPORTED_MATERIAL,
                     "KRRPPPvK");

        mntb_position position;
        mntb_value value;
#define REFUSES(change, status, words)                                                             \
    position = sound, (change);                                                                    \
    ASSERT_FAILS(mntb_probe(tablebase, &position, &value, &error), status, words)
        REFUSES(position.pieces[1].square.rank = 7, MNTB_ILLEGAL_POSITION, "in check");
        REFUSES(position.pieces[0].square.rank = 6, MNTB_ILLEGAL_POSITION, "kings touch");
        REFUSES(position.pieces[1].square.file = 7, MNTB_ILLEGAL_POSITION, "two pieces");
        REFUSES(position.pieces[1].square.file = 8, MNTB_ILLEGAL_POSITION, "off the");
        REFUSES(position.pieces[2].square.rank = -1, MNTB_ILLEGAL_POSITION, "off the");
        REFUSES(position.pieces[2].colour = MNTB_WHITE, MNTB_ILLEGAL_POSITION, "king");
        REFUSES(position.pieces[1].colour = 2, MNTB_INVALID_ARGUMENT, "colour");
        REFUSES(position.side_to_move = 2, MNTB_INVALID_ARGUMENT, "side to move");
        REFUSES(position.piece_count = 65, MNTB_INVALID_ARGUMENT, "pieces");
        REFUSES(position.board.files = INT32_MIN, MNTB_INVALID_ARGUMENT, "at least 1");
        REFUSES(position.board.ranks = INT32_MAX, MNTB_OVER_LIMIT, "limit");

        add_table(BOARD(8, 8));
        ASSERT_OK(probe_many(BOARD(8, 8), 20000, NULL));
    }
}

Test(values, slices_check_their_arguments)
{
    mntb_position position = parsed(CAPABLANCA), queen = parsed("7k/8/8/8/8/8/8/1Q4K1 w");
    int32_t plies[64];
    ASSERT_FAILS(mntb_probe_slice(tablebase, &position, 1, plies, 64, &error), MNTB_MISSING_TABLE,
                 "8x8");
    ASSERT_FAILS(mntb_probe_slice(tablebase, &position, 1, plies, 63, &error),
                 MNTB_INVALID_ARGUMENT, "64 squares");
    ASSERT_FAILS(mntb_probe_slice(tablebase, &position, 3, plies, 64, &error),
                 MNTB_INVALID_ARGUMENT, "piece number 3");
    ASSERT_FAILS(mntb_probe_slice(tablebase, &queen, 1, plies, 64, &error), MNTB_MISSING_TABLE,
                 "KQvK");
    position.pieces[0].square.file = 8;
    ASSERT_FAILS(mntb_probe_slice(tablebase, &position, 1, plies, 64, &error),
                 MNTB_ILLEGAL_POSITION, "off the board");
}

Test(values, statistics)
{
    const mntb_table_id *id = TABLE("KRvK", BOARD(10, 8));
    const mntb_statistics *statistics;
    ASSERT_FAILS(mntb_get_table_statistics(tablebase, id, &statistics, &error), MNTB_MISSING_TABLE,
                 "KRvK-8x10.mntb");
    ASSERT_FAILS(mntb_check_table(tablebase, TABLE("KRvK", BOARD(0, 8)), &error),
                 MNTB_INVALID_ARGUMENT, "0x8");
    add_table(BOARD(8, 10));
    ASSERT_OK(mntb_get_table_statistics(tablebase, id, &statistics, &error));
    cr_assert(statistics->men == 3 && statistics->wins[MNTB_WHITE].longest_plies == 37);
    cr_assert(statistics->wins[MNTB_WHITE].histogram[37] &&
              !statistics->wins[MNTB_BLACK].classes[37]);
    cr_assert_eq(statistics->legal[MNTB_WHITE], 361648);
    cr_assert_eq(statistics->drawn[MNTB_BLACK], 36852);
    ASSERT_OK(mntb_check_table(tablebase, id, &error));
}

static int fits(const char *fen, int32_t plies, mntb_rule rule)
{
    mntb_position position = parsed(fen);
    mntb_outcome decided = plies % 2 ? MNTB_WIN : MNTB_LOSS;
    return mntb_judge_mate(NULL, &position, (mntb_value){plies < 0 ? MNTB_DRAW : decided, plies},
                           rule) == MNTB_FIT_YES;
}

Test(values, fifty_move_rule)
{
    cr_assert(fits("7k/8/8/8/8/8/8/R6K w - - 83 90", 17, MNTB_FIFTY_MOVES));
    cr_assert_not(fits("7k/8/8/8/8/8/8/R6K w - - 84 90", 17, MNTB_FIFTY_MOVES));
    cr_assert(fits("7k/8/8/8/8/8/8/R6K w - - 84 90", 17, MNTB_NO_RULE));
    cr_assert(fits("R6k/8/7K/8/8/8/8/8 b - - 120 90", 0, MNTB_FIFTY_MOVES));
    cr_assert_not(fits(CAPABLANCA, -1, MNTB_NO_RULE));
}

static mntb_fit judged(const char *fen, int32_t plies)
{
    mntb_position position = parsed(fen);
    return mntb_judge_mate(tablebase, &position,
                           (mntb_value){plies % 2 ? MNTB_WIN : MNTB_LOSS, plies}, MNTB_FIFTY_MOVES);
}

Test(values, without_its_dtz_table_a_long_mate_is_unknown_only_if_the_count_may_restart)
{
    cr_assert_eq(judged("4k/5/5/5/KRN2 w - - 95 90", 9), MNTB_FIT_UNKNOWN);
    cr_assert_eq(judged("4k/5/5/P4/K4 w - - 99 90", 21), MNTB_FIT_UNKNOWN);
    cr_assert_eq(judged("4k/5/5/P4/K4 w - - 100 90", 21), MNTB_FIT_NO);
    cr_assert_eq(judged("4k/5/5/5/KQ3 w - - 99 90", 5), MNTB_FIT_NO);

    /* Only the smaller table's statistics show that one such piece never mates. */
    mntb_variant *variant;
    ASSERT_OK(mntb_new_variant(NULL, &variant, &error));
    ASSERT_OK(mntb_add_fairy_piece(variant, 'W', "WA", &error));
    mntb_ending ending = ending_of(variant, "KWWvK", BOARD(4, 4));
    add_ending(ending);
    mntb_position position;
    mntb_value value = {0};
    for (uint32_t seed = 1, tries = 0; value.plies < 3; tries++) {
        cr_assert_lt(tries, 10000);
        position = scattered_position(&ending, &seed);
        if (mntb_probe(tablebase, &position, &value, NULL))
            value.plies = 0;
    }
    position.halfmove_clock = 98;
    cr_assert_eq(mntb_judge_mate(NULL, &position, value, MNTB_FIFTY_MOVES), MNTB_FIT_UNKNOWN);
    cr_assert_eq(mntb_judge_mate(tablebase, &position, value, MNTB_FIFTY_MOVES), MNTB_FIT_NO);
    mntb_free_variant(variant);
}

Test(values, makruk_count)
{
    cr_assert(fits(CAPABLANCA, 27, MNTB_MAKRUK));
    cr_assert_not(fits(CAPABLANCA, 29, MNTB_MAKRUK));
    cr_assert(fits("7k/8/8/8/8/8/8/R6K b - - 40 1", 26, MNTB_MAKRUK));
    cr_assert_not(fits("7k/8/8/8/8/8/8/R6K b - - 0 1", 28, MNTB_MAKRUK));
    cr_assert(fits("7k/8/8/8/8/8/8/R6K w - 32 16 1", 17, MNTB_MAKRUK));
    cr_assert_not(fits("7k/8/8/8/8/8/8/R6K w - 32 17 1", 17, MNTB_MAKRUK));
}
