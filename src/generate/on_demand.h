/* Tables for the front ends: from a file if there is one, and otherwise solved in memory. */
#ifndef MNTB_GENERATE_ON_DEMAND_H
#define MNTB_GENERATE_ON_DEMAND_H

#include "retrograde/krk/solve.h"

/* The largest board that a query solves unasked. */
enum {
    SUPPLY_MAX_SQUARES = 1600
};

/* Makes sure that the tablebase answers on `board`. A missing table of up to `max_squares` is
 * solved; for a larger one the error names the command that makes it. A damaged table is an
 * error. Threads may call this at once. `options` may be NULL. */
mntb_status supply_table(mntb_tablebase *tablebase, mntb_board board, int32_t max_squares,
                         const solve_options *options, mntb_error *error);

#endif
