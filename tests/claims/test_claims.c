#include "support/plain_plies.h"
#include "theory/claims/run.h"

#include <criterion/criterion.h>

static claim_result result;

static void release(void)
{
    free(result.cases);
}

TestSuite(claims, .fini = release);

static mntb_status run(const claim *subject, mntb_board board)
{
    release();
    return claim_run(subject, &board, 1, &(claim_options){.threads = 1}, &result, NULL);
}

static bool everywhere(int m, int n)
{
    return m > 0 && n > 0;
}

static int32_t nine(int m, int n)
{
    (void)m, (void)n;
    return 9;
}

static claim_standing standing_of(claim_relation relation, mntb_board board)
{
    claim subject = {.covers = everywhere,
                     .parts = {{"nine", relation, CLAIM_LIST, .longest = nine}}};
    cr_assert_eq(run(&subject, board), MNTB_OK);
    cr_assert_eq(result.holds, result.cases[0].standing != CLAIM_COUNTEREXAMPLE);
    return result.cases[0].standing;
}

Test(claims, each_relation_is_judged_on_both_sides)
{
    mntb_board seven = {4, 4}, exactly = {5, 4}, ten = {5, 5}, no_mate = {2, 5};
    cr_assert_eq(standing_of(CLAIM_EQUAL, seven), CLAIM_COUNTEREXAMPLE);
    cr_assert_eq(standing_of(CLAIM_EQUAL, exactly), CLAIM_MET);
    cr_assert_eq(standing_of(CLAIM_EQUAL, ten), CLAIM_COUNTEREXAMPLE);
    cr_assert_eq(standing_of(CLAIM_AT_MOST, seven), CLAIM_NOT_ATTAINED);
    cr_assert_eq(standing_of(CLAIM_AT_MOST, ten), CLAIM_COUNTEREXAMPLE);
    cr_assert_eq(standing_of(CLAIM_AT_MOST, no_mate), CLAIM_COUNTEREXAMPLE);
    cr_assert_eq(standing_of(CLAIM_AT_LEAST, seven), CLAIM_COUNTEREXAMPLE);
    cr_assert_eq(standing_of(CLAIM_AT_LEAST, ten), CLAIM_NOT_ATTAINED);
}

static int32_t plain_value(const claim_case *found)
{
    plain_table table;
    claim_squares men = found->position;
    cr_assert_eq(plain_solve(found->board, &table, NULL), MNTB_OK);
    int32_t plies = plain_plies(&table, (mntb_krk){men.white_king, men.rook, men.black_king},
                                found->side_to_move);
    plain_free(&table);
    return plies;
}

Test(claims, the_thin_statements_fail_on_a_wider_board)
{
    claim stretched = *claim_named("thin");
    stretched.covers = everywhere;
    cr_assert_eq(run(&stretched, (mntb_board){3, 3}), MNTB_OK);
    cr_assert_not(result.holds);
    cr_assert_eq(result.case_count, 2);
    cr_assert_eq(result.cases[0].actual, 108);
    cr_assert_eq(result.cases[1].actual, 224 - 84 - 16);
    cr_assert_gt(plain_value(&result.cases[0]), 0);
    cr_assert_gt(plain_value(&result.cases[1]), 0);
}

Test(claims, the_three_wide_bound_fails_where_white_can_only_draw)
{
    claim stretched = *claim_named("three-wide");
    stretched.covers = everywhere;
    cr_assert_eq(run(&stretched, (mntb_board){2, 8}), MNTB_OK);
    cr_assert_eq(claim_total(&result, CLAIM_COUNTEREXAMPLE), 2);
    cr_assert_eq(result.cases[1].actual, 1232);
    cr_assert_eq(plain_value(&result.cases[1]), MNTB_SLICE_DRAW);
}

Test(claims, the_formulas_cases_have_the_plain_solvers_values)
{
    cr_assert_eq(run(claim_named("formulas"), (mntb_board){3, 9}), MNTB_OK);
    cr_assert_gt(claim_total(&result, CLAIM_EXCEPTION), 0);
    for (size_t i = 0; i < result.case_count; i++) {
        const claim_case *found = &result.cases[i];
        cr_assert_eq(plain_value(found), 2 * found->actual - 1);
        int behind = found->position.white_king.rank - found->position.rook.rank;
        cr_assert_eq(behind < 3, found->standing == CLAIM_EXCEPTION);
    }
}
