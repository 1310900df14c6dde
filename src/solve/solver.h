/* A solver is a short set of operations, and the ending chooses it. Solvers share nothing, so
 * several endings may be solved at once. */
#ifndef MNTB_SOLVE_SOLVER_H
#define MNTB_SOLVE_SOLVER_H

#include "chess/ending.h"
#include "solve/team.h"

#include <stdatomic.h>

typedef struct mntb_cost {
    double seconds; /* of processor time, summed over the threads */
    uint64_t memory;
    uint64_t disk;       /* of the table's file */
    uint64_t checkpoint; /* at its largest */
} mntb_cost;

/* All zeros asks for the defaults. */
typedef struct mntb_solve_options {
    int threads;             /* 0: one for each processor */
    const char *kernel;      /* NULL: $MNTB_KERNEL, or else the fastest that this machine runs */
    mntb_progress progress;  /* called several times a second, by one thread at a time */
    mntb_tablebase *smaller; /* answers for bare kings and all mntb_smaller_endings() */
    /* Once this is set, a step returns soon, with a state that can be saved. May be NULL. */
    const atomic_bool *pause;
    /* A table that needs more memory than this spills to the folder, if there is one. */
    uint64_t memory;
    const char *spill_folder;
} mntb_solve_options;

/* What a solver is asked for, and what it has to do it with. */
typedef struct mntb_workload {
    bool table;  /* or only the longest wins */
    int threads; /* at least 1 */
    int parts;   /* the MPI ranks that divide the ending */
} mntb_workload;

/* How a table uses the memory that it is given, beyond what it cannot do without. */
typedef struct memory_parts {
    size_t cache;     /* of its smaller endings */
    size_t stores;    /* for what may spill */
    uint64_t spilled; /* the estimate of what then does */
} memory_parts;

/* With the winner to move. */
typedef struct mntb_longest_win {
    int32_t plies;                   /* -1 if that side never wins */
    mntb_piece pieces[MNTB_MAX_MEN]; /* as many as the ending has men */
} mntb_longest_win;

/* Takes the next bytes of a table, or the next record of a checkpoint. */
typedef struct mntb_sink {
    mntb_status (*put)(void *context, const void *bytes, size_t size, mntb_error *error);
    void *context;
} mntb_sink;

/* Replaces the contents of `record` by the next one, as it was put. Checksums have been tested. */
typedef struct mntb_record_source {
    mntb_status (*take)(void *context, mntb_buffer *record, mntb_error *error);
    void *context;
} mntb_record_source;

/* The endings are stored ones, and `error` is never NULL. Whatever takes long reports progress, and
 * fails with MNTB_INTERRUPTED within a fraction of a second of being told to stop. After any
 * failure but that of `save`, a solver can only be destroyed.
 *
 * Where a team divides an ending, every MPI rank makes the same calls and gets the same results,
 * and only the leader's sinks and sources are used. */
typedef struct mntb_solver {
    /* Every machine gets the same figures, so that machines can divide a batch without talking.
     * Memory is the peak, with the cache of smaller endings. If the ending is divided, time and
     * memory are those of the busiest part. */
    mntb_cost (*estimate)(const mntb_ending *ending, mntb_workload workload);
    /* The least memory that it can do with if it spills; NULL if it cannot spill. */
    uint64_t (*least_memory)(const mntb_ending *ending, mntb_workload workload);
    /* The most threads that are worth starting. */
    int (*most_threads)(const mntb_ending *ending);

    /* `options->threads` is from 1 to most_threads. Sets `state` to NULL on failure. */
    mntb_status (*create)(const mntb_ending *ending, bool table, const mntb_solve_options *options,
                          const mntb_team *team, void **state, mntb_error *error);
    void (*destroy)(void *state); /* accepts NULL */

    /* Works until it is done or is asked to pause, and may return sooner. It makes some progress
     * even if `pause` is set from the start. */
    mntb_status (*step)(void *state, bool *done, mntb_error *error);
    double (*fraction_done)(const void *state);

    /* Between steps: the whole state as a run of records, each of a few megabytes if it can be.
     * A new solver of the same build loads them, on any threads and with any kernel. It fails with
     * MNTB_CORRUPT_FILE if they make no sense. */
    mntb_status (*save)(void *state, mntb_sink records, mntb_error *error);
    mntb_status (*load)(void *state, mntb_record_source records, mntb_error *error);

    /* Once it is done. Writing gives the whole file in order, and is the last call but destroy. */
    mntb_longest_win (*longest)(const void *state, int colour);
    mntb_status (*write)(void *state, mntb_sink file, mntb_error *error);
} mntb_solver;

#endif
