#include "generate/schedule.h"

#include <omp.h>
#include <stdatomic.h>

/* A board that would hold one thread for longer than this always takes them all. */
static const double LARGE_SECONDS = 20;
/* What each further thread adds on one board, where threads wait for each other at every level. */
static const double THREAD_GAIN = 0.85;

/* Tasks before `first_small` run alone, and the rest in `lanes` lanes. */
typedef struct division {
    size_t first_small;
    int lanes;
    solve_cost cost;
} division;

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static bool will_run(const batch_plan *plan, size_t task)
{
    return !plan->tasks[task].settled && batch_task_memory(plan, task, 1) <= plan->limits.memory;
}

int batch_threads_alone(const batch_plan *plan, size_t task)
{
    int threads = solve_thread_count(plan->tasks[task].board, plan->limits.threads);
    while (threads > 1 && batch_task_memory(plan, task, threads) > plan->limits.memory)
        threads--;
    return threads;
}

solve_cost batch_cost_alone(const batch_plan *plan, size_t task)
{
    bool fits = batch_task_memory(plan, task, 1) <= plan->limits.memory;
    mntb_board board = plan->tasks[task].board;
    int threads =
        fits ? batch_threads_alone(plan, task) : solve_thread_count(board, plan->limits.threads);
    solve_cost cost = solve_estimate_share(board, plan->tables, threads, plan->parts);
    cost.seconds /= 1 + THREAD_GAIN * (threads - 1);
    return cost;
}

static int count_lanes(batch_limits limits, size_t tasks, uint64_t most_memory)
{
    uint64_t lanes = limits.memory / most_memory;
    lanes = lanes < tasks ? lanes : tasks;
    return lanes < (uint64_t)limits.threads ? (int)lanes : limits.threads;
}

/* Tries every place to divide the list, from its cheap end, and keeps the one that ends soonest. */
static division divide(const batch_plan *plan)
{
    double alone = 0, small_seconds = 0;
    for (size_t task = 0; task < plan->count; task++)
        alone += will_run(plan, task) ? batch_cost_alone(plan, task).seconds : 0;
    division best = {plan->count, 1, {.seconds = alone}};
    uint64_t most_memory = 1;
    for (size_t task = plan->count, small = 0; task-- > 0;) {
        solve_cost cost = plan->tasks[task].cost;
        if (!will_run(plan, task))
            continue;
        if (cost.seconds > LARGE_SECONDS || plan->parts > 1)
            break;
        alone -= batch_cost_alone(plan, task).seconds;
        small_seconds += cost.seconds;
        most_memory = larger(most_memory, cost.memory);
        int lanes = count_lanes(plan->limits, ++small, most_memory);
        double share = small_seconds / lanes;
        double seconds = alone + (share > cost.seconds ? share : cost.seconds);
        if (lanes > 1 && seconds < best.cost.seconds)
            best = (division){task, lanes, {seconds, most_memory * (uint64_t)lanes, 0}};
    }
    return best;
}

solve_cost batch_forecast(const batch_plan *plan)
{
    division parts = divide(plan);
    solve_cost total = parts.cost;
    for (size_t task = 0; task < plan->count; task++) {
        if (!will_run(plan, task))
            continue;
        bool alone = task < parts.first_small;
        solve_cost cost = alone ? batch_cost_alone(plan, task) : plan->tasks[task].cost;
        total.memory = larger(total.memory, cost.memory);
        total.disk += cost.disk;
    }
    return total;
}

typedef struct batch_state {
    batch_plan *plan;
    const batch_job *job;
    atomic_bool stopped;
    omp_lock_t lock; /* guards the rest, and the job's reports */
    mntb_status first_failure;
    size_t done, total;
    double done_seconds, total_seconds;
} batch_state;

typedef struct running_task {
    batch_state *batch;
    double seconds, counted; /* its estimate, and the part of that in `done_seconds` */
} running_task;

static bool report_progress(void *context, double fraction)
{
    running_task *task = context;
    batch_state *batch = task->batch;
    omp_set_lock(&batch->lock);
    batch->done_seconds += fraction * task->seconds - task->counted;
    task->counted = fraction * task->seconds;
    batch_progress progress = {batch->done, batch->total,
                               batch->done_seconds / batch->total_seconds};
    if (batch->job->progress && !batch->job->progress(batch->job->context, progress))
        batch->stopped = true;
    omp_unset_lock(&batch->lock);
    return !batch->stopped;
}

static void settle(batch_state *batch, size_t task, const mntb_error *failure)
{
    omp_set_lock(&batch->lock);
    batch->plan->tasks[task].settled = true;
    batch->done++;
    if (failure && batch->first_failure == MNTB_OK)
        batch->first_failure = failure->status;
    if (batch->job->finished)
        batch->job->finished(batch->job->context, task, failure);
    omp_unset_lock(&batch->lock);
}

static void run_task(batch_state *batch, size_t task, int threads)
{
    running_task running = {batch, batch->plan->tasks[task].cost.seconds, 0};
    if (batch->plan->tasks[task].settled || !report_progress(&running, 0))
        return;
    solve_options options = {.threads = threads, .progress = report_progress, .context = &running};
    mntb_error error;
    mntb_status status = batch->job->solve(batch->job->context, task, &options, &error);
    if (status == MNTB_INTERRUPTED) {
        batch->stopped = true;
        return;
    }
    settle(batch, task, status == MNTB_OK ? NULL : &error);
    report_progress(&running, 1);
}

static void admit_tasks(batch_state *batch)
{
    const batch_plan *plan = batch->plan;
    for (size_t task = 0; task < plan->count; task++) {
        if (plan->tasks[task].settled)
            continue;
        batch->total++;
        mntb_error error;
        if (batch_check_memory(plan, task, &error) == MNTB_OK)
            batch->total_seconds += plan->tasks[task].cost.seconds;
        else
            settle(batch, task, &error);
    }
}

mntb_status batch_run(batch_plan *plan, const batch_job *job)
{
    batch_state batch = {.plan = plan, .job = job};
    omp_init_lock(&batch.lock);
    admit_tasks(&batch);
    division parts = divide(plan);
    if (parts.lanes > 1) {
#pragma omp parallel for num_threads(parts.lanes) schedule(dynamic)
        for (size_t task = parts.first_small; task < plan->count; task++)
            run_task(&batch, task, 1);
    }
    for (size_t task = parts.first_small; task-- > 0 && !batch.stopped;)
        run_task(&batch, task, batch_threads_alone(plan, task));
    omp_destroy_lock(&batch.lock);
    return batch.done < batch.total ? MNTB_INTERRUPTED : batch.first_failure;
}
