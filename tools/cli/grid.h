/* Boards laid out with m down the side and n along the top. */
#ifndef MNTB_CLI_GRID_H
#define MNTB_CLI_GRID_H

#include "cli/options.h"

typedef struct cli_axis {
    int count;
    int32_t *sides; /* those that occur, in rising order */
} cli_axis;

typedef struct cli_grid {
    cli_axis rows, columns;
    int32_t *items; /* row by row: a board's place in the list, or -1 */
} cli_grid;

/* With `mirror`, m x n stands for n x m too where the axes have room for it. A board of 0 files
 * is left out. False if memory ran out. Free the grid either way. */
bool cli_grid_lay_out(cli_grid *grid, const mntb_board *boards, size_t count, bool mirror);
void cli_grid_free(cli_grid *grid);

static inline int32_t cli_grid_item(const cli_grid *grid, int row, int column)
{
    return grid->items[(size_t)row * (size_t)grid->columns.count + (size_t)column];
}

typedef struct cli_cell {
    char text[48];
} cli_cell;

typedef cli_cell (*cli_cell_writer)(const void *context, size_t item);

/* As text, Markdown or LaTeX. The grid is not empty. */
void cli_grid_print(const cli_grid *grid, cli_format format, cli_cell_writer write,
                    const void *context);

#endif
