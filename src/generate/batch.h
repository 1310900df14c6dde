/* A batch is one run over a plan: it finds the tables that are there, and makes the rest.
 *
 * A task starts only when all that it needs has a table, and ends with one result, which
 * batch_record takes under the lock. A failure stops only the tasks that need the failed one.
 *
 * Call batch_begin, batch_survey, batch_prepare, batch_run, batch_finish and batch_free in turn.
 * A dry run stops before batch_run. MPI takes the place of batch_run, with the calls at the end. */
#ifndef MNTB_GENERATE_BATCH_H
#define MNTB_GENERATE_BATCH_H

#include "generate/folder.h"
#include "generate/schedule.h"
#include "generate/shard.h"
#include "solve/tasks/trace.h"

#include <pthread.h>

typedef enum batch_goal {
    BATCH_FILES,  /* tables in `folder` */
    BATCH_MEMORY, /* tables in `tablebase` */
    BATCH_LONGEST /* the longest wins, from the tables on `search_path` or else by solving */
} batch_goal;

enum {
    BATCH_CHECKPOINT_SECONDS = 60
};

/* Zeros ask for the defaults. What it points to outlives the batch. */
typedef struct batch_request {
    batch_goal goal;
    const char *folder, *search_path;
    mntb_tablebase *tablebase;
    plan_limits limits;
    shard_choice shard;
    int parts;  /* the MPI ranks that divide each table */
    bool force; /* make the files that are asked for again, even if they are sound */
    bool dry_run;
    bool whole_tables; /* BATCH_LONGEST keeps the tables that are asked for, not only their wins */
    double checkpoint_seconds;
    task_trace *trace; /* or NULL */
    /* Any thread calls these two, but only one at a time. A note is of a failure or a warning. */
    mntb_progress progress;
    void (*note)(void *context, const char *text);
    void *context;
} batch_request;

typedef struct batch {
    batch_request request;
    batch_plan plan;
    table_folder folder;
    mntb_tablebase *tablebase;   /* unless the goal is files */
    mntb_longest_win (*wins)[2]; /* for BATCH_LONGEST: by task, and the stored ending's colour */

    pthread_mutex_t lock;  /* guards the rest, and the calls of the request's functions */
    size_t settled, total; /* tasks with a result, and all tasks; neither counts TASK_NEEDLESS */
    double done_seconds, total_seconds;
    mntb_ending_name label; /* of the progress; empty when it is out of date */
    bool stopped;
    mntb_error failure; /* the first */
} batch;

/* Plans the batch, and touches no file. Free the batch even if this fails. */
mntb_status batch_begin(batch *self, const batch_request *request, const mntb_ending *endings,
                        size_t count, mntb_error *error);
void batch_free(batch *self);

/* Settles the tasks whose tables are there, those that cannot fit in the memory or on the disk
 * or have another file in the way, and those that only such tasks needed. */
void batch_survey(batch *self);

/* If a file is left to make, warns if the disk may be too small, and makes the folder unless this
 * is a dry run. If the folder cannot be made, every open task fails. */
void batch_prepare(batch *self);

/* Does the open tasks on this machine. */
void batch_run(batch *self);

/* MNTB_INTERRUPTED if tasks are left, or else the first failure. */
mntb_status batch_finish(batch *self, mntb_error *error);

/* Passes a message on to the request's `note`. The context is the batch. */
void batch_note(void *context, const char *text);

/* Tells the user of a failure, and keeps it if it is the first. */
void batch_fail(batch *self, const mntb_error *failure);

/* ---- For the schedulers: run.c and MPI ---- */

typedef struct task_order {
    task_grant grant;
    mntb_progress progress;
    const mntb_team *team;
} task_order;

/* Whether a task is open, and all that it needs is there. If a need has failed, so does it. */
bool batch_is_ready(batch *self, size_t task);

/* Any thread, and any MPI rank that has the plan, may do a task. */
mntb_status batch_do(batch *self, task_order order, task_report *report, mntb_error *error);

/* Records how a task has ended. `failure` is NULL if it succeeded. */
void batch_record(batch *self, size_t task, task_report report, const mntb_error *failure);

/* A running task, and the fraction of it that the batch's progress already includes. */
typedef struct task_meter {
    batch *batch;
    size_t task;
    double fraction;
} task_meter;

/* A progress function that reports the task's progress as a part of the batch's. Call
 * batch_meter_end after batch_record. */
int batch_meter_go_on(void *meter, const char *stage, double fraction);
void batch_meter_end(task_meter *meter);

#endif
