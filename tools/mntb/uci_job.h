/* The engine's slow work, on a thread of its own, which prints nothing. */
#ifndef MNTB_UCI_JOB_H
#define MNTB_UCI_JOB_H

#include "problems/directmate/search.h"
#include "query_tables.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct uci_mate {
    int moves; /* 0 if there is none */
    size_t length;
    mntb_move line[SEARCH_MAX_PLIES]; /* at least its first move */
} uci_mate;

typedef struct uci_task {
    const query_tables *tables;
    mntb_position position;
    int mate;                   /* the most moves of a mate to search for; 0 to solve tables */
    const mntb_buffer *allowed; /* its first moves; empty allows all */
    double deadline;            /* by cli_now, or 0 */
} uci_task;

typedef struct uci_job {
    uci_task task;
    bool running, threaded;
    double started;
    int done[2]; /* a pipe, which has a byte to read when the work is over */
    pthread_t thread;
    atomic_bool cancelled;
    mntb_error result;
    uci_mate mate;
} uci_job;

mntb_status uci_open_job(uci_job *job, mntb_error *error);
void uci_close_job(uci_job *job);

/* What the task points to must stay as it is until the job has been joined. */
void uci_start_job(uci_job *job, uci_task task);

/* Whether the job is over, or will be within a moment of its start. */
bool uci_job_is_quick(const uci_job *job);

/* These do nothing if no job is running. */
void uci_join_job(uci_job *job);
void uci_cancel_job(uci_job *job); /* and joins it */

/* For a list of moves such as `allowed`. */
bool uci_allows(const mntb_buffer *allowed, mntb_move move);

#endif
