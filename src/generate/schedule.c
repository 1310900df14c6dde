#include "generate/schedule.h"

/* A task that would hold one thread for longer than this always takes them all. */
static const double LARGE_SECONDS = 20;
/* What each further thread adds on one task, where threads wait for each other at every level. */
static const double THREAD_GAIN = 0.85;

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

int schedule_threads_alone(const batch_plan *plan, size_t task)
{
    int threads = mntb_solve_threads(&plan->tasks[task].ending, plan->limits.threads);
    while (threads > 1 && plan_task_memory(plan, task, threads) > plan->limits.memory)
        threads--;
    return threads;
}

mntb_cost schedule_cost_alone(const batch_plan *plan, size_t task)
{
    const plan_task *self = &plan->tasks[task];
    bool fits = plan_task_memory(plan, task, 1) <= plan->limits.memory;
    int threads = fits ? schedule_threads_alone(plan, task)
                       : mntb_solve_threads(&self->ending, plan->limits.threads);
    mntb_cost cost =
        mntb_estimate(&self->ending, (mntb_workload){self->table, threads, plan->parts});
    cost.seconds /= 1 + THREAD_GAIN * (threads - 1);
    cost.memory += plan->held;
    return cost;
}

static int count_workers(const batch_plan *plan, size_t tasks, uint64_t most_memory)
{
    uint64_t workers = (plan->limits.memory - plan->held) / most_memory;
    workers = workers < tasks ? workers : tasks;
    return workers < (uint64_t)plan->limits.threads ? (int)workers : plan->limits.threads;
}

static mntb_cost one_after(mntb_cost first, mntb_cost second)
{
    return (mntb_cost){first.seconds + second.seconds, larger(first.memory, second.memory),
                       first.disk + second.disk};
}

/* The open tasks of a range of places, one after another. */
static mntb_cost cost_in_turn(const batch_plan *plan, size_t first, size_t end, double *longest)
{
    mntb_cost total = {0};
    *longest = 0;
    for (size_t place = first; place < end; place++) {
        if (!task_is_open(&plan->tasks[plan->order[place]]))
            continue;
        mntb_cost cost = schedule_cost_alone(plan, plan->order[place]);
        total = one_after(total, cost);
        *longest = cost.seconds > *longest ? cost.seconds : *longest;
    }
    return total;
}

/* Tries every place to divide the tier, from its cheap end, and keeps the one that ends soonest. */
tier_schedule schedule_tier(const batch_plan *plan, size_t first)
{
    size_t end = plan_end_of_tier(plan, first);
    double longest, small_seconds = 0;
    mntb_cost all = cost_in_turn(plan, first, end, &longest);
    tier_schedule best = {first, end, end, 1, {all.seconds, 0, all.disk}};
    uint64_t most_memory = 1;
    double alone = all.seconds;
    for (size_t place = end, small = 0; place-- > first && plan->parts == 1;) {
        const plan_task *task = &plan->tasks[plan->order[place]];
        if (!task_is_open(task))
            continue;
        if (task->cost.seconds > LARGE_SECONDS)
            break;
        alone -= schedule_cost_alone(plan, plan->order[place]).seconds;
        small_seconds += task->cost.seconds;
        most_memory = larger(most_memory, task->cost.memory);
        int workers = count_workers(plan, ++small, most_memory);
        double share = small_seconds / workers;
        double seconds = alone + (share > task->cost.seconds ? share : task->cost.seconds);
        uint64_t memory = plan->held + most_memory * (uint64_t)workers;
        if (workers > 1 && seconds < best.cost.seconds)
            best = (tier_schedule){first, place, end, workers, {seconds, memory, all.disk}};
    }
    best.cost.memory =
        larger(best.cost.memory, cost_in_turn(plan, first, best.first_small, &longest).memory);
    return best;
}

mntb_cost schedule_forecast(const batch_plan *plan)
{
    mntb_cost total = {0};
    for (tier_schedule tier = {0}; tier.end < plan->count;) {
        tier = schedule_tier(plan, tier.end);
        total = one_after(total, tier.cost);
    }
    return total;
}

/* The ranks finish a tier together, unless one task outlasts all the rest. */
mntb_cost schedule_forecast_dealt(const batch_plan *plan, int ranks)
{
    mntb_cost total = {0};
    for (size_t first = 0, end; first < plan->count; first = end) {
        end = plan_end_of_tier(plan, first);
        double longest;
        mntb_cost tier = cost_in_turn(plan, first, end, &longest);
        tier.seconds = tier.seconds / ranks > longest ? tier.seconds / ranks : longest;
        total = one_after(total, tier);
    }
    return total;
}
