/* What a board will cost, estimated from its sides alone (docs/batches.md says how well). */
#ifndef MNTB_RETROGRADE_KRK_COST_H
#define MNTB_RETROGRADE_KRK_COST_H

#include "chess/board.h"

typedef struct solve_cost {
    double seconds; /* of processor time, summed over the threads */
    uint64_t memory, disk;
} solve_cost;

/* With `table` false, the cost of finding only the longest mate. `threads` is at least 1.
 * Every machine gets the same figures, so machines can divide a batch without talking. */
solve_cost solve_estimate(mntb_board board, bool table, int threads);

/* The same for the busiest of `parts` ranks that divide the board. The disk is the whole table. */
solve_cost solve_estimate_share(mntb_board board, bool table, int threads, int parts);

#endif
