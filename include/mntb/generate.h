/* libmntb-generate: makes the tables that libmntb reads. It needs libmntb and OpenMP.
 *
 * A table rests on those of the smaller endings that captures and promotions lead to, and these
 * calls make them too. A table that does not fit in the memory spills to the folder, or if even
 * that is not enough fails at once with MNTB_OUT_OF_MEMORY. One table's failure stops only those
 * that rest on it, and the first failure is returned.
 *
 * Any number of threads may call at once, and others may go on probing. The rules of mntb.h on
 * ownership and failure hold, but that OpenMP ends the process if it cannot start its threads. */
#ifndef MNTB_GENERATE_H
#define MNTB_GENERATE_H

#include <mntb/mntb.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The kinds of table. Where the distances to mate say it all, as in KRvK or with no move-count
 * rule, there is no DTZ table, and the DTM table serves for both. */
typedef enum mntb_metric {
    MNTB_ALL_METRICS = 0, /* all that the rule needs */
    MNTB_DTM = 1,         /* distance to mate, with no rule */
    MNTB_DTZ = 2          /* the result under the rule, and the distance to a zeroing move */
} mntb_metric;

/* Start from all zeros, or pass NULL, for the defaults. */
typedef struct mntb_generate_options {
    const char *folder; /* to write to, created if need be. NULL: the tables stay in memory */
    int32_t threads;    /* 0: one for each processor */
    int32_t force;      /* makes the files that are asked for again, even if they are sound */
    uint64_t memory;    /* bytes to stay within. 0: most of the machine's or its control group's */
    /* Called several times a second, on any of the threads. If it stops the work, the status is
     * MNTB_INTERRUPTED. Finished tables are kept, and in a folder so is a long table's work. */
    mntb_progress progress;
    int32_t metric; /* an mntb_metric */
    mntb_rule rule; /* of DTZ tables */

    /* These two are only for solving on demand. A table is small if it costs no more than KRvK on a
     * board of `max_squares`: 0 stands for 1,600, and a negative number lets nothing be solved. */
    int32_t max_squares;
    /* For the `mntb generate` command that a message suggests, such as "--fairy A=BN --dir t".
     * NULL: the variant's name, if it has one. The library adds the --rule. */
    const char *command_options;
    uint64_t reserved[5];
} mntb_generate_options;

/* Makes one ending's tables, of the metric and rule in the options.
 *
 * With a folder, sound files in it are kept and damaged ones replaced. A file that holds another
 * table, or a newer format, is never replaced: the call fails with MNTB_WRITE_FAILED. `tablebase`
 * may be NULL, and otherwise the files are added to it. Without a folder, the tables that
 * `tablebase` lacks are solved and added to it. */
MNTB_API mntb_status mntb_generate(mntb_tablebase *tablebase, const mntb_table_id *table,
                                   const mntb_generate_options *options, mntb_error *error);

/* The same for every ending of three to `men` men that the board has room for. `variant` may be
 * NULL. */
MNTB_API mntb_status mntb_generate_all(mntb_tablebase *tablebase, const mntb_variant *variant,
                                       mntb_board board, int men,
                                       const mntb_generate_options *options, mntb_error *error);

/* Finds the longest mate of the side that the material names first, with that side to move, and a
 * position that attains it. If it never wins, `plies` is -1 and `position` is left as it was.
 * Nothing is written. Tables that the folder has are read, and the rest is solved in memory. */
MNTB_API mntb_status mntb_find_longest(const mntb_table_id *table,
                                       const mntb_generate_options *options, int32_t *plies,
                                       mntb_position *position, mntb_error *error);

/* As mntb_generate without a folder, but only for tables that are small: a few seconds' work. It
 * looks in the tablebase's folders again first. Each metric is solved whole or not at all; if one
 * is too large, or would pass a `memory` that is set, the other is still solved, and the call fails
 * with MNTB_MISSING_TABLE and names the command that makes the rest.
 *
 * This is how the programs answer a query: they ask the tablebase, call this if the answer lacks
 * something, and ask again. */
MNTB_API mntb_status mntb_solve_on_demand(mntb_tablebase *tablebase, const mntb_table_id *table,
                                          const mntb_generate_options *options, mntb_error *error);

/* The same for the ending of a position, under the position's rule and not the options'. */
MNTB_API mntb_status mntb_solve_on_demand_for(mntb_tablebase *tablebase,
                                              const mntb_position *position,
                                              const mntb_generate_options *options,
                                              mntb_error *error);

#ifdef __cplusplus
}
#endif

#endif
