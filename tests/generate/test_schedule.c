#include "base/random.h"
#include "generate/schedule.h"
#include "plans.h"

enum {
    THREADS = 6
};

static batch_plan five_men(plan_limits limits)
{
    batch_plan plan = plan_of(&(mntb_board){8, 8}, 1, 5, limits);
    plan.spills = true;
    return plan;
}

static size_t find(const batch_plan *plan, const char *material)
{
    mntb_ending ending = ending_named(material, 8, 8);
    return plan_find(plan, &ending);
}

static bool needs_are_settled(const batch_plan *plan, size_t task)
{
    bool settled = true;
    for (size_t i = plan->tasks[task].first_need; i < plan->tasks[task].needs_end; i++)
        settled &= !task_is_open(&plan->tasks[plan->needs[i]]);
    return settled;
}

/* Ends the tasks in a random order. Returns the most that ran at once. */
static int run_at_random(uint64_t memory, uint64_t seed)
{
    batch_plan plan = five_men((plan_limits){THREADS, memory});
    scheduler queue = {.plan = &plan};
    task_grant running[THREADS + 1];
    int count = 0, most = 0;
    for (size_t left = plan.count; left; left--) {
        while (schedule_start(&queue, &running[count]))
            cr_assert(needs_are_settled(&plan, running[count].task) && ++count <= THREADS);
        cr_assert_gt(count, 0);
        most = count > most ? count : most;
        uint64_t granted = 0;
        for (int i = 0; i < count; i++)
            granted += running[i].memory;
        cr_assert_leq(granted, memory);
        for (size_t task = 0; memory == UINT64_MAX && count < THREADS && task < plan.count; task++)
            cr_assert(plan.tasks[task].report.result || !needs_are_settled(&plan, task),
                      "a task waits while a thread is free");
        task_grant *ended = &running[mntb_random_below(&seed, count)];
        plan.tasks[ended->task].report.result = TASK_MADE;
        schedule_end(&queue, ended);
        *ended = running[--count];
    }
    cr_assert_not(schedule_start(&queue, running));
    plan_free(&plan);
    return most;
}

Test(schedule, a_task_waits_only_for_its_needs_a_thread_and_its_memory)
{
    for (uint64_t seed = 1; seed < 6; seed++) {
        cr_assert_eq(run_at_random(UINT64_MAX, seed), THREADS);
        cr_assert_gt(run_at_random(seed << 29, seed), 1);
    }
}

Test(schedule, the_longest_chain_starts_first)
{
    mntb_ending endings[] = {ending_named("KQvKR", 8, 8), ending_named("KBvK", 12, 12)};
    batch_plan plan;
    cr_assert_eq(plan_make(&plan, endings, 2, true, (plan_limits){1, UINT64_MAX}, NULL), MNTB_OK);
    task_grant first;
    cr_assert(schedule_start(&(scheduler){.plan = &plan}, &first));
    cr_assert(first.task == find(&plan, "KQvK") || first.task == find(&plan, "KRvK"));
    cr_assert_lt(plan.tasks[first.task].cost.seconds,
                 plan.tasks[plan_find(&plan, &endings[1])].cost.seconds);
    plan_free(&plan);
}

Test(schedule, a_table_that_barely_fits_gets_fewer_threads_and_spills)
{
    batch_plan plan = five_men((plan_limits){THREADS, UINT64_MAX});
    size_t task = find(&plan, "KRBvKR");
    cr_assert(schedule_grant(&plan, task).threads == THREADS && !schedule_spill(&plan, task));
    plan.limits.memory = plan_task_memory(&plan, task, 2);
    task_grant grant = schedule_grant(&plan, task);
    cr_assert(grant.threads == 2 && grant.memory == plan.limits.memory);
    cr_assert_gt(schedule_spill(&plan, task), 0);
    plan_free(&plan);
}

Test(schedule, a_forecast_counts_the_checkpoints_of_all_the_tables_that_run_at_once)
{
    mntb_ending endings[] = {ending_named("KRvK", 99, 100), ending_named("KRvK", 100, 100)};
    batch_plan plan;
    cr_assert_eq(plan_make(&plan, endings, 2, true, (plan_limits){2, UINT64_MAX}, NULL), MNTB_OK);
    plan.spills = true;
    cr_assert_gt(schedule_forecast(&plan, 0, 0.1).disk,
                 schedule_cost_alone(&plan, 1, 0.1).disk * 3 / 2);
    plan_free(&plan);
}

Test(schedule, a_forecast_counts_threads_and_checkpoints_and_changes_nothing)
{
    batch_plan one = five_men((plan_limits){1, UINT64_MAX});
    batch_plan many = five_men((plan_limits){64, UINT64_MAX});
    mntb_cost alone = schedule_forecast(&one, 0, 1e9);
    cr_assert_lt(schedule_forecast(&many, 0, 1e9).seconds, alone.seconds / 40);
    mntb_cost saving = schedule_forecast(&one, 0, 0.1);
    cr_assert(saving.seconds == alone.seconds && saving.disk > alone.disk);
    plan_free(&one);
    plan_free(&many);
}
