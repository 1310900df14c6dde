/* The form in which the solver hands a slice to the writer. For one pair of kings the distance
 * is constant over rectangles of the rook's squares, so a slice is a small matrix together with
 * the file or rank at which each of its columns and rows starts. */
#ifndef MNTB_TABLE_CODEC_KRK_GRID_H
#define MNTB_TABLE_CODEC_KRK_GRID_H

#include "chess/board.h"

/* A slice on its way into a table: White's distances for every rook square, as a small matrix.
 * Illegal squares may hold anything. */
typedef struct mntb_grid {
    int columns, rows;
    int base;                                  /* a cell c is mate in base + c moves; 0 is a draw */
    const uint16_t *file_starts, *rank_starts; /* rising, from 0 */
    const uint16_t *cells;                     /* row by row */
} mntb_grid;

static inline int mntb_interval_of(const uint16_t *starts, int count, int coordinate)
{
    int interval = 0;
    for (int i = 1; i < count; i++)
        interval += starts[i] <= coordinate;
    return interval;
}

/* The cell that continues an edge, or else the slope, of the three before it. */
static inline int mntb_cell_trend(int left, int above, int corner)
{
    return left + (above - corner) * (left != above);
}

#endif
