/* The boards of a batch, with what each will cost. */
#ifndef MNTB_GENERATE_PLAN_H
#define MNTB_GENERATE_PLAN_H

#include "retrograde/krk/cost.h"

typedef struct batch_task {
    mntb_board board; /* upright */
    solve_cost cost;  /* on one thread */
    bool settled;     /* needs no more work; a caller may set it to have a board left out */
} batch_task;

typedef struct batch_limits {
    int threads;     /* 0: one for each processor */
    uint64_t memory; /* 0: the machine's or its control group's */
} batch_limits;

typedef struct batch_plan {
    batch_task *tasks; /* the costliest first */
    size_t count;
    bool tables;         /* or only longest mates */
    batch_limits limits; /* with the defaults filled in */
    int parts;           /* the ranks that divide each board, each within the limits; at first 1 */
} batch_plan;

/* m x n and n x m become one task, and so does a board that is named twice. */
mntb_status batch_plan_make(batch_plan *plan, const mntb_board *boards, size_t count, bool tables,
                            batch_limits limits, mntb_error *error);
void batch_plan_free(batch_plan *plan);

/* The number of a board's task, with its sides in either order, or `count` if it has none. */
size_t batch_plan_find(const batch_plan *plan, mntb_board board);

/* Deals the tasks to `shards` hands of nearly equal cost, and keeps hand `shard`, counted from 0.
 * The deal depends on the set of boards alone. */
mntb_status batch_plan_keep_shard(batch_plan *plan, int shard, int shards, mntb_error *error);

/* The memory that a task needs on so many threads; if it is divided, on the fullest rank. */
uint64_t batch_task_memory(const batch_plan *plan, size_t task, int threads);

/* Fails, naming the need and the limit, if a task cannot fit even on one thread. */
mntb_status batch_check_memory(const batch_plan *plan, size_t task, mntb_error *error);

#endif
