/* KRvK's table stores a slice as a few columns and rows, with one value in each rectangle. This
 * cuts the board wherever any layer (krk_layers.h) is cut, and around both kings. Nothing changes
 * within a cell of that grid, so the work is done once a cell, however large the board. The grid is
 * a small board of its own, on which the rook checks and White's king blocks as on the real one. */
#include "probe/krk_rectangles.h"

#include "base/error.h"
#include "probe/krk_layers.h"

enum {
    FILES,
    RANKS
};

/* How a layer is cut along one of the board's axes. */
typedef struct layer_cuts {
    mntb_cuts list;
    int stride; /* the bits between neighbouring cells of the layer */
    bool mirrored;
} layer_cuts;

static layer_cuts cuts_of(const mntb_layer *layer, int direction)
{
    const mntb_slice *slice = &layer->slice;
    bool mirrored = layer->symmetry & (direction == FILES ? MNTB_MIRROR_FILES : MNTB_MIRROR_RANKS);
    if ((direction == RANKS) == !(layer->symmetry & MNTB_TRANSPOSE))
        return (layer_cuts){slice->ranks, slice->row_bits, mirrored};
    return (layer_cuts){slice->files, slice->cell_bits, mirrored};
}

/* One direction of the grid. A band is the lines between two cuts. */
typedef struct grid_axis {
    int direction, length, bands;
    int32_t *first_lines; /* of each band, and then the length */
    int32_t *band_from;   /* for those lines alone, the band that starts there */
    int32_t *offsets;     /* for each band, in bits, in the matrix of one layer */
} grid_axis;

static int line_of(const grid_axis *axis, mntb_square square)
{
    return axis->direction == FILES ? square.file : square.rank;
}

static int line_after_cut(const grid_axis *axis, layer_cuts cuts, int cut)
{
    int line = mntb_cut_at(cuts.list, cut);
    return cuts.mirrored ? axis->length - line : line;
}

/* In a set of lines, each has a bit. Neighbours are gathered before they are stored. */
static void cut_at_layer(const grid_axis *axis, layer_cuts cuts, uint64_t *lines)
{
    unsigned word = 0;
    uint64_t bits = 0;
    for (int cut = 0; cut < cuts.list.count; cut++) {
        unsigned line = (unsigned)line_after_cut(axis, cuts, cut);
        if (line / 64 != word) {
            lines[word] |= bits;
            word = line / 64, bits = 0;
        }
        bits |= UINT64_C(1) << line % 64;
    }
    lines[word] |= bits;
}

/* Gives each line within `reach` of the square's a band of its own. */
static void cut_around(const grid_axis *axis, mntb_square square, int reach, uint64_t *lines)
{
    int middle = line_of(axis, square);
    for (int line = middle - reach; line <= middle + reach + 1; line++)
        if (line > 0 && line < axis->length)
            lines[line / 64] |= UINT64_C(1) << line % 64;
}

static void cut_axis(grid_axis *axis, const mntb_layers *layers, mntb_krk kings, int side_to_move)
{
    uint64_t lines[MNTB_MAX_SIDE / 64 + 1];
    int words = axis->length / 64 + 1, bands = 0;
    lines[0] = 1;
    for (int word = 1; word < words; word++)
        lines[word] = 0;
    for (int i = 0; i < layers->count; i++)
        cut_at_layer(axis, cuts_of(&layers->layers[i], axis->direction), lines);
    cut_around(axis, kings.white_king, 0, lines);
    cut_around(axis, kings.black_king, side_to_move == MNTB_BLACK, lines);
    for (int word = 0; word < words; word++)
        for (uint64_t left = lines[word]; left; left &= left - 1) {
            int line = axis->first_lines[bands] = 64 * word + __builtin_ctzll(left);
            axis->band_from[line] = bands++;
        }
    axis->first_lines[bands] = axis->length;
    axis->bands = bands;
}

/* Every cut of the layer is one of the grid's. */
static const int32_t *find_offsets(const grid_axis *axis, layer_cuts cuts)
{
    int bands = axis->bands;
    int32_t *restrict offsets = memset(axis->offsets, 0, (size_t)bands * sizeof *offsets);
    for (int cut = 0; cut < cuts.list.count; cut++)
        offsets[axis->band_from[line_after_cut(axis, cuts, cut)]] =
            cuts.mirrored ? -cuts.stride : cuts.stride;
    int32_t offset = cuts.mirrored ? cuts.list.count * cuts.stride : 0;
    for (int band = 0; band < bands; band++)
        offsets[band] = offset += offsets[band];
    return offsets;
}

typedef struct slice_grid {
    grid_axis files, ranks;
    int32_t *worths; /* the greatest so far in each cell */
    int32_t *line;   /* one row of one layer */
} slice_grid;

/* For a king, whose lines start bands. */
static mntb_square grid_square(const slice_grid *grid, mntb_square square)
{
    return mntb_square_at(grid->files.band_from[square.file], grid->ranks.band_from[square.rank]);
}

static inline void keep_greater(int32_t *worth, int32_t other)
{
    *worth = other > *worth ? other : *worth;
}

/* Copies the layer's values to the grid's cells, with no test of legality. */
static void spread_layer(const slice_grid *grid, const mntb_layer *layer, int32_t *restrict cells)
{
    int columns = grid->files.bands, rows = grid->ranks.bands;
    const int32_t *across = find_offsets(&grid->files, cuts_of(layer, FILES));
    const int32_t *up = find_offsets(&grid->ranks, cuts_of(layer, RANKS));
    mntb_slice slice = layer->slice;
    for (int row = 0; row < rows; row++, cells += columns)
        for (int column = 0; column < columns; column++)
            cells[column] = mntb_cell_moves(&slice, up[row] + across[column]);
}

static void merge_layer(const slice_grid *grid, const mntb_layer *layer, mntb_square white_king)
{
    mntb_krk krk = {grid_square(grid, white_king),
                    .black_king = grid_square(grid, layer->black_king)};
    int columns = grid->files.bands, rows = grid->ranks.bands, king_file = krk.black_king.file;
    int32_t *restrict line = grid->line;
    const int32_t *across = find_offsets(&grid->files, cuts_of(layer, FILES));
    const int32_t *up = find_offsets(&grid->ranks, cuts_of(layer, RANKS));
    mntb_slice slice = layer->slice;
    for (int row = 0; row < rows; row++) {
        int32_t *worths = grid->worths + (ptrdiff_t)row * columns, first_bit = up[row];
        if (!row || first_bit != up[row - 1])
            for (int column = 0; column < columns; column++)
                line[column] = mntb_cell_moves(&slice, first_bit + across[column]);
        if (row == krk.black_king.rank) {
            for (int column = 0; column < columns; column++) {
                krk.rook = mntb_square_at(column, row);
                keep_greater(&worths[column], mntb_layer_worth(krk, line[column]));
            }
            continue;
        }
        krk.rook = mntb_square_at(king_file, row);
        int32_t on_king_file = worths[king_file];
        keep_greater(&on_king_file, mntb_layer_worth(krk, line[king_file]));
        for (int column = 0; column < columns; column++)
            keep_greater(&worths[column], line[column]);
        worths[king_file] = on_king_file;
    }
}

static void fill_blacks_grid(const slice_grid *grid, const mntb_layers *layers, mntb_krk kings)
{
    mntb_board size = {grid->files.bands, grid->ranks.bands};
    memset(grid->worths, MNTB_NO_POSITION, (size_t)mntb_area(size) * sizeof *grid->worths);
    for (int i = 0; i < layers->count; i++)
        merge_layer(grid, &layers->layers[i], kings.white_king);
    mntb_krk krk = {grid_square(grid, kings.white_king),
                    .black_king = grid_square(grid, kings.black_king)};
    int32_t *cell = grid->worths;
    for (int row = 0; row < size.ranks; row++)
        for (int column = 0; column < size.files; column++, cell++) {
            krk.rook = mntb_square_at(column, row);
            *cell = mntb_plies_of_worth(krk, MNTB_BLACK, *cell);
        }
    grid->worths[mntb_square_index(size, krk.white_king)] = MNTB_SLICE_ILLEGAL;
    grid->worths[mntb_square_index(size, krk.black_king)] = MNTB_SLICE_ILLEGAL;
}

/* With White to move there is one layer, and only the lines of Black's king need a second look. */
static void fill_whites_grid(const slice_grid *grid, const mntb_layer *layer, mntb_krk kings)
{
    mntb_board size = {grid->files.bands, grid->ranks.bands};
    int32_t *plies = grid->worths;
    spread_layer(grid, layer, plies);
    for (int32_t cell = 0; cell < mntb_area(size); cell++)
        plies[cell] = plies[cell] == MNTB_NO_WIN ? MNTB_SLICE_DRAW : 2 * plies[cell] - 1;
    mntb_square white = grid_square(grid, kings.white_king),
                black = grid_square(grid, kings.black_king);
    mntb_stretch files =
        mntb_stretch_in_sight(white.rank == black.rank, white.file, black.file, size.files);
    mntb_stretch ranks =
        mntb_stretch_in_sight(white.file == black.file, white.rank, black.rank, size.ranks);
    for (int file = files.from; file < files.to; file++)
        plies[black.rank * size.files + file] = MNTB_SLICE_ILLEGAL;
    for (int rank = ranks.from; rank < ranks.to; rank++)
        plies[rank * size.files + black.file] = MNTB_SLICE_ILLEGAL;
    plies[mntb_square_index(size, white)] = MNTB_SLICE_ILLEGAL;
}

/* `scratch` has room for three numbers a file, and two a rank. */
static mntb_status make_rectangles(mntb_cached_table *table, mntb_board board, mntb_krk kings,
                                   int side_to_move, mntb_rectangles *rectangles, int32_t *scratch,
                                   mntb_error *error)
{
    int32_t *for_ranks = scratch + (ptrdiff_t)3 * board.files;
    slice_grid grid = {
        {FILES, board.files, 0, rectangles->first_files, scratch, scratch + board.files},
        {RANKS, board.ranks, 0, rectangles->first_ranks, for_ranks, for_ranks + board.ranks},
        rectangles->plies,
        for_ranks - board.files};
    mntb_layers layers;
    layers.count = layers.slot_count = 0;
    bool apart = !mntb_touch(kings.white_king, kings.black_king);
    mntb_status status =
        apart ? mntb_find_layers(table, board, kings, side_to_move, &layers, error) : MNTB_OK;
    cut_axis(&grid.files, &layers, kings, side_to_move);
    cut_axis(&grid.ranks, &layers, kings, side_to_move);
    rectangles->columns = grid.files.bands;
    rectangles->rows = grid.ranks.bands;
    if (side_to_move == MNTB_WHITE && layers.count)
        fill_whites_grid(&grid, layers.layers, kings);
    else if (side_to_move == MNTB_BLACK && apart)
        fill_blacks_grid(&grid, &layers, kings);
    else
        for (int32_t cell = 0; cell < grid.files.bands * grid.ranks.bands; cell++)
            grid.worths[cell] = MNTB_SLICE_ILLEGAL;
    mntb_release_layers(&layers);
    return status;
}

static int32_t *allocate_scratch(mntb_cached_table *table, mntb_board board, size_t extra)
{
    size_t numbers = extra + 3 * (size_t)board.files + 2 * (size_t)board.ranks;
    return mntb_cache_allocate(table->cache, numbers * sizeof(int32_t));
}

mntb_status mntb_krk_rectangles(mntb_cached_table *table, mntb_board board, mntb_krk kings,
                                int side_to_move, mntb_rectangles *rectangles, mntb_error *error)
{
    int32_t *scratch = allocate_scratch(table, board, 0);
    if (!scratch)
        return mntb_no_memory(error, "a slice");
    mntb_status status =
        make_rectangles(table, board, kings, side_to_move, rectangles, scratch, error);
    free(scratch);
    return status;
}

/* In place. No square comes before its rectangle, so going backward loses nothing. */
static void spread_over_squares(const mntb_rectangles *rectangles, int32_t files,
                                int32_t *restrict column_of)
{
    memset(column_of, 0, (size_t)files * sizeof *column_of);
    for (int32_t column = 1; column < rectangles->columns; column++)
        column_of[rectangles->first_files[column]] = 1;
    for (int32_t file = 0, column = 0; file < files; file++)
        column_of[file] = column += column_of[file];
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
    size_t lines = (size_t)board.files + (size_t)board.ranks + 2;
    int32_t *scratch = allocate_scratch(table, board, lines);
    if (!scratch)
        return mntb_no_memory(error, "a slice");
    mntb_rectangles rectangles = {0, 0, scratch, scratch + board.files + 1, plies};
    mntb_status status =
        make_rectangles(table, board, kings, side_to_move, &rectangles, scratch + lines, error);
    if (!status)
        spread_over_squares(&rectangles, board.files, scratch + lines);
    free(scratch);
    return status;
}
