/* The verifier must pass the plain solver's values, and name any one that is changed. */
#include "base/random.h"
#include "stand_in.h"

#include <criterion/criterion.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static mntb_tablebase fake;
static mntb_variant *variant;
static mntb_rule rule = MNTB_NO_RULE;
static verify_report report;
static mntb_error failure;

static void release(void)
{
    stop_serving(&fake);
    mntb_free_variant(variant);
    variant = NULL;
}

TestSuite(rules, .fini = release);

static mntb_status verify(verify_options options)
{
    options.dtz = mntb_is_dtz(&fake.ending);
    options.rule = fake.rule;
    return verify_ending(&fake, &fake.id, &options, &report, &failure);
}

static void expect_right(verify_options options)
{
    cr_assert_eq(verify(options), MNTB_OK, "%s %dx%d: %s", fake.id.material, fake.id.board.files,
                 fake.id.board.ranks, failure.message);
    cr_assert_eq(report.positions, fake.statistics.legal[0] + fake.statistics.legal[1]);
}

/* Returns the number of positions that failed their tests. */
static uint64_t expect_named(verify_options options, mntb_position position, int32_t lie)
{
    fake.lie = position;
    fake.lie_value = lie;
    options.threads = 1;
    const verify_fault *first = &report.first;
    if (verify(options) != MNTB_CORRUPT_FILE || first->stored != lie ||
        !is_position(&position, first->men, first->count, first->side_to_move))
        cr_assert_fail("%s: %d stored as %d was not named: %s", fake.id.material,
                       true_plies(&fake, &position), lie, failure.message);
    fake.lie.piece_count = 0;
    return report.faults;
}

static int32_t lie_about(int32_t truth, int number)
{
    int32_t lies[] = {truth + 2, truth - 2, truth + 1, MNTB_SLICE_DRAW,
                      0,         5,         INT32_MAX, MNTB_SLICE_ILLEGAL};
    return lies[number % COUNT(lies)] == truth ? truth + 4 : lies[number % COUNT(lies)];
}

/* ---- KRvK ---- */

Test(rules, right_values_of_krk_pass_on_every_shape)
{
    static const mntb_board boards[] = {{1, 1}, {2, 2}, {1, 7}, {6, 1}, {2, 5},  {3, 3},
                                        {4, 4}, {5, 5}, {3, 8}, {7, 4}, {67, 1}, {2, 19}};
    for (size_t i = 0; i < COUNT(boards); i++) {
        serve(&fake, NULL, "KRvK", boards[i], rule);
        expect_right((verify_options){.threads = 3});
        expect_right((verify_options){.threads = 2, .every_square = true});
    }
}

static bool is_stored(const mntb_position *krk)
{
    return krk->side_to_move == MNTB_WHITE &&
           !mntb_touch(krk->pieces[0].square, krk->pieces[2].square) &&
           mntb_symmetry_home(krk->board, krk->pieces[2].square) == 0;
}

Test(rules, every_single_wrong_value_of_krk_is_the_one_named)
{
    static const mntb_board boards[] = {{3, 4}, {1, 5}};
    for (size_t i = 0; i < COUNT(boards); i++) {
        serve(&fake, NULL, "KRvK", boards[i], rule);
        for (int number = 0; number < position_count(&fake); number++) {
            mntb_position krk = numbered(&fake, number);
            int32_t truth = true_plies(&fake, &krk);
            if (!mntb_touch(krk.pieces[0].square, krk.pieces[2].square))
                expect_named((verify_options){.every_square = true}, krk,
                             lie_about(truth, number / 2));
            for (int lie = 0; lie < 8 && is_stored(&krk); lie++)
                expect_named((verify_options){0}, krk, lie_about(truth, lie));
        }
    }
}

Test(rules, one_wrong_square_inside_a_large_rectangle_is_named_both_ways)
{
    serve(&fake, NULL, "KRvK", (mntb_board){6, 7}, rule);
    for (int side = 0; side < 2; side++) {
        mntb_position krk = numbered(&fake, side);
        krk.pieces[0].square = mntb_square_at(0, 2);
        krk.pieces[1].square = mntb_square_at(4, 5);
        int32_t truth = true_plies(&fake, &krk);
        for (int step = 0; step < MNTB_KING_STEPS; step++) {
            mntb_position beside = krk;
            beside.pieces[1].square = mntb_king_step(krk.pieces[1].square, step);
            cr_assert_eq(true_plies(&fake, &beside), truth);
        }
        for (int change = -2; change <= 2; change += 4) {
            if (is_stored(&krk))
                expect_named((verify_options){0}, krk, truth + change);
            expect_named((verify_options){.every_square = true}, krk, truth + change);
        }
    }
}

/* With every square a cell, these grids take several vectors in both directions. */
Test(rules, a_wrong_square_is_named_in_any_part_of_a_large_grid)
{
    static const mntb_board boards[] = {{3, 19}, {19, 3}};
    uint64_t state = 1;
    for (size_t i = 0; i < COUNT(boards); i++) {
        serve(&fake, NULL, "KRvK", boards[i], rule);
        for (int told = 0; told < 4;) {
            mntb_position krk = numbered(&fake, mntb_random_below(&state, position_count(&fake)));
            mntb_square rook = krk.pieces[1].square;
            if (rook.file + rook.rank < 16 ||
                mntb_touch(krk.pieces[0].square, krk.pieces[2].square))
                continue;
            expect_named((verify_options){.every_square = true}, krk,
                         lie_about(true_plies(&fake, &krk), told++));
        }
    }
}

/* ---- Other endings ---- */

/* So little memory leaves a slab one inner man, and the others move a row at a time. */
enum {
    NO_ROOM = 1
};

/* Pawns on ranks where they cannot stand, and men on one square, are not in any table. */
static void expect_lies_named(int count)
{
    uint64_t state = 1;
    for (int told = 0; told < count;) {
        mntb_position position = numbered(&fake, mntb_random_below(&state, position_count(&fake)));
        int32_t truth = true_plies(&fake, &position);
        position.side_to_move ^= 1;
        bool exists =
            truth != MNTB_SLICE_ILLEGAL || true_plies(&fake, &position) != MNTB_SLICE_ILLEGAL;
        position.side_to_move ^= 1;
        verify_options options = {.memory = mntb_random_below(&state, 2) ? NO_ROOM : 0};
        if (exists)
            expect_named(options, position, lie_about(truth, told++));
    }
}

static void try_ending(const char *material, int files, int ranks, int lies)
{
    serve(&fake, variant, material, (mntb_board){files, ranks}, rule);
    expect_right((verify_options){.threads = 2});
    expect_right((verify_options){.memory = NO_ROOM});
    expect_lies_named(lies);
}

Test(rules, orthodox_pieces)
{
    try_ending("KQvK", 5, 5, 16);
    try_ending("KQvKR", 4, 4, 8);
    try_ending("KRvKN", 3, 4, 16);
    try_ending("KBBvK", 3, 3, 16);
    try_ending("KRRvK", 1, 9, 8);
    try_ending("KNNvKB", 3, 3, 2);
    try_ending("KRRRvK", 3, 3, 2);
}

Test(rules, pawns)
{
    try_ending("KPvK", 3, 7, 16);
    try_ending("KRvKP", 3, 4, 8);
    try_ending("KPPvK", 2, 5, 8);
}

/* One promotion is enough, and saves solving many endings. */
Test(rules, en_passant)
{
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    variant->pawns.promotion_count = 1;
    try_ending("KPvKP", 2, 6, 4);
    try_ending("KQPvKP", 2, 5, 0); /* where it can be the only move, and lose */
}

Test(rules, fairy_pieces_and_other_pawn_rules)
{
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    static const char *const pieces[] = {"S=FfW", "A=R2N", "G=NN", "L=frRW"};
    for (size_t i = 0; i < COUNT(pieces); i++)
        cr_assert_eq(mntb_add_fairy_piece(variant, pieces[i][0], pieces[i] + 2, &failure), MNTB_OK,
                     "%s", failure.message);
    try_ending("KAvK", 5, 5, 8);
    try_ending("KLvK", 4, 5, 8);
    try_ending("KGvKS", 3, 5, 2);
    variant->pawns.promotion_depth = 1;
    variant->pawns.may_stay_a_pawn = true;
    variant->pawns.promotion_count = 1;
    variant->pawns.limits[variant->pawns.promotions[0] = MNTB_ROOK] = 1;
    try_ending("KRPvK", 3, 4, 8);
    try_ending("KPvKP", 2, 6, 4);
}

/* A promotion limit counts bishops, and not the pieces that move as they do. */
Test(rules, values_that_count_a_twin_against_a_limit_are_refused)
{
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    cr_assert_eq(mntb_add_fairy_piece(variant, 'X', "B", NULL), MNTB_OK);
    static mntb_variant own;
    own = *variant;
    own.pawns.promotion_count = variant->pawns.promotion_count = 1;
    own.pawns.limits[own.pawns.promotions[0] = MNTB_BISHOP] = 1;
    variant->pawns.limits[variant->pawns.promotions[0] = (uint8_t)mntb_variant_kind(variant, 'X')] =
        1;
    try_ending("KXPvK", 3, 4, 0);
    fake.id.variant = &own;
    cr_assert_eq(verify((verify_options){.threads = 1}), MNTB_CORRUPT_FILE);
    cr_assert(report.first.stored == MNTB_SLICE_DRAW && report.first.derived > 0);
}

/* ---- Distances to zeroing ---- */

Test(rules, dtz_under_an_n_move_rule)
{
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    variant->pawns.promotion_count = 1;
    rule = 2;
    try_ending("KRvK", 3, 4, 8);
    try_ending("KRvKN", 3, 4, 8);
    try_ending("KPvK", 3, 6, 32);
    try_ending("KPvKP", 2, 6, 4);
}

Test(rules, dtz_under_the_counts)
{
    cr_assert_eq(mntb_new_variant("asean", &variant, NULL), MNTB_OK);
    variant->pawns.promotion_count = 1;
    variant->pawns.promotions[0] = MNTB_ROOK;
    rule = MNTB_OWN_RULE;
    try_ending("KRvKP", 3, 4, 4);
    variant->count_rule = (mntb_count_rule){0, MNTB_COUNT_MAKRUK};
    try_ending("KRvKB", 3, 4, 8);
    try_ending("KRPvK", 3, 5, 4);
}

Test(rules, the_dtz_of_one_rule_is_refused_under_another)
{
    static const mntb_rule others[] = {2, 4, MNTB_MAKRUK};
    serve(&fake, NULL, "KPvK", (mntb_board){4, 5}, 3);
    for (size_t i = 0; i < COUNT(others); i++) {
        fake.rule = others[i];
        cr_assert_eq(verify((verify_options){.threads = 1}), MNTB_CORRUPT_FILE);
        cr_assert_gt(report.faults, 0);
        cr_assert_not_null(strstr(failure.message, "with a DTZ of"), "%s", failure.message);
    }
}

Test(rules, the_dtm_is_the_dtz_only_if_every_capture_draws)
{
    mntb_table_id id = {NULL, {4, 4}, "KBNvK"};
    serve(&fake, NULL, "KNvK", id.board, rule);
    cr_assert(verify_every_capture_draws(&fake, &id));
    cr_assert_not(verify_every_capture_draws(&fake, &(mntb_table_id){NULL, {4, 4}, "KPvK"}));
    fake.statistics.drawn[MNTB_BLACK]--;
    cr_assert_not(verify_every_capture_draws(&fake, &id));
}

Test(rules, the_smaller_tables_are_those_that_a_move_leads_to)
{
    mntb_table_id smaller[VERIFY_MAX_SMALLER];
    cr_assert_eq(verify_smaller_tables(&(mntb_table_id){NULL, {8, 8}, "KQvK"}, smaller), 0);
    int count = verify_smaller_tables(&(mntb_table_id){NULL, {8, 8}, "KRvKP"}, smaller);
    static const char *const expected[] = {"KvKP", "KRvK",  "KRvKN", "KvKN",  "KRvKB",
                                           "KvKB", "KRvKR", "KvKR",  "KRvKQ", "KvKQ"};
    cr_assert_eq(count, COUNT(expected));
    for (int i = 0; i < count; i++)
        cr_assert_str_eq(smaller[i].material, expected[i]);
}

/* ---- Reports ---- */

static void expect_refused(const char *words)
{
    cr_assert_eq(verify((verify_options){.threads = 1}), MNTB_CORRUPT_FILE, "%s", words);
    cr_assert_not_null(strstr(failure.message, words), "%s", failure.message);
}

Test(rules, a_fault_is_told_in_chess_words)
{
    serve(&fake, NULL, "KRvK", (mntb_board){28, 2}, rule);
    mntb_position krk = numbered(&fake, MNTB_BLACK);
    krk.pieces[0].square = mntb_square_at(25, 0);
    krk.pieces[1].square = mntb_square_at(27, 1);
    expect_named((verify_options){.every_square = true}, krk, 4);
    cr_assert_str_eq(failure.message, "Kz1 Rab2 against Ka1 with Black to move is stored as a loss "
                                      "in 4 plies, but the rules make it a draw");
}

static void expect_miscount_named(uint64_t *count, const char *words)
{
    ++*count;
    expect_refused(words);
    --*count;
}

static void try_wrong_statistics(int winners)
{
    mntb_statistics *stored = &fake.statistics, truth = *stored;
    for (int side = 0; side < winners; side++) {
        expect_miscount_named(&stored->legal[!side], "legal positions");
        expect_miscount_named(&stored->drawn[!side], "draws");
        for (int plies = 0; plies < stored->length; plies++) {
            expect_miscount_named(&fake.histograms[side][plies], "positions at");
            expect_miscount_named(&fake.classes[side][plies], "classes at");
        }
        stored->wins[side].longest_plies -= 2;
        expect_refused("end the longest win");
        *stored = truth;
        stored->wins[side].longest[1].square = stored->wins[side].longest[0].square;
        expect_refused("position for the longest win");
        *stored = truth;
    }
    stored->length--;
    expect_refused("past the histogram's end");
}

Test(rules, every_wrong_statistic_is_named)
{
    serve(&fake, NULL, "KRvK", (mntb_board){4, 4}, rule);
    try_wrong_statistics(1);
    serve(&fake, NULL, "KQvKR", (mntb_board){3, 3}, rule);
    try_wrong_statistics(2);
    serve(&fake, NULL, "KQvKR", (mntb_board){3, 3}, 1);
    fake.statistics.horizon[MNTB_BLACK]++;
    expect_refused("curse a win after 3 plies, but the rule after 2");
    fake.statistics.horizon[MNTB_BLACK]--;
    try_wrong_statistics(2);
}

Test(rules, values_too_long_to_score_are_refused)
{
    serve(&fake, NULL, "KQvK", (mntb_board){3, 3}, rule);
    fake.statistics.length = UINT16_MAX;
    cr_assert_eq(verify((verify_options){0}), MNTB_OVER_LIMIT);
}

Test(rules, a_sample_tests_fewer_positions_and_finds_a_wrong_ending)
{
    serve(&fake, NULL, "KQvK", (mntb_board){7, 8}, rule);
    cr_assert_eq(verify((verify_options){.sample = true}), MNTB_OK);
    cr_assert(report.positions > 0 &&
              report.positions < fake.statistics.legal[0] + fake.statistics.legal[1]);
    /* The queen's values under the name of another piece. */
    for (const char *letter = "RN"; *letter; letter++) {
        fake.id.material[1] = *letter;
        fake.materials[0].kinds[1] = (uint8_t)mntb_variant_kind(NULL, *letter);
        cr_assert_eq(verify((verify_options){.sample = true}), MNTB_CORRUPT_FILE);
        cr_assert_gt(report.faults, 0);
    }
}

static int stop_at_once(void *context, const char *stage, double fraction)
{
    (void)context, (void)stage, (void)fraction;
    return false;
}

Test(rules, an_unfinished_run_is_never_a_pass)
{
    static const char *const materials[] = {"KRvK", "KQvK"};
    for (size_t i = 0; i < COUNT(materials); i++) {
        serve(&fake, NULL, materials[i], (mntb_board){4, 5}, rule);
        cr_assert_eq(verify((verify_options){.threads = 1, .progress.go_on = stop_at_once}),
                     MNTB_INTERRUPTED);
        fake.read_status = MNTB_UNREADABLE_FILE;
        cr_assert_eq(verify((verify_options){.threads = 2}), MNTB_UNREADABLE_FILE);
        cr_assert_str_eq(failure.message, "the disk is gone");
    }
}
