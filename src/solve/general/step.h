/* One step on one slab: finding its positions that have the present value (sets.h). */
#ifndef MNTB_SOLVE_GENERAL_STEP_H
#define MNTB_SOLVE_GENERAL_STEP_H

#include "solve/general/sets.h"

void step_slab(placement_sets *sets, general_worker *worker, size_t slab);

/* The next value at which a step could find anything, or INT32_MAX. */
int32_t step_next_value(const placement_sets *sets);

#endif
