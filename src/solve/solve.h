/* Solving an ending in one call. It may be given either way round, and must have passed
 * mntb_check_ending. `options` may be NULL if it leads to no smaller ending, and so may `error`. */
#ifndef MNTB_SOLVE_SOLVE_H
#define MNTB_SOLVE_SOLVE_H

#include "solve/solver.h"

const mntb_solver *mntb_solver_for(const mntb_ending *ending);

/* The threads that the ending would really use, if offered `threads` (0: all). */
int mntb_solve_threads(const mntb_ending *ending, int threads);

/* Of this ending alone, given its smaller ones. */
mntb_cost mntb_estimate(const mntb_ending *ending, mntb_workload workload);

/* The memory that it needs if it has a folder to spill to. */
uint64_t mntb_least_memory(const mntb_ending *ending, mntb_workload workload);

memory_parts mntb_divide_memory(const mntb_ending *ending, mntb_workload workload, uint64_t memory);

/* The size that the cache of its smaller endings should have. The estimate counts it. */
size_t mntb_smaller_cache(const mntb_ending *ending);

/* Appends the bytes of the ending's table file to `table`. */
mntb_status mntb_solve_table(const mntb_ending *ending, const mntb_solve_options *options,
                             mntb_buffer *table, mntb_error *error);

/* The longest wins by the winner's colour, in the ending as it was given. */
mntb_status mntb_solve_longest(const mntb_ending *ending, const mntb_solve_options *options,
                               mntb_longest_win wins[2], mntb_error *error);

/* Turns the longest wins of the ending's table into those of the ending as it is given. */
void mntb_orient_wins(const mntb_ending *ending, mntb_longest_win wins[2]);

/* The position of a win by `colour`, which has one. */
mntb_position mntb_win_position(const mntb_ending *ending, const mntb_longest_win *win, int colour);

#endif
