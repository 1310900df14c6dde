/* The tasks of a batch that writes no file. Each solved table goes into one tablebase, from which
 * the later tasks read their smaller endings. */
#ifndef MNTB_GENERATE_IN_MEMORY_H
#define MNTB_GENERATE_IN_MEMORY_H

#include "generate/batch.h"

/* The statistics of an ending's table, of either metric. It opens the table if need be. */
mntb_status in_memory_statistics(mntb_tablebase *tablebase, const mntb_ending *ending,
                                 const mntb_statistics **statistics, mntb_error *error);

/* Finds the task's table, and reads the longest wins from it if they are the goal. */
mntb_status in_memory_find(batch *self, size_t task, mntb_error *error);

/* For BATCH_LONGEST, sizes the tablebase's cache for as many of the largest open tasks as can run
 * at once. Otherwise the cache is the caller's to size. No task may be running. */
void in_memory_size_cache(batch *self);

/* Solves the task, and adds its table to the tablebase or its longest wins to the batch. */
mntb_status in_memory_do(batch *self, size_t task, mntb_solve_options options, task_report *report,
                         mntb_error *error);

#endif
