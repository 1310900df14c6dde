/* Runs a batch on one machine, within its limits: first the small boards side by side, a thread
 * each, and then the large ones in turn on all threads. */
#ifndef MNTB_GENERATE_SCHEDULE_H
#define MNTB_GENERATE_SCHEDULE_H

#include "generate/plan.h"
#include "retrograde/krk/solve.h"

typedef struct batch_progress {
    size_t done, total; /* boards */
    double fraction;    /* of the estimated time */
} batch_progress;

/* `solve` runs on several threads at once; the others run on any thread, but one at a time. */
typedef struct batch_job {
    /* Does one task. The options hold its threads, and a progress function for it to call. */
    mntb_status (*solve)(void *context, size_t task, const solve_options *options,
                         mntb_error *error);
    /* Says that a task is settled. `failure` is NULL if it succeeded. May be NULL. */
    void (*finished)(void *context, size_t task, const mntb_error *failure);
    /* Called often. False stops the batch. May be NULL. */
    bool (*progress)(void *context, batch_progress progress);
    void *context;
} batch_job;

/* Settles every task that is not yet settled; those that cannot fit in the memory fail first.
 * A failure stops no other task. Returns the first failure's status, or MNTB_INTERRUPTED if the
 * batch was stopped: the tasks that this cut short stay unsettled. */
mntb_status batch_run(batch_plan *plan, const batch_job *job);

/* The time on the clock, the peak memory and the disk that batch_run would take. */
solve_cost batch_forecast(const batch_plan *plan);

/* The threads that a task takes when it runs alone, and its cost then, with time on the clock. */
int batch_threads_alone(const batch_plan *plan, size_t task);
solve_cost batch_cost_alone(const batch_plan *plan, size_t task);

#endif
