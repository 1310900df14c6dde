#include "generate/schedule.h"
#include "plans.h"

enum {
    SMALL_BOARDS = 30,
    BOARDS = SMALL_BOARDS + 2,
    THREADS = 4
};

/* The first two in the plan's order are large. */
static batch_plan mixed_plan(void)
{
    mntb_board boards[BOARDS] = {{200, 200}, {190, 190}};
    for (int i = 0; i < SMALL_BOARDS; i++)
        boards[2 + i] = (mntb_board){5 + i / 6, 10 + i % 6};
    return plan_of(boards, BOARDS, 0, (plan_limits){THREADS, UINT64_MAX});
}

Test(schedule, small_boards_run_side_by_side_and_large_ones_on_all_threads)
{
    batch_plan plan = mixed_plan();
    tier_schedule tier = schedule_tier(&plan, 0);
    cr_assert(tier.first_small == 2 && tier.end == BOARDS && tier.workers == THREADS);
    cr_assert_eq(schedule_threads_alone(&plan, plan.order[0]), THREADS);
    plan_free(&plan);
}

Test(schedule, workers_stay_within_the_memory)
{
    batch_plan plan = mixed_plan();
    plan.tasks[plan.order[0]].report.result = plan.tasks[plan.order[1]].report.result = TASK_FAILED;
    plan.limits.memory = plan.tasks[plan.order[2]].cost.memory * 5 / 2;
    cr_assert_eq(schedule_tier(&plan, 0).workers, 2);
    cr_assert_leq(schedule_forecast(&plan).memory, plan.limits.memory);
    plan.held = plan.limits.memory * 2 / 5;
    cr_assert_eq(schedule_tier(&plan, 0).workers, 1);
    cr_assert_leq(schedule_forecast(&plan).memory, plan.limits.memory);
    plan_free(&plan);
}

Test(schedule, a_board_that_barely_fits_gets_fewer_threads)
{
    batch_plan plan = mixed_plan();
    plan.limits.memory = plan_task_memory(&plan, plan.order[0], 2);
    cr_assert_eq(schedule_threads_alone(&plan, plan.order[0]), 2);
    cr_assert_eq(schedule_threads_alone(&plan, plan.order[1]), THREADS);
    plan_free(&plan);
}

Test(schedule, independent_endings_run_side_by_side)
{
    batch_plan plan = plan_of(&(mntb_board){8, 8}, 1, 4, (plan_limits){2, UINT64_MAX});
    tier_schedule pawnless = schedule_tier(&plan, schedule_tier(&plan, 0).end);
    cr_assert_eq(pawnless.end - pawnless.first, 21); /* KPvK, and four men without a pawn */
    cr_assert_eq(pawnless.workers, 2);
    double on_two = schedule_forecast(&plan).seconds;
    plan.limits.threads = 1;
    cr_assert_lt(on_two, 0.55 * schedule_forecast(&plan).seconds);
    plan_free(&plan);
}
