/* Parallel loops as OpenMP tasks, so that all the tables of a batch can share one pool of threads.
 *
 * The thread that calls a loop works through its items in order, and any idle thread of the pool
 * joins in. A loop may start others inside its items. Each thread at work on a table holds one of
 * the table's slots, whose number picks its working space. */
#ifndef MNTB_SOLVE_TASKS_TASKS_H
#define MNTB_SOLVE_TASKS_TASKS_H

#include "solve/tasks/trace.h"

enum {
    TASK_MAX_SLOTS = 1024
};

/* One table's share of the pool. Start from zeros and the number of slots. */
typedef struct task_share {
    int slots;                /* the most threads that may work on the table at once */
    const atomic_bool *pause; /* if it is set, loops start no more items. May be NULL */
    atomic_bool taken[TASK_MAX_SLOTS];
} task_share;

typedef struct task_loop {
    const char *name; /* a static string */
    size_t first, end;
    void (*run)(void *context, size_t item, int slot);
    void *context;
    size_t in_a_row; /* the items that a thread takes at once; 0 is 1 */
} task_loop;

/* Calls `work` on this thread, with slot 0. Outside a pool it starts one for the call. */
void tasks_enter(task_share *share, void (*work)(void *context), void *context);

/* `slot` is the caller's. Returns the item before which all have been run, and none after. That is
 * the loop's end unless there was a pause, and even then at least one item is run. */
size_t tasks_run(task_share *share, int slot, task_loop loop);

/* What the loops that a thread starts are recorded under (trace.h). */
typedef struct task_strand {
    task_trace *trace;
    uint64_t id; /* 0 until it starts a loop */
} task_strand;

/* Sets the calling thread's strand, which must last until it is set to NULL. */
void tasks_follow(task_strand *strand);

static inline bool tasks_are_paused(const task_share *share)
{
    return share->pause && atomic_load_explicit(share->pause, memory_order_relaxed);
}

#endif
