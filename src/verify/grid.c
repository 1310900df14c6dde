#include "grid.h"

#include "failure.h"
#include "sweep.h"

#include <string.h>

typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

static bool start_axis(grid *self, grid_axis *axis, int lines)
{
    *axis = (grid_axis){lines, 0, self->words, calloc((size_t)lines + LANES, sizeof(int32_t)),
                        calloc((size_t)lines + 1, sizeof(int32_t))};
    self->words += lines / 64 + 1;
    return axis->starts && axis->band_of;
}

bool verify_grid_start(grid *self, mntb_board board)
{
    size_t files = (size_t)board.files, ranks = (size_t)board.ranks;
    *self = (grid){.read = {.first_files = calloc(files + 1, sizeof(int32_t)),
                            .first_ranks = calloc(ranks + 1, sizeof(int32_t)),
                            .plies = calloc(files * ranks, sizeof(int32_t))}};
    return start_axis(self, &self->axes[FILES], board.files) &&
           start_axis(self, &self->axes[RANKS], board.ranks) &&
           (self->cuts = calloc((size_t)self->words, sizeof *self->cuts)) &&
           self->read.first_files && self->read.first_ranks && self->read.plies;
}

void verify_grid_free(grid *self)
{
    for (grid_axis *axis = self->axes; axis < self->axes + 2; axis++) {
        free(axis->starts);
        free(axis->band_of);
    }
    free(self->read.first_files);
    free(self->read.first_ranks);
    free(self->read.plies);
    free(self->cuts);
}

static void cut(uint64_t *cuts, const grid_axis *axis, int line)
{
    cuts[axis->first_word + (line >> 6)] |= UINT64_C(1) << (line & 63);
}

static const int32_t *keep(int32_t **end, const int32_t *numbers, size_t count)
{
    *end += count;
    return memcpy(*end - count, numbers, count * sizeof *numbers);
}

/* A vector may be read past the last number. */
static bool keep_layer(const grid *self, layer *slice)
{
    const mntb_rectangles *read = &self->read;
    size_t columns = (size_t)read->columns, rows = (size_t)read->rows, cells = columns * rows;
    size_t cuts_size = (size_t)self->words * sizeof *slice->cuts;
    size_t size = cuts_size + (columns + rows + 2 + 2 * cells + LANES) * sizeof(int32_t);
    if (size > slice->capacity) {
        free(slice->cuts);
        slice->cuts = calloc(size, 1);
        slice->capacity = slice->cuts ? size : 0;
    }
    if (!slice->cuts)
        return false;
    int32_t *end = (int32_t *)(slice->cuts + self->words);
    slice->bands[FILES] = read->columns;
    slice->bands[RANKS] = read->rows;
    slice->starts[FILES] = keep(&end, read->first_files, columns + 1);
    slice->starts[RANKS] = keep(&end, read->first_ranks, rows + 1);
    slice->plies = keep(&end, read->plies, cells);
    slice->scores = end;
    verify_score(read->plies, end, cells);
    memset(slice->cuts, 0, cuts_size);
    for (int direction = FILES; direction <= RANKS; direction++)
        for (int band = 0; band <= slice->bands[direction]; band++)
            cut(slice->cuts, &self->axes[direction], slice->starts[direction][band]);
    return true;
}

static mntb_status read_squares(examiner *worker, const mntb_position *position,
                                mntb_rectangles *read)
{
    read->columns = position->board.files;
    read->rows = position->board.ranks;
    for (int file = 0; file <= read->columns; file++)
        read->first_files[file] = file;
    for (int rank = 0; rank <= read->rows; rank++)
        read->first_ranks[rank] = rank;
    return mntb_probe_slice(worker->tablebase, position, KINGS, read->plies,
                            (size_t)area_of(position->board), &worker->error);
}

bool verify_read_layer(grid *self, examiner *worker, const placement *men, layer *slice)
{
    if (slice->cuts && are_same(slice->kings[0], men->men[0].square) &&
        are_same(slice->kings[1], men->men[1].square))
        return true;
    const mntb_position *position = position_to_read(worker, men);
    if (worker->options->every_square
            ? read_squares(worker, position, &self->read)
            : mntb_probe_rectangles(worker->tablebase, position, &self->read, &worker->error))
        return false;
    slice->kings[0] = men->men[0].square;
    slice->kings[1] = men->men[1].square;
    return keep_layer(self, slice) || !verify_no_memory(&worker->error);
}

void verify_cut_at_layer(grid *self, const layer *slice)
{
    for (int word = 0, words = self->words; word < words; word++)
        self->cuts[word] |= slice->cuts[word];
}

void verify_cut_around(grid *self, mntb_square square)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        cut(self->cuts, &self->axes[FILES], square.file + beyond);
        cut(self->cuts, &self->axes[RANKS], square.rank + beyond);
    }
}

static int number_bands(grid *self, grid_axis *axis)
{
    int count = 0;
    uint64_t *words = self->cuts + axis->first_word;
    for (int word = 0; word <= axis->lines / 64; word++) {
        for (uint64_t cuts = words[word]; cuts; cuts &= cuts - 1) {
            int line = 64 * word + __builtin_ctzll(cuts);
            axis->starts[count] = line;
            axis->band_of[line] = count++;
        }
        words[word] = 0;
    }
    return axis->bands = count - 1;
}

mntb_board verify_finish_grid(grid *self)
{
    return (mntb_board){padded(number_bands(self, &self->axes[FILES])),
                        number_bands(self, &self->axes[RANKS])};
}

/* cells[i] rises to numbers[picks[i]]. */
static inline void raise_lanes(int32_t *restrict cells, const int32_t *numbers, const lanes *picks)
{
    lanes row, picked;
    memcpy(&row, numbers, sizeof row);
#ifdef __clang__
    for (int lane = 0; lane < LANES; lane++)
        picked[lane] = row[(*picks)[lane] & (LANES - 1)];
#else
    picked = __builtin_shuffle(row, *picks);
#endif
    memcpy(&row, cells, sizeof row);
    lanes higher = picked > row;
    row = (picked & higher) | (row & ~higher);
    memcpy(cells, &row, sizeof row);
}

/* The grid has all the layer's cuts, so LANES of its columns lie within LANES of the layer's. */
VECTORISED void verify_overlay(grid *self, const layer *slice, const int32_t *numbers,
                               int32_t *cells)
{
    const int32_t *files = self->axes[FILES].starts, *ranks = self->axes[RANKS].starts;
    int columns = padded(self->axes[FILES].bands), rows = self->axes[RANKS].bands;
    const uint64_t *rank_cuts = slice->cuts + self->axes[RANKS].first_word;
    int width = slice->bands[FILES];
    for (int first = 0, left = 0; first < columns; first += LANES) {
        const int32_t *next_file = slice->starts[FILES] + left + 1;
        lanes starts, picks = {0};
        memcpy(&starts, files + first, sizeof starts);
        for (int i = 0; i < LANES; i++)
            picks -= starts >= (left + i < width ? next_file[i] : INT32_MAX);
        for (ptrdiff_t row = 0, from = left - width; row < rows; row++) {
            from += width & -(ptrdiff_t)(rank_cuts[ranks[row] >> 6] >> (ranks[row] & 63) & 1);
            raise_lanes(cells + row * columns + first, numbers + from, &picks);
        }
        left += picks[LANES - 1];
        left += first + LANES < columns && files[first + LANES] == slice->starts[FILES][left + 1];
    }
}
