/* Solving missing tables in memory. The cache above it is mostly tested through the server. */
#include "generate/on_demand.h"
#include "generate/on_demand_cache.h"
#include "plans.h"

#include <stdio.h>

static mntb_tablebase *open_tables(void)
{
    mntb_tablebase *tablebase;
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    return tablebase;
}

static bool has(mntb_tablebase *tablebase, const char *material, mntb_board board)
{
    mntb_table_id id = {.board = board};
    snprintf(id.material, sizeof id.material, "%s", material);
    const mntb_statistics *statistics;
    return mntb_get_table_statistics(tablebase, &id, &statistics, NULL) == MNTB_OK;
}

/* Stops the work once the tablebase has the last of the tables that KPvK needs. */
static int stop_before_the_pawn(void *tablebase, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    mntb_board board = {6, 5};
    return !(has(tablebase, "KQvK", board) && has(tablebase, "KRvK", board) &&
             has(tablebase, "KBvK", board) && has(tablebase, "KNvK", board));
}

Test(on_demand, a_cancelled_solve_keeps_the_smaller_tables_and_can_go_on)
{
    mntb_tablebase *tablebase = open_tables();
    mntb_table_id pawn = {NULL, {6, 5}, "KvKP"};
    mntb_generate_options options = {.threads = 1, .progress = {stop_before_the_pawn, tablebase}};
    cr_assert_eq(mntb_solve_on_demand(tablebase, &pawn, &options, NULL), MNTB_INTERRUPTED);
    cr_assert(has(tablebase, "KQvK", pawn.board) && !has(tablebase, "KPvK", pawn.board));
    cr_assert_eq(mntb_solve_on_demand(tablebase, &pawn, NULL, NULL), MNTB_OK);
    cr_assert(has(tablebase, "KPvK", pawn.board));
    mntb_close(tablebase);
}

static bool is_small_enough(void *context, mntb_material material)
{
    mntb_ending ending = mntb_make_ending(*(mntb_board *)context, material, &mntb_orthodox);
    return on_demand_is_within_limit(&ending, 0);
}

Test(on_demand, the_limit_has_four_men_on_the_usual_board_and_the_rook_to_1600_squares)
{
    cr_assert(mntb_visit_materials(&mntb_orthodox, 4, is_small_enough, &(mntb_board){8, 8}));
    mntb_ending inside = ending_named("KRvK", 4, 400), outside = ending_named("KRvK", 40, 41);
    mntb_ending five = ending_named("KNNNvK", 8, 8);
    cr_assert(on_demand_is_within_limit(&inside, 0));
    cr_assert(!on_demand_is_within_limit(&outside, 0) && !on_demand_is_within_limit(&five, 0));
}

static void expect_refusal(mntb_table_id table, mntb_generate_options options, const char *words)
{
    mntb_tablebase *tablebase = open_tables();
    mntb_error error;
    cr_assert_eq(mntb_solve_on_demand(tablebase, &table, &options, &error), MNTB_MISSING_TABLE);
    cr_assert(strstr(error.message, words), "%s", error.message);
    cr_assert(!has(tablebase, "KRvK", table.board));
    mntb_close(tablebase);
}

Test(on_demand, what_is_too_large_names_its_command_and_solves_nothing)
{
    expect_refusal((mntb_table_id){NULL, {20, 18}, "KRvKQ"}, (mntb_generate_options){0},
                   "'mntb generate 18x20 --material KQvKR'");
    expect_refusal((mntb_table_id){NULL, {50, 40}, "KvKR"}, (mntb_generate_options){0},
                   "'mntb generate 40x50'");
    expect_refusal((mntb_table_id){NULL, {5, 5}, "KRvK"},
                   (mntb_generate_options){.max_squares = 24, .command_options = "--dir t"},
                   "up to 24 squares are solved unasked: run 'mntb generate 5x5 --dir t'");
    expect_refusal((mntb_table_id){NULL, {5, 5}, "KRvKN"}, (mntb_generate_options){.memory = 1000},
                   "raise --memory");
}

static unsigned known(mntb_tablebase *tablebase, const mntb_position *position)
{
    mntb_assessment assessment;
    return mntb_assess(tablebase, position, &assessment, NULL) == MNTB_OK ? assessment.known : 0;
}

static mntb_position queen_against_rook(void)
{
    mntb_position position;
    cr_assert_eq(mntb_parse_position("2rk1/5/5/5/KQ3 w", NULL, &position, NULL), MNTB_OK);
    position.rule = 30;
    return position;
}

Test(on_demand, a_position_gets_the_metrics_asked_for_under_its_own_rule)
{
    mntb_tablebase *tablebase = open_tables();
    mntb_position position = queen_against_rook();
    mntb_generate_options options = {.metric = MNTB_DTZ, .rule = MNTB_NO_RULE};
    cr_assert_eq(mntb_solve_on_demand_for(tablebase, &position, &options, NULL), MNTB_OK);
    cr_assert(known(tablebase, &position) & MNTB_KNOWN_DTZ);
    cr_assert_not(has(tablebase, "KQvKR", position.board));
    cr_assert_eq(mntb_solve_on_demand_for(tablebase, &position, NULL, NULL), MNTB_OK);
    cr_assert(known(tablebase, &position) & MNTB_KNOWN_PLIES);
    mntb_close(tablebase);
}

Test(on_demand, one_metric_is_solved_even_if_both_are_too_much)
{
    mntb_tablebase *tablebase = open_tables();
    mntb_position position = queen_against_rook();
    mntb_generate_options options = {0};
    mntb_error error;
    while (!known(tablebase, &position)) {
        options.memory += ON_DEMAND_TABLE_OVERHEAD;
        cr_assert_eq(mntb_solve_on_demand_for(tablebase, &position, &options, &error),
                     MNTB_MISSING_TABLE);
    }
    cr_assert(strstr(error.message, "'mntb generate 5x5 --material KQvKR --rule 30'"), "%s",
              error.message);
    cr_assert_neq(known(tablebase, &position),
                  MNTB_KNOWN_OUTCOME | MNTB_KNOWN_PLIES | MNTB_KNOWN_DTZ);
    mntb_close(tablebase);
}

/* From too little memory for either metric to enough for both, no request may be left waiting. */
Test(on_demand, a_cache_with_room_for_one_metric_gives_that_one)
{
    table_request request = {ending_named("KQvKR", 5, 5), NULL, 60};
    request.ending.rule.moves = 30;
    mntb_position position = queen_against_rook();
    int partial = 0;
    mntb_status status = MNTB_MISSING_TABLE;
    for (uint64_t memory = 1 << 20; status != MNTB_OK; memory += ON_DEMAND_TABLE_OVERHEAD / 2) {
        table_cache *cache = table_cache_open(&(table_cache_options){NULL, 0, 1, memory});
        table_reference reference;
        mntb_error error;
        status = table_cache_acquire(cache, &request, &reference, &error);
        cr_assert(status == MNTB_OK || status == MNTB_MISSING_TABLE, "%s", error.message);
        partial += status != MNTB_OK && known(reference.tablebase, &position);
        table_cache_release(cache, &reference);
        table_cache_stop(cache);
        table_cache_close(cache);
    }
    cr_assert_gt(partial, 0);
}
