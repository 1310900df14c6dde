/* libmntb-generate: makes the tables that libmntb reads. It needs libmntb and OpenMP.
 *
 * A table rests on those of the smaller endings that captures and promotions lead to, and these
 * calls make them too. A table that is estimated not to fit in the memory fails at once with
 * MNTB_OUT_OF_MEMORY. One table's failure stops only those that rest on it, and the first failure
 * is returned.
 *
 * Any number of threads may call at once, and others may go on probing. The rules of mntb.h on
 * ownership and failure hold, but that OpenMP ends the process if it cannot start its threads. */
#ifndef MNTB_GENERATE_H
#define MNTB_GENERATE_H

#include <mntb/mntb.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from all zeros, or pass NULL, for the defaults. */
typedef struct mntb_generate_options {
    const char *folder; /* to write to, created if need be. NULL: the tables stay in memory */
    int32_t threads;    /* 0: one for each processor */
    int32_t force;      /* makes the files that are asked for again, even if they are sound */
    uint64_t memory;    /* bytes to stay within. 0: the machine's, or its control group's */
    /* Called several times a second, on any of the threads. If it stops the work, the status is
     * MNTB_INTERRUPTED. Finished tables are kept, and in a folder so is a long table's work. */
    mntb_progress progress;
    uint64_t reserved[8];
} mntb_generate_options;

/* Makes one ending's table.
 *
 * With a folder, sound files in it are kept and damaged ones replaced. `tablebase` may be NULL, and
 * otherwise the files are added to it. Without a folder, the tables that `tablebase` lacks are
 * solved and added to it. For any ending but KRvK, call mntb_set_max_men on it first. */
MNTB_API mntb_status mntb_generate(mntb_tablebase *tablebase, const mntb_table_id *table,
                                   const mntb_generate_options *options, mntb_error *error);

/* The same for every ending of three to `men` men that the board has room for. `variant` may be
 * NULL. */
MNTB_API mntb_status mntb_generate_all(mntb_tablebase *tablebase, const mntb_variant *variant,
                                       mntb_board board, int men,
                                       const mntb_generate_options *options, mntb_error *error);

/* Finds the longest win of the side that the material names first, with that side to move, and a
 * position that attains it. If it never wins, `plies` is -1 and `position` is left as it was.
 * Nothing is written. Tables that the folder has are read, and the rest is solved in memory. */
MNTB_API mntb_status mntb_find_longest(const mntb_table_id *table,
                                       const mntb_generate_options *options, int32_t *plies,
                                       mntb_position *position, mntb_error *error);

/* As mntb_generate without a folder, but only if that takes a few seconds at most: otherwise it
 * fails with MNTB_MISSING_TABLE, and names the command that makes the table. This is what the
 * program's queries do. Of the options it reads the threads and the progress. */
MNTB_API mntb_status mntb_solve_on_demand(mntb_tablebase *tablebase, const mntb_table_id *table,
                                          const mntb_generate_options *options, mntb_error *error);

/* The same for the ending of a position. */
MNTB_API mntb_status mntb_solve_on_demand_for(mntb_tablebase *tablebase,
                                              const mntb_position *position,
                                              const mntb_generate_options *options,
                                              mntb_error *error);

#ifdef __cplusplus
}
#endif

#endif
