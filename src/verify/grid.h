/* The grid that several layers make when they are laid on each other. */
#ifndef MNTB_VERIFY_GRID_H
#define MNTB_VERIFY_GRID_H

#include "layer.h"

enum {
    MOST_LAYERS = KING_STEPS + 1
};

/* An array of its cells has whole vectors in both directions, filled out with the last band. */
typedef struct grid {
    mntb_board board;
    int bands[2];
    int16_t *starts[2];  /* the first line of each band, and then the board's side */
    int16_t *band_of[2]; /* for each of those lines */
    uint64_t *cuts;      /* as a layer's; all clear between grids */
} grid;

/* Free it even after a failure. */
bool verify_grid_start(grid *self, mntb_board board);
void verify_grid_free(grid *self);

/* A grid is made by any of the first two, and then the third. */
static inline void cut_at_layer(grid *self, const layer *slice)
{
    uint64_t *restrict cuts = self->cuts;
    for (int word = 0, words = cut_words(self->board); word < words; word++)
        cuts[word] |= slice->cuts[word];
}

void verify_cut_around(grid *self, mntb_square square, int reach);
void verify_finish_grid(grid *self);

/* Of a square that the grid was cut around. */
static inline int grid_cell(const grid *self, mntb_square square)
{
    return self->band_of[RANKS][square.rank] * padded(self->bands[FILES]) +
           self->band_of[FILES][square.file];
}

/* Gives each cell the greatest worth that the layers have there. The grid has all their cuts. */
void verify_overlay(const grid *self, const layer *const *layers, int count, uint16_t *cells);

#endif
