/* How a plan's open tasks share one machine. Tiers run in turn. In each, the small tasks run side
 * by side on *workers* of one thread each, and then the large ones in turn on all threads. The
 * estimated memory of the tasks that run at once stays within the plan's limit. */
#ifndef MNTB_GENERATE_SCHEDULE_H
#define MNTB_GENERATE_SCHEDULE_H

#include "generate/plan.h"

/* Places in the plan's order. The tasks before `first_small` run alone, and the rest on workers. */
typedef struct tier_schedule {
    size_t first, first_small, end;
    int workers;
    mntb_cost cost;
} tier_schedule;

/* Of the tier that starts at a place. */
tier_schedule schedule_tier(const batch_plan *plan, size_t first);

/* The time on the clock, the peak memory and the disk of all the tiers. */
mntb_cost schedule_forecast(const batch_plan *plan);

/* The same, on the fullest rank, if MPI ranks take whole tasks as they come free. */
mntb_cost schedule_forecast_dealt(const batch_plan *plan, int ranks);

/* The threads that a task takes when it runs alone, and its cost then, with time on the clock. */
int schedule_threads_alone(const batch_plan *plan, size_t task);
mntb_cost schedule_cost_alone(const batch_plan *plan, size_t task);

#endif
