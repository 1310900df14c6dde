/* The scheduler decides which task of a plan starts next. A task may start once all that it needs
 * is settled and its memory is free, and of those the one with the longest chain goes first.
 *
 * No more tasks run than there are threads, and the memory granted to them is within the limit. No
 * threads are reserved for a task: an idle one joins any task's loops (solve/tasks/tasks.h). */
#ifndef MNTB_GENERATE_SCHEDULE_H
#define MNTB_GENERATE_SCHEDULE_H

#include "generate/plan.h"

/* What a task may use. */
typedef struct task_grant {
    size_t task;
    bool wait;   /* for another run that is making the table, rather than report TASK_BUSY */
    int threads; /* the most that may work on it at once */
    uint64_t memory;
} task_grant;

/* The most threads with which the task fits in the memory limit, and the memory that it needs to do
 * without spilling, or the whole limit if that is less. */
task_grant schedule_grant(const batch_plan *plan, size_t task);

/* Start from zeros, the plan, and `ranks` if there are any. The caller locks. */
typedef struct scheduler {
    batch_plan *plan;
    int ranks; /* MPI ranks that take a task each, and have their own threads and memory; or 0 */
    int running;
    uint64_t granted;
    size_t first_waiting; /* in the plan's order */
} scheduler;

/* Marks the next task as running. False if none can start until another has ended, or, when none is
 * running, if all are settled. */
bool schedule_start(scheduler *self, task_grant *grant);

/* Call it once the task has its result. */
void schedule_end(scheduler *self, const task_grant *grant);

/* ---- Forecasts ---- */

/* The cost of a task that runs alone: the time on the clock, and the peaks of memory and disk. The
 * disk includes its spill and its checkpoints. */
mntb_cost schedule_cost_alone(const batch_plan *plan, size_t task, double checkpoint_seconds);

/* The same for all the open tasks, by running the scheduler on their estimates. The memory is that
 * of the fullest rank. The plan is as it was afterwards. */
mntb_cost schedule_forecast(batch_plan *plan, int ranks, double checkpoint_seconds);

/* The time on the clock to verify a task's table. That needs no further memory, and no disk. */
double schedule_verifying_seconds(const batch_plan *plan, size_t task);

/* The bytes that a task is estimated to spill. */
uint64_t schedule_spill(const batch_plan *plan, size_t task);

#endif
