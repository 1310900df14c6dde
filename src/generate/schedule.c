#include "generate/schedule.h"

#include "solve/tasks/tasks.h"

#include <math.h>

/* The speed that each further thread adds to one task, whose threads meet after every step. */
static const double THREAD_GAIN = 0.85;

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static mntb_cost estimate(const batch_plan *plan, const task_grant *grant)
{
    const plan_task *task = &plan->tasks[grant->task];
    return mntb_estimate(&task->ending, (mntb_workload){task->table, grant->threads, plan->parts});
}

static uint64_t memory_for_tasks(const batch_plan *plan)
{
    return plan->limits.memory - smaller(plan->held, plan->limits.memory);
}

task_grant schedule_grant(const batch_plan *plan, size_t task)
{
    task_grant grant = {task, plan->tasks[task].report.result == TASK_BUSY, 1, 0};
    /* A binary search for the most threads that fit. It begins with all, which usually do. */
    for (int too_many = plan->tasks[task].most_threads + 1, tried = too_many - 1;
         too_many - grant.threads > 1; tried = (grant.threads + too_many) / 2) {
        if (plan_task_memory(plan, task, tried) <= plan->limits.memory)
            grant.threads = tried;
        else
            too_many = tried;
    }
    grant.memory = smaller(estimate(plan, &grant).memory, memory_for_tasks(plan));
    return grant;
}

/* ---- Scheduling ---- */

static bool may_start(const batch_plan *plan, size_t number, task_result result)
{
    const plan_task *task = &plan->tasks[number];
    bool ready = task->report.result == result;
    for (size_t i = task->first_need; ready && i < task->needs_end; i++)
        ready = !task_is_open(&plan->tasks[plan->needs[i]]);
    return ready;
}

/* Returns the plan's count if there is none. */
static size_t first_ready(const batch_plan *plan, size_t place, task_result result)
{
    while (place < plan->count && !may_start(plan, plan->order[place], result))
        place++;
    return place < plan->count ? plan->order[place] : plan->count;
}

/* Smaller tasks do not jump the queue while a large one waits for memory, or it might wait until
 * the end. A table that another run is making is waited for only when there is nothing else to do.
 */
bool schedule_start(scheduler *self, task_grant *grant)
{
    batch_plan *plan = self->plan;
    if (self->running >= (self->ranks ? self->ranks : plan->limits.threads))
        return false;
    while (self->first_waiting < plan->count &&
           plan->tasks[plan->order[self->first_waiting]].report.result != TASK_UNFINISHED)
        self->first_waiting++;
    size_t task = first_ready(plan, self->first_waiting, TASK_UNFINISHED);
    if (task == plan->count && !self->running)
        task = first_ready(plan, 0, TASK_BUSY);
    if (task == plan->count)
        return false;
    *grant = schedule_grant(plan, task);
    if (!self->ranks && grant->memory > memory_for_tasks(plan) - self->granted)
        return false;
    plan->tasks[task].report.result = TASK_RUNNING;
    self->running++;
    self->granted += grant->memory;
    return true;
}

void schedule_end(scheduler *self, const task_grant *grant)
{
    self->running--;
    self->granted -= grant->memory;
}

/* ---- Forecasts ---- */

static double speed_up(double threads)
{
    return 1 + THREAD_GAIN * (threads - 1);
}

static uint64_t spill_of(const batch_plan *plan, const task_grant *grant, mntb_cost cost)
{
    if (!plan->spills || grant->memory == cost.memory)
        return 0;
    mntb_workload workload = {true, grant->threads, plan->parts};
    return mntb_divide_memory(&plan->tasks[grant->task].ending, workload, grant->memory).spilled *
           (uint64_t)plan->parts;
}

uint64_t schedule_spill(const batch_plan *plan, size_t task)
{
    task_grant grant = schedule_grant(plan, task);
    return spill_of(plan, &grant, estimate(plan, &grant));
}

/* The disk that a task's checkpoints take, once it has run for so many times their interval. While
 * one is renewed, there are two. */
static uint64_t checkpoints_disk(mntb_cost cost, double intervals)
{
    return intervals < 1 ? 0 : intervals < 2 ? cost.checkpoint : 2 * cost.checkpoint;
}

mntb_cost schedule_cost_alone(const batch_plan *plan, size_t task, double checkpoint_seconds)
{
    task_grant grant = schedule_grant(plan, task);
    mntb_cost cost = estimate(plan, &grant);
    cost.seconds /= speed_up(grant.threads);
    cost.memory = larger(plan->held + grant.memory, plan_task_memory(plan, task, 1));
    cost.disk +=
        schedule_spill(plan, task) + checkpoints_disk(cost, cost.seconds / checkpoint_seconds);
    cost.disk = plan->spills ? cost.disk : 0;
    return cost;
}

/* Measured multiples of the time to make the DTM table. The verifier takes as long on either
 * metric. */
double schedule_verifying_seconds(const batch_plan *plan, size_t task)
{
    const mntb_ending *ending = &plan->tasks[task].ending;
    mntb_ending mates = mntb_make_ending(ending->board, ending->material, ending->variant);
    double making = mntb_estimate(&mates, (mntb_workload){true, 1, 1}).seconds;
    return making * (mntb_is_krk(ending) ? 1.4 : 2.8) / speed_up(plan->tasks[task].most_threads);
}

typedef struct foreseen_task {
    task_grant grant;
    mntb_cost cost;
    uint64_t spill;
    double began, seconds_left, speed;
} foreseen_task;

/* Lets time pass until the first of the running tasks ends, and returns that one's place. On one
 * machine they share the threads equally. */
static int run_until_one_ends(const scheduler *state, foreseen_task *running, double *now)
{
    int first = 0;
    double share = (double)state->plan->limits.threads / (state->ranks ? 1 : state->running);
    for (int i = 0; i < state->running; i++) {
        running[i].speed = speed_up(fmin(share, running[i].grant.threads));
        if (running[i].seconds_left / running[i].speed <
            running[first].seconds_left / running[first].speed)
            first = i;
    }
    double passed = running[first].seconds_left / running[first].speed;
    for (int i = 0; i < state->running; i++)
        running[i].seconds_left -= passed * running[i].speed;
    *now += passed;
    return first;
}

mntb_cost schedule_forecast(batch_plan *plan, int ranks, double checkpoint_seconds)
{
    foreseen_task running[TASK_MAX_SLOTS];
    scheduler state = {plan, .ranks = ranks < TASK_MAX_SLOTS ? ranks : TASK_MAX_SLOTS};
    mntb_cost total = {0};
    uint64_t written = 0;
    for (task_grant grant;;) {
        while (schedule_start(&state, &grant)) {
            mntb_cost cost = estimate(plan, &grant);
            running[state.running - 1] = (foreseen_task){
                grant, cost, spill_of(plan, &grant, cost), total.seconds, cost.seconds, 0};
            total.memory =
                larger(total.memory, plan->held + (ranks ? grant.memory : state.granted));
        }
        if (!state.running)
            break;
        foreseen_task *ended = &running[run_until_one_ends(&state, running, &total.seconds)];
        written += ended->cost.disk;
        uint64_t disk = written;
        for (const foreseen_task *each = running; each < running + state.running; each++)
            disk += each->spill + checkpoints_disk(each->cost, (total.seconds - each->began) /
                                                                   checkpoint_seconds);
        total.disk = plan->spills ? larger(total.disk, disk) : 0;
        plan->tasks[ended->grant.task].report.result = TASK_FORESEEN;
        schedule_end(&state, &ended->grant);
        *ended = running[state.running];
    }
    for (plan_task *task = plan->tasks; task < plan->tasks + plan->count; task++)
        if (task->report.result == TASK_FORESEEN)
            task->report.result = TASK_UNFINISHED;
    return total;
}
