/* Cut the board wherever any layer is cut, and around both kings. Nothing changes within a cell of
 * that grid, so the work is done once a cell, however large the board. The grid is a small board of
 * its own, on which the kings check and block as before. */
#include "probe/krk_rectangles.h"

#include "base/error.h"
#include "probe/krk_layers.h"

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

static layer_cuts cuts_of(const mntb_layer *layer, int direction)
{
    const mntb_slice *slice = layer->slice;
    const uint16_t *starts = mntb_block_words(layer->block) + slice->starts;
    bool mirrored = layer->symmetry & (direction == FILES ? MNTB_MIRROR_FILES : MNTB_MIRROR_RANKS);
    if ((direction == RANKS) == !(layer->symmetry & MNTB_TRANSPOSE))
        return (layer_cuts){starts + slice->columns, slice->rows, slice->columns, mirrored};
    return (layer_cuts){starts, slice->columns, 1, mirrored};
}

/* One direction of the grid. A band is the lines between two cuts. */
typedef struct grid_axis {
    int direction, length, bands;
    int32_t *first_lines; /* of each band, and then the length */
    int white_band, black_band;
} grid_axis;

static int line_of(const grid_axis *axis, mntb_square square)
{
    return axis->direction == FILES ? square.file : square.rank;
}

/* Bit n stands for a cut before line n. */
static inline void add_cut(uint64_t *cuts, int line)
{
    cuts[(unsigned)line / 64] |= UINT64_C(1) << (unsigned)line % 64;
}

/* Gives each line within `reach` of the square's a band of its own. */
static void cut_around(const grid_axis *axis, mntb_square square, int reach, uint64_t *cuts)
{
    for (int line = line_of(axis, square) - reach; line <= line_of(axis, square) + reach + 1;
         line++)
        if (line > 0 && line < axis->length)
            add_cut(cuts, line);
}

static void cut_axis(grid_axis *axis, const mntb_layers *layers, mntb_krk kings, int side_to_move)
{
    uint64_t cuts[MNTB_MAX_SIDE / 64 + 1];
    int words = axis->length / 64 + 1;
    memset(cuts, 0, (size_t)words * sizeof *cuts);
    for (int i = 0; i < layers->count; i++) {
        layer_cuts own = cuts_of(&layers->layers[i], axis->direction);
        for (int cut = 1; cut < own.count; cut++)
            add_cut(cuts, own.mirrored ? axis->length - own.starts[cut] : own.starts[cut]);
    }
    cut_around(axis, kings.white_king, 0, cuts);
    cut_around(axis, kings.black_king, side_to_move == MNTB_BLACK, cuts);

    int bands = 1, white = 0, black = 0;
    axis->first_lines[0] = 0;
    for (int word = 0; word < words; word++)
        for (uint64_t left = cuts[word]; left; left &= left - 1) {
            int line = axis->first_lines[bands++] = 64 * word + __builtin_ctzll(left);
            white += line <= line_of(axis, kings.white_king);
            black += line <= line_of(axis, kings.black_king);
        }
    axis->first_lines[bands] = axis->length;
    axis->bands = bands, axis->white_band = white, axis->black_band = black;
}

/* For each band, its offset in the layer's matrix. Every cut of the layer is one of the grid's. */
static void find_offsets(const grid_axis *axis, layer_cuts cuts, int32_t *restrict offsets)
{
    int last = cuts.count - 1;
    for (int i = 0, line = 0; i < axis->bands; i++) {
        int band = cuts.mirrored ? axis->bands - 1 - i : i;
        int start =
            cuts.mirrored ? axis->length - axis->first_lines[band + 1] : axis->first_lines[band];
        int next = line + (line < last);
        line = cuts.starts[next] == start ? next : line;
        offsets[band] = line * cuts.stride;
    }
}

typedef struct slice_grid {
    grid_axis files, ranks;
    mntb_krk kings;   /* on the grid */
    int32_t *worths;  /* the greatest so far in each cell */
    int32_t *scratch; /* two numbers for each column, and one for each row */
} slice_grid;

static void keep_greater(int32_t *restrict worths, const int32_t *restrict others, int count)
{
    for (int i = 0; i < count; i++)
        worths[i] = others[i] > worths[i] ? others[i] : worths[i];
}

/* `krk` has the layer's kings on the grid. */
static void merge_layer(const slice_grid *grid, const mntb_layer *layer, mntb_krk krk)
{
    int columns = grid->files.bands, rows = grid->ranks.bands, king_file = krk.black_king.file;
    int32_t *restrict line = grid->scratch, *across = line + columns, *up = across + columns;
    find_offsets(&grid->files, cuts_of(layer, FILES), across);
    find_offsets(&grid->ranks, cuts_of(layer, RANKS), up);
    const uint16_t *matrix = mntb_block_words(layer->block) + layer->slice->cells;
    int32_t base = layer->slice->base, in_line = -1;
    for (int row = 0; row < rows; row++) {
        const uint16_t *cells = matrix + up[row];
        if (in_line != up[row])
            for (int column = 0; column < columns; column++)
                line[column] = mntb_cell_moves(base, cells[across[column]]);
        in_line = up[row];
        if (row == krk.black_king.rank) {
            for (int column = 0; column < columns; column++) {
                krk.rook = mntb_square_at(column, row);
                line[column] = mntb_layer_worth(krk, line[column]);
            }
            in_line = -1;
        } else {
            krk.rook = mntb_square_at(king_file, row);
            line[king_file] =
                mntb_layer_worth(krk, mntb_cell_moves(base, cells[across[king_file]]));
        }
        keep_greater(grid->worths + (ptrdiff_t)row * columns, line, columns);
    }
}

static void fill_grid(const slice_grid *grid, const mntb_layers *layers, mntb_square black_king,
                      int side_to_move)
{
    mntb_board size = {grid->files.bands, grid->ranks.bands};
    mntb_krk krk = grid->kings;
    memset(grid->worths, MNTB_NO_POSITION, (size_t)mntb_area(size) * sizeof *grid->worths);
    for (const mntb_layer *layer = layers->layers; layer < layers->layers + layers->count;
         layer++) {
        mntb_krk stepped = krk;
        stepped.black_king =
            mntb_square_at(krk.black_king.file + layer->black_king.file - black_king.file,
                           krk.black_king.rank + layer->black_king.rank - black_king.rank);
        merge_layer(grid, layer, stepped);
    }
    int32_t *cell = grid->worths;
    for (int row = 0; row < size.ranks; row++)
        for (int column = 0; column < size.files; column++, cell++) {
            krk.rook = mntb_square_at(column, row);
            *cell = mntb_plies_of_worth(krk, side_to_move, *cell);
        }
    grid->worths[mntb_square_index(size, krk.white_king)] = MNTB_SLICE_ILLEGAL;
    grid->worths[mntb_square_index(size, krk.black_king)] = MNTB_SLICE_ILLEGAL;
}

static slice_grid cut_grid(mntb_board board, const mntb_layers *layers, mntb_krk kings,
                           int side_to_move, mntb_rectangles *rectangles)
{
    slice_grid grid = {{FILES, board.files, .first_lines = rectangles->first_files},
                       {RANKS, board.ranks, .first_lines = rectangles->first_ranks},
                       .worths = rectangles->plies};
    cut_axis(&grid.files, layers, kings, side_to_move);
    cut_axis(&grid.ranks, layers, kings, side_to_move);
    grid.kings.white_king = mntb_square_at(grid.files.white_band, grid.ranks.white_band);
    grid.kings.black_king = mntb_square_at(grid.files.black_band, grid.ranks.black_band);
    rectangles->columns = grid.files.bands;
    rectangles->rows = grid.ranks.bands;
    return grid;
}

mntb_status mntb_krk_rectangles(mntb_cached_table *table, mntb_board board, mntb_krk kings,
                                int side_to_move, mntb_rectangles *rectangles, mntb_error *error)
{
    mntb_layers layers;
    if (mntb_touch(kings.white_king, kings.black_king)) {
        layers.count = 0;
        cut_grid(board, &layers, kings, side_to_move, rectangles);
        for (int32_t cell = 0; cell < rectangles->columns * rectangles->rows; cell++)
            rectangles->plies[cell] = MNTB_SLICE_ILLEGAL;
        return MNTB_OK;
    }
    mntb_status status = mntb_find_layers(table, board, kings, side_to_move, &layers, error);
    if (!status) {
        slice_grid grid = cut_grid(board, &layers, kings, side_to_move, rectangles);
        size_t numbers = 2 * (size_t)grid.files.bands + (size_t)grid.ranks.bands;
        if ((grid.scratch = mntb_cache_allocate(table->cache, numbers * sizeof *grid.scratch)))
            fill_grid(&grid, &layers, kings.black_king, side_to_move);
        else
            status = mntb_no_memory(error, "a slice");
        free(grid.scratch);
    }
    mntb_release_layers(&layers);
    return status;
}

/* In place. No square comes before its rectangle, so going backward loses nothing. */
static void spread_over_squares(const mntb_rectangles *rectangles, int32_t files,
                                int32_t *restrict column_of)
{
    for (int32_t file = 0, column = 0; file < files; file++)
        column_of[file] = column += file == rectangles->first_files[column + 1];
    for (int32_t row = rectangles->rows; row--;) {
        const int32_t *cells = rectangles->plies + (ptrdiff_t)row * rectangles->columns;
        int32_t rank = rectangles->first_ranks[row + 1] - 1;
        int32_t *squares = rectangles->plies + (ptrdiff_t)rank * files;
        for (int32_t file = files; file--;)
            squares[file] = cells[column_of[file]];
        while (rank-- > rectangles->first_ranks[row])
            memcpy(rectangles->plies + (ptrdiff_t)rank * files, squares,
                   (size_t)files * sizeof *squares);
    }
}

mntb_status mntb_rook_slice(mntb_cached_table *table, mntb_board board, mntb_krk kings,
                            int side_to_move, int32_t *plies, mntb_error *error)
{
    size_t files = (size_t)board.files, numbers = 2 * files + (size_t)board.ranks + 2;
    int32_t *scratch = mntb_cache_allocate(table->cache, numbers * sizeof *scratch);
    if (!scratch)
        return mntb_no_memory(error, "a slice");
    mntb_rectangles rectangles = {0, 0, scratch + files, scratch + 2 * files + 1, plies};
    mntb_status status = mntb_krk_rectangles(table, board, kings, side_to_move, &rectangles, error);
    if (!status)
        spread_over_squares(&rectangles, board.files, scratch);
    free(scratch);
    return status;
}
