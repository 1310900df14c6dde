/* Slices of KRvK as rectangles, and the grid that several of them make when laid on each other. */
#ifndef MNTB_VERIFY_GRID_H
#define MNTB_VERIFY_GRID_H

#include "examiner.h"

enum {
    FILES,
    RANKS
};

/* The grid's rows are filled out with empty columns to a multiple of this, to be whole vectors.
 * Their cells may hold anything. */
enum {
    LANES = 8
};

static inline int padded(int columns)
{
    return (columns + LANES - 1) / LANES * LANES;
}

typedef struct layer {
    mntb_square kings[KINGS];
    int bands[2];             /* columns and rows */
    const int32_t *starts[2]; /* the first line of each band, and then the board's side */
    const int32_t *plies;     /* by rows */
    const int32_t *scores;    /* of a move to each of those */
    uint64_t *cuts; /* as the grid's. It starts the memory of all the arrays; NULL at first */
    size_t capacity;
} layer;

/* One direction of the grid. A band is the lines between two cuts. */
typedef struct grid_axis {
    int lines, bands;
    int first_word;   /* of its cuts */
    int32_t *starts;  /* as a layer's */
    int32_t *band_of; /* for each of those lines */
} grid_axis;

typedef struct grid {
    grid_axis axes[2];
    mntb_rectangles read; /* with room for any slice */
    uint64_t *cuts;       /* a bit for each line that starts a band; all clear between grids */
    int words;
} grid;

/* Free it even after a failure. */
bool verify_grid_start(grid *self, mntb_board board);
void verify_grid_free(grid *self);

/* Reads the slice for the kings and the side to move of `men`, unless the layer has it. To test
 * every square, it makes each a rectangle. False on failure. */
bool verify_read_layer(grid *self, examiner *worker, const placement *men, layer *slice);

/* A grid is made by any of the first two, and then the third, which gives its padded shape. */
void verify_cut_at_layer(grid *self, const layer *slice);
void verify_cut_around(grid *self, mntb_square square);
mntb_board verify_finish_grid(grid *self);

/* Of a square that the grid was cut around. */
static inline int grid_cell(const grid *self, mntb_square square)
{
    return self->axes[RANKS].band_of[square.rank] * padded(self->axes[FILES].bands) +
           self->axes[FILES].band_of[square.file];
}

/* Raises each cell of the grid to the number that `numbers`, one of the layer's arrays, has there.
 */
void verify_overlay(grid *self, const layer *slice, const int32_t *numbers, int32_t *cells);

#endif
