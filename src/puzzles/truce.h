/* A truce of size k is k queens and k knights of which none attacks another. */
#ifndef MNTB_PUZZLES_TRUCE_H
#define MNTB_PUZZLES_TRUCE_H

#include "base/progress.h"
#include "chess/board.h"

enum {
    TRUCE_MAX_SIZE = 1024,        /* no supported board has a longer short side */
    TRUCE_MAX_SEARCHED_SIDE = 32, /* for truce_search */
};

typedef struct truce {
    int size;
    mntb_square queens[TRUCE_MAX_SIZE], knights[TRUCE_MAX_SIZE];
} truce;

/* Finds the largest truce that it can before the progress stops it. No truce is larger than
 * `bound`, so one of that size is proved the largest. */
mntb_status truce_maximise(mntb_board board, mntb_progress progress, truce *best, int *bound,
                           mntb_error *error);

/* Its two methods. Each looks for a truce of the given size, which must pass the counting bound,
 * and leaves `found` alone unless there is one. */

/* One quick attempt, different each time; a failure proves nothing. */
mntb_status truce_guess(mntb_board board, int size, uint64_t *random, truce *found,
                        mntb_error *error);

/* Exhaustive, unless it returns MNTB_INTERRUPTED. */
mntb_status truce_search(mntb_board board, int size, mntb_progress progress, truce *found,
                         mntb_error *error);

#endif
