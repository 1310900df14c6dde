/* Tries one man's moves from all its squares at once.
 *
 * The arrays have a run of cells for each square of that man, in which only the other men differ. A
 * move leads from a cell to the same place in another square's run, so the inner loops vectorise.
 */
#ifndef MNTB_VERIFY_SWEEP_H
#define MNTB_VERIFY_SWEEP_H

#include "geometry.h"
#include "score.h"

#include <mntb/variant.h>

enum {
    CROWDED = 0,
    CLEAR = -1
};

typedef struct sweep {
    mntb_board board;
    size_t run;
    const int32_t *arrivals; /* the score of a move that ends in the cell */
    const int32_t *clear;    /* CROWDED where two men share a square, and otherwise CLEAR */
    int32_t *best;           /* the score of the best move found so far */
    int32_t *reach;          /* scratch */
} sweep;

/* A leap or a ride, which may capture. */
void verify_try_step(const sweep *self, mntb_step step);

/* A pawn's step from one rank, to cells that are all `target`: CLEAR, or CROWDED to capture. */
void verify_try_pawn_step(const sweep *self, int rank, mntb_step step, int32_t target);

static inline void keep_better(int32_t *restrict best, const int32_t *restrict scores, size_t count)
{
    for (size_t i = 0; i < count; i++)
        best[i] = greater(best[i], scores[i]);
}

/* The two arrays may be one. */
void verify_score(const int32_t *values, int32_t *scores, size_t count);

/* Once all moves have been tried, turns the first `count` best scores into values. */
void verify_conclude(const sweep *self, size_t count, bool dtz);

#endif
