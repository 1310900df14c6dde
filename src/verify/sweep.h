/* Tries one man's moves from all his squares at once.
 *
 * A plane has a row for each square of that man. A move leads from a cell to the same cell of
 * another row, so the inner loops vectorise. */
#ifndef MNTB_VERIFY_SWEEP_H
#define MNTB_VERIFY_SWEEP_H

#include "geometry.h"
#include "score.h"

#include <mntb/variant.h>

enum {
    BLOCKED = 0,
    CLEAR = UINT16_MAX
};

/* The arrays are planes. */
typedef struct sweep {
    mntb_board board;
    score *arrivals; /* the score of a move that ends in the cell */
    score *clear;    /* BLOCKED where the man shares his square, and otherwise CLEAR */
    score *best;     /* the score of the best move found so far */
    score *reach;    /* scratch */
} sweep;

/* A leap or a ride, which may capture. */
void verify_try_step(const sweep *self, mntb_step step);

/* Black's king moves within a row. `arrivals` must have a line of the board and a cell more of
 * NO_MOVE at each end. `inside` is a row and a cell: CLEAR, but BLOCKED at the start of each line.
 */
void verify_try_black_king(mntb_board board, const score *arrivals, const score *inside,
                           score *best);

#endif
