/* A record of a run's tasks, in the Trace Event format (docs/performance.md), from which
 * bench/replay.py simulates the run on any number of cores.
 *
 * A *strand* is work that one thread does in order: a table, or an item that starts loops of its
 * own. Strands and their loops are recorded one by one. The other items are only summed, for each
 * thread that joins a loop. None of this depends on the number of threads. */
#ifndef MNTB_SOLVE_TASKS_TRACE_H
#define MNTB_SOLVE_TASKS_TRACE_H

#include "base/buffer.h"

#include <mntb/mntb.h>
#include <pthread.h>
#include <stdatomic.h>

typedef mntb_status trace_writer(void *context, const void *bytes, size_t size, mntb_error *error);

typedef struct task_trace {
    trace_writer *write;
    void *context;
    double origin;
    _Atomic uint64_t last_id;
    pthread_mutex_t lock; /* guards the rest */
    mntb_buffer text;
    mntb_error failure;
} task_trace;

/* The caller ends the trace, once no task is running. That returns the first failure to write. */
void trace_begin(task_trace *trace, trace_writer *write, void *context);
mntb_status trace_end(task_trace *trace, mntb_error *error);

/* In microseconds: on the clock, and of this thread's own processor time. */
typedef struct trace_time {
    double clock, thread;
} trace_time;

trace_time trace_now(void);

static inline uint64_t trace_new_id(task_trace *trace)
{
    return atomic_fetch_add(&trace->last_id, 1) + 1;
}

/* Records what this thread has done since `start`. The name needs no escaping, and the format gives
 * the members of the event's `args`. */
void trace_event(task_trace *trace, const char *category, const char *name, trace_time start,
                 const char *format, ...) __attribute__((format(printf, 5, 6)));

#endif
