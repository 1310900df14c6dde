/* Solving missing tables in memory. The cache above it is tested through the server. */
#include "generate/on_demand.h"

#include <criterion/criterion.h>

static mntb_tablebase *open_tables(void)
{
    mntb_tablebase *tablebase;
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    cr_assert_eq(mntb_set_max_men(tablebase, MNTB_MAX_MEN, NULL), MNTB_OK);
    return tablebase;
}

static mntb_ending ending_of(const char *material, int files, int ranks)
{
    mntb_ending ending = {.board = {files, ranks}, .variant = &mntb_orthodox};
    cr_assert_eq(
        mntb_read_material(material, strlen(material), ending.variant, &ending.material, NULL),
        MNTB_OK);
    return ending;
}

static bool has(mntb_tablebase *tablebase, const char *material, mntb_board board)
{
    const mntb_statistics *statistics;
    return mntb_get_statistics(tablebase, material, board, &statistics, NULL) == MNTB_OK;
}

typedef struct watcher {
    double fraction;
    const char *stop_at;
} watcher;

static int watch(void *context, const char *stage, double fraction)
{
    watcher *seen = context;
    cr_assert(fraction >= seen->fraction - 1e-9 && fraction <= 1 + 1e-9);
    seen->fraction = fraction;
    return !seen->stop_at || strcmp(stage, seen->stop_at) != 0;
}

Test(on_demand, a_cancelled_solve_keeps_the_smaller_tables_and_can_go_on)
{
    mntb_tablebase *tablebase = open_tables();
    mntb_ending ending = ending_of("KvKP", 6, 5);
    watcher seen = {.stop_at = "KPvK-6x5"};
    on_demand_options options = {.threads = 1, .progress = {watch, &seen}};
    cr_assert_eq(on_demand_solve(tablebase, &ending, &options, NULL), MNTB_INTERRUPTED);
    cr_assert(has(tablebase, "KQvK", ending.board) && has(tablebase, "KNvK", ending.board));
    cr_assert(!has(tablebase, "KPvK", ending.board));

    on_demand_plan plan;
    cr_assert_eq(on_demand_make_plan(tablebase, &ending, NULL, &plan, NULL), MNTB_OK);
    cr_assert_eq(plan.missing, 1);
    plan_free(&plan.tables);
    seen = (watcher){0};
    cr_assert_eq(on_demand_solve(tablebase, &ending, &options, NULL), MNTB_OK);
    cr_assert(has(tablebase, "KPvK", ending.board));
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
    mntb_ending inside = ending_of("KRvK", 4, 400), outside = ending_of("KRvK", 40, 41);
    mntb_ending five = ending_of("KNNNvK", 8, 8);
    cr_assert(on_demand_is_within_limit(&inside, 0));
    cr_assert(!on_demand_is_within_limit(&outside, 0) && !on_demand_is_within_limit(&five, 0));
}

Test(on_demand, what_is_too_large_names_its_command_and_solves_nothing)
{
    mntb_tablebase *tablebase = open_tables();
    mntb_ending ending = ending_of("KRvKQ", 20, 18), rook = ending_of("KvKR", 50, 40);
    mntb_error error;
    cr_assert_eq(on_demand_solve(tablebase, &ending, NULL, &error), MNTB_MISSING_TABLE);
    cr_assert(strstr(error.message, "'mntb generate 18x20 --material KQvKR'"), "%s", error.message);
    cr_assert(!has(tablebase, "KRvK", ending.board));
    cr_assert_eq(on_demand_solve(tablebase, &rook, NULL, &error), MNTB_MISSING_TABLE);
    cr_assert(strstr(error.message, "'mntb generate 40x50'"), "%s", error.message);
    mntb_close(tablebase);
}
