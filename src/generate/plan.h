/* A plan lists the tasks of a batch: one for each table, with its cost and its result.
 *
 * A task *needs* the tables of the smaller endings that its captures and promotions lead to. The
 * plan is closed under that: whatever a task needs is a task too, and comes before it. A task's
 * *chain* is its own time and that of the longest run of tasks that wait for it, one after another.
 */
#ifndef MNTB_GENERATE_PLAN_H
#define MNTB_GENERATE_PLAN_H

#include "solve/solve.h"

enum {
    PLAN_MAX_TASKS = 1000000
};

/* A task is *open* while its result is one of the first three, and then *settled*. */
typedef enum task_result {
    TASK_UNFINISHED,
    TASK_BUSY, /* another run is making it; it is unfinished here */
    TASK_RUNNING,
    TASK_MADE,
    TASK_REPLACED, /* made in place of a damaged one */
    TASK_KEPT,
    TASK_FAILED,
    TASK_FORESEEN, /* only during a forecast */
    TASK_NEEDLESS  /* it was in the plan for the sake of others, which turned out not to need it */
} task_result;

typedef struct task_report {
    task_result result;
    bool damaged;           /* the table was there, but not sound */
    bool blocked;           /* a file that must not be replaced has its name */
    bool missed_checkpoint; /* one could not be written, and the work went on without it */
    double seconds;
    uint64_t bytes; /* of the new table; in a team, only the leader knows */
} task_report;

typedef struct plan_task {
    mntb_ending ending; /* as it is stored */
    bool asked;
    bool needed;                  /* asked for, or a need of one that is needed */
    bool table;                   /* false if only its longest wins are wanted */
    int most_threads;             /* that are of use to it, within the limit */
    size_t first_need, needs_end; /* in the plan's `needs` */
    mntb_cost cost;               /* on one thread */
    double chain_seconds;
    task_report report;
} plan_task;

typedef struct plan_limits {
    int threads;     /* 0: one for each processor */
    uint64_t memory; /* 0: plan_default_memory */
} plan_limits;

/* The machine's or its control group's, less an eighth for the system and other programs. */
uint64_t plan_default_memory(void);

typedef struct batch_plan {
    plan_task *tasks; /* board by board, each after those that it needs */
    size_t count;
    size_t *needs;      /* for each task in turn, the numbers of those that it needs */
    size_t *order;      /* the tasks, longest chain first, and so each after those that it needs */
    plan_limits limits; /* with the defaults filled in */
    int parts;          /* the MPI ranks that divide each table, each within the limits */
    bool spills;        /* a task that does not fit in the memory may use the folder */
    uint64_t held;      /* the memory of tables that stay there until the end */
} batch_plan;

/* Lists a task for each ending, and for all that they lead to. Endings that share a table share a
 * task. Without `tables`, a task that no other needs finds only its longest wins. Free the plan
 * even if this fails. */
mntb_status plan_make(batch_plan *plan, const mntb_ending *endings, size_t count, bool tables,
                      plan_limits limits, mntb_error *error);
void plan_free(batch_plan *plan);

void plan_use_one_thread(batch_plan *plan);

/* The number of an ending's task, whichever way round it is given, or `count` if it has none. */
size_t plan_find(const batch_plan *plan, const mntb_ending *ending);

static inline bool task_is_open(const plan_task *task)
{
    return task->report.result < TASK_MADE;
}

static inline bool task_has_table(const plan_task *task)
{
    return task->report.result >= TASK_MADE && task->report.result <= TASK_KEPT;
}

/* "KQvKR-8x10" */
mntb_ending_name plan_task_name(const batch_plan *plan, size_t task);

/* The least memory that a task needs on so many threads; if it is divided, on the fullest rank. */
uint64_t plan_task_memory(const batch_plan *plan, size_t task, int threads);

/* Fails, naming the need and the limit, if a task cannot fit even on one thread. */
mntb_status plan_check_memory(const batch_plan *plan, size_t task, mntb_error *error);

#endif
