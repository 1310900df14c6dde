/* What an ending will cost, from its material and board alone. */
#ifndef MNTB_SOLVE_GENERAL_COST_H
#define MNTB_SOLVE_GENERAL_COST_H

#include "solve/solver.h"

mntb_cost general_estimate(const mntb_ending *ending, mntb_workload workload);

/* The size that the cache of its smaller endings should have. The estimate counts it. */
uint64_t general_smaller_cache(const mntb_ending *ending);

uint64_t general_least_memory(const mntb_ending *ending, mntb_workload workload);

memory_parts general_divide_memory(const mntb_ending *ending, mntb_workload workload,
                                   uint64_t memory);

int general_most_threads(const mntb_ending *ending);

#endif
