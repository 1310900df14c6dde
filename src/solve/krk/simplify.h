/* Makes a pair's grid of distances as small as it can be. The grid is first painted on a *canvas*
 * that is cut wherever any stage changes. Joining lines changes no legal square's distance. */
#ifndef MNTB_SOLVE_KRK_SIMPLIFY_H
#define MNTB_SOLVE_KRK_SIMPLIFY_H

#include "solve/krk/kernel.h"
#include "table/codec/krk/grid.h"

/* A grid whose cuts are known, and whose cells a kernel is to paint. */
struct grid_canvas {
    int columns, rows, base, last_moves;
    size_t stride; /* whole vectors */
    uint16_t *file_starts, *rank_starts;
    void *sums;      /* a vector for each rank, all zeros between grids */
    uint16_t *cells; /* rows of `stride` */
};

/* A canvas has room for whole vectors of cells in both directions. */
static inline size_t canvas_padded(int lines)
{
    size_t in_vector = VECTOR_BYTES / sizeof(uint16_t);
    return ((size_t)lines + in_vector - 1) / in_vector * in_vector;
}

/* The canvas's distances as a grid whose neighbouring rows and columns all differ. Illegal squares
 * take whatever values join the most lines. This uses the canvas up, and leaves the grid's cells
 * in `room`, which is as large as the canvas's. */
mntb_grid canvas_simplify(const grid_canvas *canvas, mntb_board board, king_pair kings,
                          uint16_t *room);

#endif
