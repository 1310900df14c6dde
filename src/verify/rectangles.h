/* The test of one slice of KRvK. It and the slices one move away cut the board into a grid, in any
 * cell of which all the rook's squares have the same value and the same successors' values. So the
 * grid is examined as a small board of its own. */
#ifndef MNTB_VERIFY_RECTANGLES_H
#define MNTB_VERIFY_RECTANGLES_H

#include "grid.h"

typedef struct rectangle {
    int file, rank, files, ranks;
} rectangle;

/* The slices that one slice's test needs. */
typedef struct neighbours {
    const layer *own, *after_rook_move, *after_king_move[KING_STEPS];
    mntb_square targets[KING_STEPS];
    int king_moves;
} neighbours;

typedef struct slice_tester {
    examiner *worker;
    grid grid;
    int32_t *stored, *best, *arrivals, *clear, *reach; /* for each cell of the grid */
} slice_tester;

/* Whether a position with Black's king at home speaks for its images. */
static inline bool uses_symmetry(const examiner *worker)
{
    return !worker->options->sample && !worker->options->every_square;
}

/* Start from zeros, and free it even after a failure. */
bool verify_tester_start(slice_tester *self, examiner *worker);
void verify_tester_free(slice_tester *self);

/* Notes its faults, and counts its positions. */
void verify_test_slice(slice_tester *self, const placement *men, const neighbours *near);

#endif
