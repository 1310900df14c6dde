/* What a board will cost, estimated from its sides alone (docs/batches.md says how well). */
#ifndef MNTB_RETROGRADE_KRK_COST_H
#define MNTB_RETROGRADE_KRK_COST_H

#include "retrograde/solver.h"

mntb_cost krk_estimate(const mntb_ending *ending, mntb_workload workload);
int krk_most_threads(const mntb_ending *ending);

/* The former interface. */
typedef mntb_cost solve_cost;
solve_cost solve_estimate(mntb_board board, bool table, int threads);
solve_cost solve_estimate_share(mntb_board board, bool table, int threads, int parts);

#endif
