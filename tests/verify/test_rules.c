/* The verifier against a stand-in for the library that serves the plain solver's values, so that
 * any one value or statistic can be made wrong, Black's included. */
#include "chess/symmetry.h"
#include "plain/plain.h"
#include "verify/verify.h"

#include <criterion/criterion.h>

enum {
    MAX_PLIES = 128,
    NO_LIE = -1
};

struct mntb_tablebase {
    plain_table table;
    mntb_statistics statistics;
    uint64_t histogram[MAX_PLIES], classes[MAX_PLIES];
    verify_fault lie; /* `stored` is served for this position */
    mntb_status read_status;
};

static bool is_about(const verify_fault *fault, mntb_krk krk, int side)
{
    return side == fault->side_to_move && mntb_same_square(krk.rook, fault->rook) &&
           mntb_same_square(krk.white_king, fault->white_king) &&
           mntb_same_square(krk.black_king, fault->black_king);
}

static mntb_krk krk_of(const mntb_position *position)
{
    const mntb_piece *pieces = position->pieces;
    return (mntb_krk){pieces[0].square, pieces[1].square, pieces[2].square};
}

mntb_status mntb_probe_slice(mntb_tablebase *tablebase, const mntb_position *position, int piece,
                             int32_t *plies, size_t capacity, mntb_error *error)
{
    (void)piece;
    mntb_krk krk = krk_of(position);
    int side = position->side_to_move;
    for (size_t rook = 0; rook < capacity; rook++) {
        krk.rook = mntb_square_of(position->board, (int32_t)rook);
        plies[rook] = is_about(&tablebase->lie, krk, side)
                          ? tablebase->lie.stored
                          : plain_plies(&tablebase->table, krk, side);
    }
    if (tablebase->read_status)
        *error = (mntb_error){tablebase->read_status, "the disk is gone"};
    return tablebase->read_status;
}

mntb_status mntb_probe(mntb_tablebase *tablebase, const mntb_position *position, mntb_value *value,
                       mntb_error *error)
{
    (void)error;
    value->plies = plain_plies(&tablebase->table, krk_of(position), position->side_to_move);
    return value->plies == MNTB_SLICE_ILLEGAL ? MNTB_ILLEGAL_POSITION : MNTB_OK;
}

mntb_status mntb_get_statistics(mntb_tablebase *tablebase, const char *material, mntb_board board,
                                const mntb_statistics **statistics, mntb_error *error)
{
    (void)material, (void)board, (void)error;
    *statistics = &tablebase->statistics;
    return MNTB_OK;
}

mntb_status mntb_check_integrity(mntb_tablebase *tablebase, const char *material, mntb_board board,
                                 mntb_error *error)
{
    (void)tablebase, (void)material, (void)board, (void)error;
    return MNTB_OK;
}

/* Positions are numbered with the side to move last. */
static int position_count(mntb_board board)
{
    return 2 * mntb_area(board) * mntb_area(board) * mntb_area(board);
}

static mntb_krk numbered(mntb_board board, int number)
{
    int area = mntb_area(board);
    return (mntb_krk){mntb_square_of(board, number / 2 % area),
                      mntb_square_of(board, number / 2 / area % area),
                      mntb_square_of(board, number / 2 / area / area)};
}

static bool is_fixed(mntb_board board, mntb_symmetry symmetry, mntb_square square)
{
    return mntb_same_square(mntb_reflect(board, symmetry, square), square);
}

/* Classes are counted by Burnside's lemma, which is not the verifier's way. */
static void count_positions(mntb_tablebase *fake, mntb_board board)
{
    mntb_statistics *totals = &fake->statistics;
    mntb_symmetry symmetries = board.files == board.ranks ? 8 : 4;
    for (int number = 0; number < position_count(board); number++) {
        mntb_krk krk = numbered(board, number);
        int32_t plies = plain_plies(&fake->table, krk, number % 2);
        totals->legal[number % 2] += plies != MNTB_SLICE_ILLEGAL;
        totals->drawn[number % 2] += plies == MNTB_SLICE_DRAW;
        if (plies < 0)
            continue;
        fake->histogram[plies]++;
        for (mntb_symmetry s = 0; s < symmetries; s++)
            fake->classes[plies] += is_fixed(board, s, krk.white_king) &&
                                    is_fixed(board, s, krk.rook) &&
                                    is_fixed(board, s, krk.black_king);
        if (plies >= totals->length)
            totals->length = plies + 1;
        if (plies % 2 && plies > totals->longest_plies) {
            totals->longest_plies = plies;
            totals->white_king = krk.white_king;
            totals->white_rook = krk.rook;
            totals->black_king = krk.black_king;
        }
    }
    for (int plies = 0; plies < MAX_PLIES; plies++)
        fake->classes[plies] /= symmetries;
}

static mntb_tablebase fake;
static verify_report report;
static mntb_error failure;

static void release(void)
{
    plain_free(&fake.table);
}

static void serve(mntb_board board)
{
    release();
    fake = (mntb_tablebase){.statistics = {.board = board,
                                           .longest_plies = -1,
                                           .histogram = fake.histogram,
                                           .classes = fake.classes},
                            .lie.side_to_move = NO_LIE};
    cr_assert_eq(plain_solve(board, &fake.table, NULL), MNTB_OK);
    count_positions(&fake, board);
}

static mntb_status verify(verify_options options)
{
    return verify_table(&fake, fake.table.board, &options, &report, &failure);
}

TestSuite(rules, .fini = release);

Test(rules, right_values_pass_on_every_shape)
{
    static const mntb_board boards[] = {{1, 1}, {2, 2}, {1, 7}, {6, 1}, {2, 5},  {3, 3}, {4, 4},
                                        {5, 5}, {3, 8}, {7, 4}, {8, 8}, {67, 1}, {35, 3}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        serve(boards[i]);
        cr_assert_eq(verify((verify_options){.threads = 3}), MNTB_OK, "%s", failure.message);
        cr_assert_eq(report.positions, fake.statistics.legal[0] + fake.statistics.legal[1]);
    }
}

static void expect_named(mntb_krk krk, int side, int32_t truth, int32_t lie)
{
    fake.lie = (verify_fault){krk.white_king, krk.rook, krk.black_king, side, lie, truth};
    if (verify((verify_options){.threads = 1}) != MNTB_CORRUPT_FILE ||
        !is_about(&report.first, krk, side) || report.first.stored != lie)
        cr_assert_fail("%d stored as %d was not named: %s", truth, lie, failure.message);
}

Test(rules, every_single_wrong_value_is_the_one_named)
{
    static const mntb_board boards[] = {{3, 4}, {1, 5}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        serve(boards[i]);
        for (int number = 0; number < position_count(boards[i]); number++) {
            mntb_krk krk = numbered(boards[i], number);
            int32_t truth = plain_plies(&fake.table, krk, number % 2);
            int32_t lies[] = {truth + 2, truth - 2, truth + 1, MNTB_SLICE_DRAW,
                              0,         5,         INT32_MAX, MNTB_SLICE_ILLEGAL};
            for (size_t j = 0; j < sizeof lies / sizeof *lies; j++)
                if (lies[j] != truth && !mntb_touch(krk.white_king, krk.black_king))
                    expect_named(krk, number % 2, truth, lies[j]);
        }
    }
}

Test(rules, a_fault_is_told_in_chess_words)
{
    serve((mntb_board){28, 3});
    fake.lie = (verify_fault){{25, 0}, {0, 2}, {27, 0}, MNTB_BLACK, MNTB_SLICE_ILLEGAL, 0};
    cr_assert_eq(verify((verify_options){0}), MNTB_CORRUPT_FILE);
    cr_assert_not_null(strstr(failure.message, "Kz1 Ra3 against Kab1 with Black to move is stored "
                                               "as illegal, but the rules make it a loss in"));
}

static void expect_refused(const char *words)
{
    cr_assert_eq(verify((verify_options){.threads = 1}), MNTB_CORRUPT_FILE, "%s", words);
    cr_assert_not_null(strstr(failure.message, words), "%s", failure.message);
    serve(fake.table.board);
}

Test(rules, every_wrong_statistic_is_named)
{
    serve((mntb_board){4, 4});
    mntb_statistics *stored = &fake.statistics;
    for (int side = 0; side < 2; side++) {
        stored->legal[side]++;
        expect_refused("legal positions");
        stored->drawn[side]++;
        expect_refused("draws");
    }
    for (int plies = 0; plies < stored->length; plies++) {
        fake.histogram[plies]--;
        expect_refused("positions at");
        fake.classes[plies]++;
        expect_refused("classes at");
    }
    stored->length--;
    expect_refused("past the histogram's end");
    stored->longest_plies -= 2;
    expect_refused("11 plies for the longest mate, but it has 13");
    stored->white_rook = stored->white_king;
    expect_refused("position for the longest mate");
    stored->white_king = mntb_square_at(2, 0);
    stored->white_rook = mntb_square_at(3, 3);
    stored->black_king = mntb_square_at(0, 0);
    expect_refused("position for the longest mate");
}

Test(rules, a_sample_tests_fewer_positions_and_finds_a_widespread_fault)
{
    serve((mntb_board){10, 10});
    cr_assert_eq(verify((verify_options){.sample = true}), MNTB_OK);
    cr_assert(report.positions > 0 && report.positions < fake.statistics.legal[MNTB_WHITE]);
    for (int number = 0; number < position_count(fake.table.board) / 2; number += 1000)
        fake.table.values[MNTB_WHITE][number + 77] += 2;
    cr_assert_eq(verify((verify_options){.sample = true}), MNTB_CORRUPT_FILE);
}

static bool stop_halfway(void *context, double fraction)
{
    (void)context;
    return fraction < 0.5;
}

Test(rules, an_unfinished_run_is_never_a_pass)
{
    serve((mntb_board){4, 5});
    cr_assert_eq(verify((verify_options){.threads = 1, .progress = stop_halfway}),
                 MNTB_INTERRUPTED);
    fake.read_status = MNTB_UNREADABLE_FILE;
    cr_assert_eq(verify((verify_options){.threads = 2}), MNTB_UNREADABLE_FILE);
    cr_assert_str_eq(failure.message, "the disk is gone");
}
