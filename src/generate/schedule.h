/* The scheduler decides which task of a plan starts next. A task may start once all that it needs
 * is settled and its memory is free, and of those the one with the longest chain goes first.
 *
 * No more tasks run than there are threads, and the memory granted to them is within the limit. A
 * task is not given threads: any that has nothing to start joins its loops (solve/tasks/tasks.h).
 */
#ifndef MNTB_GENERATE_SCHEDULE_H
#define MNTB_GENERATE_SCHEDULE_H

#include "generate/plan.h"

/* What a task may use. */
typedef struct task_grant {
    size_t task;
    bool wait; /* for another run that is making the table, rather than report TASK_BUSY */
    int threads;
    uint64_t memory;
} task_grant;

/* As many threads as leave it room within the limit, and the memory to do without spilling if the
 * limit allows that. */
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

/* With the time on the clock, and with all the disk that it may use at once. */
mntb_cost schedule_cost_alone(const batch_plan *plan, size_t task, double checkpoint_seconds);

/* The same for all the open tasks, by running the scheduler on their estimates. The memory is that
 * of the fullest rank. The plan is as it was afterwards. */
mntb_cost schedule_forecast(batch_plan *plan, int ranks, double checkpoint_seconds);

/* On the clock. Verifying fits itself to the memory, and writes nothing. */
double schedule_verifying_seconds(const batch_plan *plan, size_t task);

/* The bytes that a task is estimated to spill. */
uint64_t schedule_spill(const batch_plan *plan, size_t task);

#endif
