/* What a board will cost, estimated from its sides alone (docs/batches.md says how well). */
#ifndef MNTB_SOLVE_KRK_COST_H
#define MNTB_SOLVE_KRK_COST_H

#include "solve/krk/set.h"
#include "solve/solver.h"

mntb_cost krk_estimate(const mntb_ending *ending, mntb_workload workload);
int krk_most_threads(const mntb_ending *ending);

/* The size of the slabs that hold frontiers. */
size_t krk_slab_bytes(const set_shape *shape);

#endif
