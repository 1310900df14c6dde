/* Queens of which none attacks another, one on each line of a board's shorter side. */
#ifndef MNTB_PUZZLES_QUEENS_H
#define MNTB_PUZZLES_QUEENS_H

#include "base/progress.h"
#include "chess/board.h"

enum {
    QUEENS_MAX_SIDE = 1000000,
    QUEENS_MAX_COUNTED_SIDE = 27 /* the counts of larger boards overflow */
};

/* Only 2x2 and 3x3 have no placement. */
bool queens_fit(mntb_board board);

typedef struct queen_square {
    int32_t file, rank;
} queen_square;

/* The square of queen number `queen`, from 0, on a board where they fit. */
queen_square queens_place(mntb_board board, int32_t queen);

typedef struct queens_tally {
    uint64_t all, distinct;
} queens_tally;

/* `threads` may be 0, for all. MNTB_INTERRUPTED means that the progress stopped it. */
mntb_status queens_count(mntb_board board, int threads, mntb_progress progress, queens_tally *tally,
                         mntb_error *error);

#endif
