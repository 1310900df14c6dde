/* A placement of size k is k queens and k knights of which none attacks another. */
#ifndef MNTB_PUZZLES_QUEENS_KNIGHTS_H
#define MNTB_PUZZLES_QUEENS_KNIGHTS_H

#include "base/progress.h"
#include "chess/board.h"

enum {
    QUEENS_KNIGHTS_MAX_SIZE = 1024,        /* no supported board has a longer short side */
    QUEENS_KNIGHTS_MAX_SEARCHED_SIDE = 32, /* for queens_knights_search */
};

typedef struct queens_knights {
    int size;
    mntb_square queens[QUEENS_KNIGHTS_MAX_SIZE], knights[QUEENS_KNIGHTS_MAX_SIZE];
} queens_knights;

/* Finds the largest placement that it can before the progress stops it. No placement is larger than
 * `bound`, so one of that size is proved the largest. */
mntb_status queens_knights_maximise(mntb_board board, mntb_progress progress, queens_knights *best,
                                    int *bound, mntb_error *error);

/* Its two methods. Each looks for a placement of the given size, which must pass the counting
 * bound, and leaves `found` alone unless there is one. */

/* One quick attempt, different each time; a failure proves nothing. */
mntb_status queens_knights_guess(mntb_board board, int size, uint64_t *random,
                                 queens_knights *found, mntb_error *error);

/* Exhaustive, unless it returns MNTB_INTERRUPTED. */
mntb_status queens_knights_search(mntb_board board, int size, mntb_progress progress,
                                  queens_knights *found, mntb_error *error);

#endif
