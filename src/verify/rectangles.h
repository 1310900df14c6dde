/* The rules of KRvK, applied to whole slices. The slices one move away cut the board into a grid,
 * in any cell of which all the rook's squares have the same successors' values. So the grid is
 * examined as a small board of its own. */
#ifndef MNTB_VERIFY_RECTANGLES_H
#define MNTB_VERIFY_RECTANGLES_H

#include "examiner.h"
#include "grid.h"

/* A pair of kings, and the slices that the moves of one of them lead to. */
typedef struct king_moves {
    mntb_square white, black;
    int count;
    const layer *layers[MOST_LAYERS];
} king_moves;

typedef struct slice_tester {
    examiner *worker;
    grid grid;
    mntb_rectangles read;                /* with room for any slice */
    uint16_t *best, *stored;             /* for each cell of the grid */
    uint16_t *by_rook;                   /* twice that */
    uint64_t squares[2][UINT16_MAX + 1]; /* counted so far, by side to move and worth */
} slice_tester;

/* Whether a position with Black's king at home speaks for its images. */
static inline bool uses_symmetry(const examiner *worker)
{
    return !worker->options->sample && !worker->options->every_square;
}

/* Start from zeros, and free it even after a failure. */
bool verify_tester_start(slice_tester *self, examiner *worker);
void verify_tester_free(slice_tester *self);

/* Calls that return bool are false once the worker has an error. */

/* Asks the library for a slice, which is left in `read`. To test every square, it makes each a
 * rectangle. */
bool verify_read_slice(slice_tester *self, mntb_square white, mntb_square black, int side_to_move);

/* Works out the slice with Black to move. Both kings' lines are bands of their own in it. */
bool verify_derive_black(slice_tester *self, const king_moves *moves, layer *derived);

/* These note the faults in what the library gives. `derived` is the pair's, with Black to move. */
bool verify_test_black(slice_tester *self, const layer *derived);
bool verify_test_white(slice_tester *self, king_moves *moves, const layer *derived,
                       const layer *stored);

/* `keeping_black` is the group of the symmetries that leave his king in place. */
void verify_count_layer(slice_tester *self, const layer *slice, int side_to_move,
                        unsigned keeping_black);

/* Adds what has been counted to the worker's census. */
void verify_finish_counting(const slice_tester *self);

/* The men of a slice, with the rook on the first square of a rectangle. */
static inline placement place_in(const examiner *worker, const layer *slice, int side_to_move,
                                 rectangle area)
{
    placement men = worker->men;
    men.side_to_move = side_to_move;
    men.men[MNTB_WHITE].square = slice->kings[MNTB_WHITE];
    men.men[MNTB_BLACK].square = slice->kings[MNTB_BLACK];
    men.men[KINGS].square = square_at(area.file, area.rank);
    return men;
}

#endif
