/* All the rook's squares at once.
 *
 * White to move is one stored slice; Black to move is the greatest of up to eight, one for each
 * step of his king. Cut the board wherever any of those layers is cut, and around both kings.
 * Nothing changes within a cell of that grid, so the work is done once a cell, however large the
 * board, and the result is then copied out. */
#include "probe/rook_slice.h"

#include "base/error.h"
#include "probe/lookup.h"

#include <string.h>

/* A cell holds White's moves to mate or one of these, so that Black prefers the greater. */
enum {
    NO_POSITION = 0,
    NO_WIN = UINT16_MAX
};

enum {
    FILES,
    RANKS
};

/* How a layer is cut along one of the board's axes. */
typedef struct layer_cuts {
    const uint16_t *starts;
    int count;
    int stride; /* between neighbouring cells of the layer */
    bool mirrored;
} layer_cuts;

typedef struct slice_layer {
    layer_cuts cuts[2];
    const uint16_t *cells;
    uint16_t base;
    mntb_square black_king;
} slice_layer;

/* One direction of the grid. A band is the lines between two cuts. */
typedef struct grid_axis {
    int length, bands;
    uint16_t *band_of; /* for each line */
    int32_t *scratch;  /* for each band */
} grid_axis;

typedef struct slice_grid {
    grid_axis axes[2];
    uint16_t *cells, *spare_cells;
} slice_grid;

static void describe_layer(slice_layer *layer, mntb_found_slice found)
{
    const mntb_slice *slice = &found.block->slices[found.number];
    const uint16_t *words = mntb_block_words(found.block), *starts = words + slice->starts;
    bool transposed = found.symmetry & MNTB_TRANSPOSE;
    layer->cuts[transposed] = (layer_cuts){starts, slice->columns, 1, false};
    layer->cuts[!transposed] =
        (layer_cuts){starts + slice->columns, slice->rows, slice->columns, false};
    layer->cuts[FILES].mirrored = found.symmetry & MNTB_MIRROR_FILES;
    layer->cuts[RANKS].mirrored = found.symmetry & MNTB_MIRROR_RANKS;
    layer->cells = words + slice->cells;
    layer->base = slice->base;
    layer->black_king = found.black_king;
}

/* Everything is one allocation, which starts at axes[FILES].scratch. */
static bool allocate_grid(slice_grid *grid, mntb_board board)
{
    size_t lines = (size_t)board.files + (size_t)board.ranks, area = (size_t)mntb_area(board);
    int32_t *scratch = malloc(lines * sizeof *scratch + (lines + 2 * area) * sizeof(uint16_t));
    if (!scratch)
        return false;
    uint16_t *band_of = memset(scratch + lines, 0, lines * sizeof *band_of);
    grid->axes[FILES] = (grid_axis){board.files, 0, band_of, scratch};
    grid->axes[RANKS] = (grid_axis){board.ranks, 0, band_of + board.files, scratch + board.files};
    grid->cells = band_of + lines;
    grid->spare_cells = grid->cells + area;
    return true;
}

static int line_after_cut(const grid_axis *axis, const layer_cuts *cuts, int cut)
{
    return cuts->mirrored ? axis->length - cuts->starts[cut] : cuts->starts[cut];
}

static void cut_at_layer(grid_axis *axis, const layer_cuts *cuts)
{
    for (int cut = 1; cut < cuts->count; cut++)
        axis->band_of[line_after_cut(axis, cuts, cut)] = 1;
}

/* Gives each line within `reach` of `line` a band of its own. */
static void cut_around(grid_axis *axis, int line, int reach)
{
    for (int next = line - reach; next <= line + reach + 1; next++)
        if (next > 0 && next < axis->length)
            axis->band_of[next] = 1;
}

static void number_bands(grid_axis *axis)
{
    uint16_t band = 0;
    for (int line = 0; line < axis->length; line++)
        axis->band_of[line] = band += axis->band_of[line];
    axis->bands = band + 1;
}

static void cut_grid(slice_grid *grid, const slice_layer *layers, int count, mntb_square white_king,
                     mntb_square black_king, int black_reach)
{
    for (int direction = FILES; direction <= RANKS; direction++) {
        grid_axis *axis = &grid->axes[direction];
        for (int i = 0; i < count; i++)
            cut_at_layer(axis, &layers[i].cuts[direction]);
        cut_around(axis, direction == FILES ? white_king.file : white_king.rank, 0);
        cut_around(axis, direction == FILES ? black_king.file : black_king.rank, black_reach);
        number_bands(axis);
    }
}

/* The grid is a small board of its own, on which the kings check and block as before. */
static mntb_board grid_board(const slice_grid *grid)
{
    return (mntb_board){grid->axes[FILES].bands, grid->axes[RANKS].bands};
}

static mntb_square grid_square(const slice_grid *grid, mntb_square square)
{
    return mntb_square_at(grid->axes[FILES].band_of[square.file],
                          grid->axes[RANKS].band_of[square.rank]);
}

/* For each band, its offset in the layer's matrix. */
static const int32_t *layer_offsets(const grid_axis *axis, const layer_cuts *cuts)
{
    int32_t *offsets = memset(axis->scratch, 0, (size_t)axis->bands * sizeof *offsets);
    int32_t step = cuts->mirrored ? -cuts->stride : cuts->stride;
    for (int cut = 1; cut < cuts->count; cut++)
        offsets[axis->band_of[line_after_cut(axis, cuts, cut)]] += step;
    int32_t offset = cuts->mirrored ? (cuts->count - 1) * cuts->stride : 0;
    for (int band = 0; band < axis->bands; band++)
        offsets[band] = offset += offsets[band];
    return offsets;
}

static void spread_layer(const slice_grid *grid, const slice_layer *layer, uint16_t *restrict cells)
{
    mntb_board board = grid_board(grid);
    const int32_t *columns = layer_offsets(&grid->axes[FILES], &layer->cuts[FILES]);
    const int32_t *rows = layer_offsets(&grid->axes[RANKS], &layer->cuts[RANKS]);
    for (int rank = 0; rank < board.ranks; rank++, cells += board.files) {
        if (rank && rows[rank] == rows[rank - 1]) {
            memcpy(cells, cells - board.files, (size_t)board.files * sizeof *cells);
            continue;
        }
        for (int file = 0; file < board.files; file++) {
            uint16_t cell = layer->cells[rows[rank] + columns[file]];
            cells[file] = cell ? (uint16_t)(layer->base + cell) : NO_WIN;
        }
    }
}

/* `shield` is where the white king stands on the line, or -1. */
static void clear_line(uint16_t *cells, ptrdiff_t stride, int length, int king, int shield)
{
    int first = shield < king ? shield + 1 : 0, end = shield > king ? shield : length;
    for (int i = first; i < end; i++)
        cells[i * stride] = NO_POSITION;
}

/* White cannot be to move with his rook giving check. On Black's square, it has been taken. */
static void apply_checks(mntb_board board, mntb_square shield, mntb_square king, uint16_t *cells)
{
    clear_line(cells + mntb_square_index(board, mntb_square_at(0, king.rank)), 1, board.files,
               king.file, shield.rank == king.rank ? shield.file : -1);
    clear_line(cells + king.file, board.files, board.ranks, king.rank,
               shield.file == king.file ? shield.rank : -1);
    cells[mntb_square_index(board, king)] = NO_WIN;
}

static void keep_greater(uint16_t *restrict cells, const uint16_t *restrict others, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        cells[i] = others[i] > cells[i] ? others[i] : cells[i];
}

static void merge_layers(slice_grid *grid, const slice_layer *layers, int count,
                         mntb_square white_king)
{
    mntb_board board = grid_board(grid);
    memset(grid->cells, NO_POSITION, (size_t)mntb_area(board) * sizeof *grid->cells);
    for (int i = 0; i < count; i++) {
        spread_layer(grid, &layers[i], grid->spare_cells);
        apply_checks(board, grid_square(grid, white_king), grid_square(grid, layers[i].black_king),
                     grid->spare_cells);
        keep_greater(grid->cells, grid->spare_cells, mntb_area(board));
    }
}

static int32_t cell_plies(uint16_t cell, mntb_krk krk, int side_to_move)
{
    if (cell == NO_WIN)
        return MNTB_SLICE_DRAW;
    if (side_to_move == MNTB_WHITE)
        return cell == NO_POSITION ? MNTB_SLICE_ILLEGAL : 2 * cell - 1;
    bool stalemate = cell == NO_POSITION && !mntb_krk_in_check(krk);
    return stalemate ? MNTB_SLICE_DRAW : 2 * cell;
}

/* `krk` has the kings' squares on the grid, and the rook's rank on it. */
static void write_rank(const slice_grid *grid, mntb_krk krk, int side_to_move,
                       int32_t *restrict plies)
{
    const grid_axis *files = &grid->axes[FILES];
    const uint16_t *cells = grid->cells + (ptrdiff_t)krk.rook.rank * files->bands;
    for (int band = 0; band < files->bands; band++) {
        krk.rook.file = (int16_t)band;
        files->scratch[band] = cell_plies(cells[band], krk, side_to_move);
    }
    for (int file = 0; file < files->length; file++)
        plies[file] = files->scratch[files->band_of[file]];
}

static void write_plies(const slice_grid *grid, mntb_square white_king, mntb_square black_king,
                        int side_to_move, int32_t *plies)
{
    const grid_axis *ranks = &grid->axes[RANKS];
    size_t files = (size_t)grid->axes[FILES].length;
    mntb_krk krk = {grid_square(grid, white_king), {0, -1}, grid_square(grid, black_king)};
    for (int rank = 0; rank < ranks->length; rank++, plies += files) {
        if (rank && ranks->band_of[rank] == krk.rook.rank) {
            memcpy(plies, plies - files, files * sizeof *plies);
        } else {
            krk.rook.rank = (int16_t)ranks->band_of[rank];
            write_rank(grid, krk, side_to_move, plies);
        }
    }
}

static mntb_status combine(const mntb_lookup *lookup, mntb_square white_king,
                           mntb_square black_king, int side_to_move, int32_t *plies,
                           mntb_error *error)
{
    mntb_board board = lookup->board;
    int count = lookup->slice_count;
    slice_layer layers[MNTB_KING_STEPS];
    mntb_lookup_prefetch(lookup);
    for (int i = 0; i < count; i++)
        describe_layer(&layers[i], lookup->slices[i]);
    slice_grid grid;
    if (!allocate_grid(&grid, board))
        return mntb_no_memory(error, "a slice");
    cut_grid(&grid, layers, count, white_king, black_king, side_to_move == MNTB_BLACK);
    merge_layers(&grid, layers, count, white_king);
    write_plies(&grid, white_king, black_king, side_to_move, plies);
    plies[mntb_square_index(board, white_king)] = MNTB_SLICE_ILLEGAL;
    plies[mntb_square_index(board, black_king)] = MNTB_SLICE_ILLEGAL;
    free(grid.axes[FILES].scratch);
    return MNTB_OK;
}

mntb_status mntb_rook_slice(mntb_entry *entry, mntb_board board, mntb_square white_king,
                            mntb_square black_king, int side_to_move, int32_t *plies,
                            mntb_error *error)
{
    if (mntb_touch(white_king, black_king)) {
        for (int32_t square = 0; square < mntb_area(board); square++)
            plies[square] = MNTB_SLICE_ILLEGAL;
        return MNTB_OK;
    }
    mntb_lookup lookup;
    mntb_lookup_begin(&lookup, entry, board);
    mntb_status status = MNTB_OK;
    int steps = side_to_move == MNTB_WHITE ? 1 : MNTB_KING_STEPS;
    for (int step = 0; step < steps && !status; step++) {
        mntb_square king =
            side_to_move == MNTB_WHITE ? black_king : mntb_king_step(black_king, step);
        if (mntb_on_board(board, king) && !mntb_touch(king, white_king))
            status = mntb_lookup_add(&lookup, white_king, king, error);
    }
    if (!status)
        status = combine(&lookup, white_king, black_king, side_to_move, plies, error);
    mntb_lookup_end(&lookup);
    return status;
}
