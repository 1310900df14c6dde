#include "grid.h"

#include "failure.h"
#include "sweep.h"

#include <string.h>

static bool start_axis(grid_axis *axis, int lines)
{
    size_t entries = (size_t)lines + 1;
    *axis = (grid_axis){lines, 0, calloc(entries / 64 + 1, sizeof *axis->cuts),
                        calloc(entries, sizeof(int32_t)), calloc(entries, sizeof(int32_t))};
    return axis->cuts && axis->starts && axis->band_of;
}

bool verify_grid_start(grid *self, mntb_board board)
{
    size_t files = (size_t)board.files, ranks = (size_t)board.ranks;
    *self = (grid){.read = {.first_files = calloc(files + 1, sizeof(int32_t)),
                            .first_ranks = calloc(ranks + 1, sizeof(int32_t)),
                            .plies = calloc(files * ranks, sizeof(int32_t))},
                   .column_of = calloc(files, sizeof(int32_t)),
                   .row = calloc(files, sizeof(int32_t))};
    return start_axis(&self->axes[FILES], board.files) &&
           start_axis(&self->axes[RANKS], board.ranks) && self->read.first_files &&
           self->read.first_ranks && self->read.plies && self->column_of && self->row;
}

void verify_grid_free(grid *self)
{
    for (grid_axis *axis = self->axes; axis < self->axes + 2; axis++) {
        free(axis->cuts);
        free(axis->starts);
        free(axis->band_of);
    }
    free(self->read.first_files);
    free(self->read.first_ranks);
    free(self->read.plies);
    free(self->column_of);
    free(self->row);
}

static const int32_t *keep(int32_t **end, const int32_t *numbers, size_t count)
{
    *end += count;
    return memcpy(*end - count, numbers, count * sizeof *numbers);
}

static bool keep_layer(layer *slice, const mntb_rectangles *read)
{
    size_t columns = (size_t)read->columns, rows = (size_t)read->rows, cells = columns * rows;
    size_t size = columns + rows + 2 + 2 * cells;
    if (size > slice->capacity) {
        free(slice->memory);
        slice->capacity = size;
        if (!(slice->memory = malloc(size * sizeof *slice->memory)))
            return false;
    }
    int32_t *end = slice->memory;
    slice->bands[FILES] = read->columns;
    slice->bands[RANKS] = read->rows;
    slice->starts[FILES] = keep(&end, read->first_files, columns + 1);
    slice->starts[RANKS] = keep(&end, read->first_ranks, rows + 1);
    slice->plies = keep(&end, read->plies, cells);
    slice->scores = end;
    verify_score(read->plies, end, cells);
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
    if (slice->memory && are_same(slice->kings[0], men->men[0].square) &&
        are_same(slice->kings[1], men->men[1].square))
        return true;
    const mntb_position *position = position_to_read(worker, men);
    if (worker->options->every_square
            ? read_squares(worker, position, &self->read)
            : mntb_probe_rectangles(worker->tablebase, position, &self->read, &worker->error))
        return false;
    slice->kings[0] = men->men[0].square;
    slice->kings[1] = men->men[1].square;
    return keep_layer(slice, &self->read) || !verify_no_memory(&worker->error);
}

static void cut(grid_axis *axis, uint32_t line)
{
    axis->cuts[line / 64] |= UINT64_C(1) << line % 64;
}

void verify_cut_at_layer(grid *self, const layer *slice)
{
    for (int direction = FILES; direction <= RANKS; direction++)
        for (int band = 0; band <= slice->bands[direction]; band++)
            cut(&self->axes[direction], (uint32_t)slice->starts[direction][band]);
}

void verify_cut_around(grid *self, mntb_square square)
{
    for (uint32_t beyond = 0; beyond <= 1; beyond++) {
        cut(&self->axes[FILES], (uint32_t)square.file + beyond);
        cut(&self->axes[RANKS], (uint32_t)square.rank + beyond);
    }
}

static int number_bands(grid_axis *axis)
{
    int count = 0;
    for (int word = 0; word <= axis->lines / 64; word++) {
        for (uint64_t cuts = axis->cuts[word]; cuts; cuts &= cuts - 1) {
            int line = 64 * word + __builtin_ctzll(cuts);
            axis->starts[count] = line;
            axis->band_of[line] = count++;
        }
        axis->cuts[word] = 0;
    }
    return axis->bands = count - 1;
}

mntb_board verify_finish_grid(grid *self)
{
    return (mntb_board){number_bands(&self->axes[FILES]), number_bands(&self->axes[RANKS])};
}

void verify_overlay(grid *self, const layer *slice, const int32_t *numbers, int32_t *cells)
{
    const grid_axis *files = &self->axes[FILES], *ranks = &self->axes[RANKS];
    int columns = files->bands;
    if (columns == slice->bands[FILES] && ranks->bands == slice->bands[RANKS]) {
        keep_better(cells, numbers, (size_t)columns * (size_t)ranks->bands);
        return;
    }
    int32_t *restrict column_of = self->column_of, *restrict row = self->row;
    for (int band = 0, column = 0; band < columns; band++) {
        column += files->starts[band] == slice->starts[FILES][column + 1];
        column_of[band] = column;
    }
    for (int i = 0, band = 0; i < slice->bands[RANKS]; i++, numbers += slice->bands[FILES]) {
        for (int column = 0; column < columns; column++)
            row[column] = numbers[column_of[column]];
        for (int end = ranks->band_of[slice->starts[RANKS][i + 1]]; band < end; band++)
            keep_better(cells + (ptrdiff_t)band * columns, row, (size_t)columns);
    }
}
