#include "layer.h"

#include <string.h>

static bool make_room(layer *slice, size_t size)
{
    if (size <= slice->capacity)
        return true;
    free(slice->cuts);
    slice->cuts = calloc(size, 1);
    slice->capacity = slice->cuts ? size : 0;
    return slice->cuts;
}

/* Returns the end of the starts. */
static int16_t *keep_bands(const int32_t *first_lines, int count, int16_t *starts, uint64_t *cuts)
{
    for (int band = 0; band < count; band++) {
        unsigned line = (unsigned)first_lines[band];
        starts[band] = (int16_t)line;
        cuts[line / 64] |= UINT64_C(1) << line % 64;
    }
    for (int band = count; band < count + STRIDE; band++)
        starts[band] = (int16_t)first_lines[count];
    return starts + count + STRIDE;
}

bool verify_cut_layer(layer *slice, mntb_board board, const mntb_rectangles *bands)
{
    size_t columns = (size_t)bands->columns, rows = (size_t)bands->rows;
    size_t numbers = columns + rows + 2 * (size_t)STRIDE + columns * (rows + STRIDE) + LANES;
    size_t words = (size_t)cut_words(board);
    if (!make_room(slice, words * sizeof *slice->cuts + numbers * sizeof *slice->cells))
        return false;
    memset(slice->cuts, 0, words * sizeof *slice->cuts);
    slice->bands[FILES] = bands->columns;
    slice->bands[RANKS] = bands->rows;
    slice->starts[FILES] = (int16_t *)(slice->cuts + words);
    slice->starts[RANKS] =
        keep_bands(bands->first_files, bands->columns, slice->starts[FILES], slice->cuts);
    slice->cells = (uint16_t *)keep_bands(bands->first_ranks, bands->rows, slice->starts[RANKS],
                                          slice->cuts + first_cut_word(board, RANKS));
    return true;
}

static inline uint16_t worth_of(int32_t plies)
{
    uint32_t moves = ((uint32_t)plies / 2 + 1) | (((uint32_t)plies & 1) - 1);
    moves = moves < ABSURD ? moves : ABSURD;
    moves = plies == DRAW ? NEVER : moves;
    return (uint16_t)(plies == ILLEGAL ? NOT_A_MOVE : moves);
}

VECTORISED bool verify_fill_layer(layer *slice, mntb_board board, const mntb_rectangles *read)
{
    if (!verify_cut_layer(slice, board, read))
        return false;
    uint16_t *restrict cells = slice->cells;
    const int32_t *plies = read->plies;
    int count = padded(read->columns * read->rows);
    for (int cell = 0; cell < count; cell++)
        cells[cell] = worth_of(plies[cell]);
    return true;
}
