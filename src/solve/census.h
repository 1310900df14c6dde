/* A solved board's statistics, from the counts that each level gave. */
#ifndef MNTB_SOLVE_CENSUS_H
#define MNTB_SOLVE_CENSUS_H

#include "solve/plane.h"
#include "solve/solve.h"

/* `levels` holds level_counts. The result is one allocation, which the caller frees, or NULL. */
mntb_statistics *census_take(mntb_board board, const mntb_buffer *levels, solve_longest longest);

#endif
