/* A solved board's statistics, from the counts that each level gave. */
#ifndef MNTB_SOLVE_KRK_CENSUS_H
#define MNTB_SOLVE_KRK_CENSUS_H

#include "solve/krk/state.h"

/* `levels` holds level_counts. The result is one allocation, which the caller frees, or NULL. */
mntb_statistics *census_take(mntb_board board, const mntb_buffer *levels, longest_mate longest);

#endif
