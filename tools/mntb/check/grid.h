/* One part's cases, laid out with m down the side and n along the top. */
#ifndef MNTB_CHECK_GRID_H
#define MNTB_CHECK_GRID_H

#include "claims/run.h"

typedef struct check_axis {
    int count;
    int32_t *sides; /* those that occur, in rising order */
} check_axis;

typedef struct check_grid {
    const claim *claim;
    const claim_part *part;
    check_axis rows, columns;
    const claim_case **cells; /* row by row; NULL where no board was tested */
} check_grid;

static inline const claim_case *check_cell(const check_grid *grid, int row, int column)
{
    return grid->cells[(size_t)row * (size_t)grid->columns.count + (size_t)column];
}

void check_print_heat_map(const check_grid *grid);

#endif
