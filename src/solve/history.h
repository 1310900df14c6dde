/* An open pair's won sets so far, from which its distances are read when it is finished. */
#ifndef MNTB_SOLVE_HISTORY_H
#define MNTB_SOLVE_HISTORY_H

#include "base/buffer.h"
#include "board/krk.h"
#include "solve/rows.h"
#include "table/grid.h"

/* The stages follow. */
typedef struct history {
    uint32_t bytes, stages;
} history;

/* Appends to `list` a copy of `past`, which may be NULL, with one more stage. */
bool history_extend(mntb_buffer *list, const set_shape *shape, const history *past, int moves,
                    const rook_rows *won);

typedef struct grid_builder grid_builder;

grid_builder *grid_builder_create(const set_shape *shape);
void grid_builder_destroy(grid_builder *builder);

/* Squares that no stage holds take `last_moves`, or are draws if that is 0. The grid lasts until
 * the next call; NULL means that memory ran out. */
const mntb_grid *history_to_grid(grid_builder *builder, const history *past, int last_moves);

#endif
