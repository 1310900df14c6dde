/* Tables on demand: from a file if there is one, and otherwise solved in memory.
 *
 * A solved table goes into the caller's tablebase, which keeps it until it is closed. So a front
 * end asks its question, and on MNTB_MISSING_TABLE calls one of these and asks again. */
#ifndef MNTB_GENERATE_ON_DEMAND_H
#define MNTB_GENERATE_ON_DEMAND_H

#include "chess/ending.h"
#include "retrograde/krk/solve.h"

/* The one limit on what is solved unasked: KRvK on boards of so many squares, and any other table
 * that is estimated to cost no more than those. */
enum {
    ON_DEMAND_SQUARES = 1600
};

/* All zeros, or NULL, asks for the defaults. */
typedef struct on_demand_options {
    int32_t max_squares;    /* 0: ON_DEMAND_SQUARES */
    int threads;            /* 0: one for each processor */
    mntb_progress progress; /* over all the tables of a call; its stage is a table's name */
    const char *rules; /* for messages, the options that chose the variant: "--variant grand" */
} on_demand_options;

/* Makes sure that the tablebase answers the ending, and all that it leads to. If a missing table is
 * past the limit, nothing is solved, and MNTB_MISSING_TABLE names the command that makes it. A
 * damaged table is an error. Threads may call this at once. */
mntb_status on_demand_solve(mntb_tablebase *tablebase, const mntb_ending *ending,
                            const on_demand_options *options, mntb_error *error);

/* The same for the ending of a legal position. */
mntb_status on_demand_solve_for(mntb_tablebase *tablebase, const mntb_position *position,
                                const on_demand_options *options, mntb_error *error);

/* The same for KRvK alone, until its callers have moved. */
enum {
    SUPPLY_MAX_SQUARES = ON_DEMAND_SQUARES
};
mntb_status supply_table(mntb_tablebase *tablebase, mntb_board board, int32_t max_squares,
                         const solve_options *options, mntb_error *error);

#endif
