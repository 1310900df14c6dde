#include "table/grid.h"

#include "table/block.h"

#include <string.h>

/* An illegal cell. It is the largest value, so the smaller of two cells that agree serves both. */
enum {
    ANY = UINT16_MAX
};

/* One direction of a grid. */
typedef struct axis {
    const uint16_t *starts;
    int count, length;
    int white, black;         /* the kings' lines */
    int white_run, black_run; /* the intervals that hold them */
    size_t stride;
} axis;

static int end_of(const axis *a, int run)
{
    return run + 1 < a->count ? a->starts[run + 1] : a->length;
}

static bool is_one_line(const axis *a, int run)
{
    return end_of(a, run) - a->starts[run] == 1;
}

static axis axis_of(const uint16_t *starts, int count, int length, int white, int black, int stride)
{
    return (axis){starts,
                  count,
                  length,
                  white,
                  black,
                  mntb_interval_of(starts, count, white),
                  mntb_interval_of(starts, count, black),
                  (size_t)stride};
}

/* Frees the cells on one of the lines of Black's king, as far as White's. */
static void free_checks(uint16_t *cells, const axis *across, const axis *along)
{
    if (!is_one_line(across, across->black_run))
        return;
    int first = 0, last = along->count - 1;
    if (across->white == across->black && along->white < along->black)
        first = along->white_run + (along->starts[along->white_run] < along->white);
    else if (across->white == across->black)
        last = along->white_run - (end_of(along, along->white_run) > along->white + 1);
    for (int run = first; run <= last; run++)
        cells[(size_t)across->black_run * across->stride + (size_t)run * along->stride] = ANY;
}

static bool agree(const uint16_t *a, const uint16_t *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (a[i] != b[i] && a[i] != ANY && b[i] != ANY)
            return false;
    return true;
}

/* Joins each row of `cells` to the one before where they agree, and writes the rows that are left
 * as the columns of `turned`. Returns their number. */
static int join_and_turn(uint16_t *cells, int rows, size_t length, const uint16_t *starts,
                         uint16_t *kept_starts, uint16_t *turned)
{
    size_t kept = 1;
    uint16_t *last = cells;
    kept_starts[0] = 0;
    turned[0] = 0; /* until it is overwritten, `turned` lists the rows that are kept */
    for (int row = 1; row < rows; row++) {
        uint16_t *next = cells + (size_t)row * length;
        if (agree(last, next, length)) {
            for (size_t i = 0; i < length; i++)
                last[i] = next[i] < last[i] ? next[i] : last[i];
            continue;
        }
        last = next;
        turned[kept] = (uint16_t)row;
        kept_starts[kept++] = starts[row];
    }
    for (size_t row = 0; row < kept; row++) {
        const uint16_t *source = cells + turned[row] * length;
        for (size_t i = 0; i < length; i++)
            turned[i * kept + row] = source[i];
    }
    return (int)kept;
}

static void fill_free_cells(uint16_t *cells, int columns, int rows)
{
    for (int i = 0; i < columns * rows; i++) {
        if (cells[i] != ANY)
            continue;
        bool has_left = i % columns, has_above = i >= columns;
        int trend = mntb_cell_trend(has_left ? cells[i - 1] : 0, has_above ? cells[i - columns] : 0,
                                    has_left && has_above ? cells[i - columns - 1] : 0);
        cells[i] = (uint16_t)(trend < 1 || trend >= ANY ? 1 : trend);
    }
}

mntb_grid mntb_grid_simplify(const mntb_grid *grid, mntb_board board, mntb_square white_king,
                             mntb_square black_king, uint16_t *room)
{
    size_t size = (size_t)grid->columns * (size_t)grid->rows;
    uint16_t *cells = memcpy(room, grid->cells, size * sizeof *room), *turned = cells + size;
    uint16_t *file_starts = turned + size, *rank_starts = file_starts + grid->columns;

    axis files =
        axis_of(grid->file_starts, grid->columns, board.files, white_king.file, black_king.file, 1);
    axis ranks = axis_of(grid->rank_starts, grid->rows, board.ranks, white_king.rank,
                         black_king.rank, grid->columns);
    free_checks(cells, &files, &ranks);
    free_checks(cells, &ranks, &files);
    if (is_one_line(&files, files.white_run) && is_one_line(&ranks, ranks.white_run))
        cells[ranks.white_run * grid->columns + files.white_run] = ANY;

    int rows = join_and_turn(cells, grid->rows, (size_t)grid->columns, grid->rank_starts,
                             rank_starts, turned);
    int columns =
        join_and_turn(turned, grid->columns, (size_t)rows, grid->file_starts, file_starts, cells);
    fill_free_cells(cells, columns, rows);
    return (mntb_grid){columns, rows, grid->base, file_starts, rank_starts, cells};
}
