#include "solve/general/blocks.h"

#include "table/codec/general/locate.h"
#include "table/container/checksum.h"

static uint64_t page_rows(const general_shape *shape)
{
    return shape->page_stacks * (uint64_t)shape->area;
}

static uint32_t first_block_from(const mntb_general_layout *layout, int32_t plane)
{
    uint64_t row = (uint64_t)plane * layout->rows_per_plane;
    return (uint32_t)((row + layout->rows_per_block - 1) / layout->rows_per_block);
}

/* Of one side to move. */
typedef struct own_blocks {
    uint32_t first, end, per_batch, batches;
} own_blocks;

static own_blocks own_blocks_of(const general_shape *shape)
{
    const mntb_general_layout *layout = &shape->layout;
    own_blocks own = {.first = first_block_from(layout, shape->first_plane),
                      .end = layout->pawn_count
                                 ? layout->blocks_per_side
                                 : first_block_from(layout, shape->first_plane + shape->planes),
                      .per_batch = (uint32_t)((page_rows(shape) - 1) / layout->rows_per_block + 1)};
    own.batches = (own.end - own.first + own.per_batch - 1) / own.per_batch;
    return own;
}

size_t blocks_batch_count(const general_shape *shape)
{
    return 2 * (size_t)own_blocks_of(shape).batches;
}

/* Reads a batch's rows in order. */
typedef struct row_reader {
    general_worker *worker;
    solved_sector sector;
    int side;
    uint64_t row, end;
    uint64_t page_end; /* of the page that the worker has painted */
} row_reader;

/* Paints the next row's page, and counts the batch's rows in it. Those that are stored elsewhere
 * become illegal. */
static void turn_page(row_reader *self)
{
    general_worker *worker = self->worker;
    const general_shape *shape = worker->shape;
    const mntb_general_layout *layout = &shape->layout;
    uint64_t page = self->row / page_rows(shape), first = page * page_rows(shape);
    self->page_end = first + page_rows(shape);
    uint64_t end = self->page_end < self->end ? self->page_end : self->end;
    int32_t squares[MNTB_MAX_MEN] = {0};
    memset(worker->stabilisers, 0, page_rows(shape));
    for (uint64_t row = self->row; row < end; row++) {
        if (row == self->row || ++squares[shape->fast] == shape->area) {
            mntb_place_plane(layout, self->sector.number, (uint32_t)(row / layout->rows_per_plane),
                             squares);
            mntb_place_row(layout, row % layout->rows_per_plane, squares);
        }
        mntb_stored_row stored = mntb_find_stored_row(layout, squares);
        worker->stabilisers[row - first] = stored.row == row ? (uint8_t)stored.symmetries : 0;
    }
    journal_paint(&self->sector.journals[2 * page + (size_t)self->side], worker, self->sector.store,
                  0, worker->stabilisers, self->side);
    size_t area = (size_t)shape->area;
    for (size_t i = self->row - first; i < end - first; i++)
        if (!worker->stabilisers[i])
            shape->kernel->fill(worker->page + i * area, area, MNTB_SLICE_ILLEGAL);
        else if (worker->stabilisers[i] != 1)
            general_census_count_row(&worker->census, shape, self->side, worker->page + i * area,
                                     worker->stabilisers[i]);
}

/* The next rows. They are copied only if they lie in more than one page. */
static int16_t *read_rows(row_reader *self, size_t rows)
{
    general_worker *worker = self->worker;
    size_t area = (size_t)worker->shape->area;
    for (size_t done = 0, count; done < rows; done += count) {
        if (self->row >= self->page_end)
            turn_page(self);
        size_t left = self->page_end - self->row;
        int16_t *values = worker->page + (page_rows(worker->shape) - left) * area;
        count = left < rows - done ? left : rows - done;
        self->row += count;
        if (count == rows)
            return values;
        memcpy(worker->block + done * area, values, count * area * sizeof *values);
    }
    return worker->block;
}

static void abridge(int16_t *codes, size_t count, int32_t horizon)
{
    int16_t last =
        (int16_t)(horizon < MAX_VALUE / 2 ? mntb_dtz_code(horizon, true) : MAX_VALUE + 1);
    for (size_t i = 0; i < count; i++)
        codes[i] = (int16_t)(codes[i] > mntb_dtz_code(2, true) && codes[i] <= last
                                 ? mntb_dtz_code(2, codes[i] & 1)
                                 : codes[i]);
}

void blocks_encode(table_blocks *blocks, general_worker *worker, solved_sector sector, size_t batch,
                   chunk *encoded)
{
    const general_shape *shape = worker->shape;
    const mntb_general_layout *layout = &shape->layout;
    own_blocks own = own_blocks_of(shape);
    uint32_t first = own.first + (uint32_t)(batch % own.batches) * own.per_batch;
    uint32_t last = (own.end - first < own.per_batch ? own.end : first + own.per_batch) - 1;
    row_reader reader = {
        worker, sector, batch >= own.batches, .row = (uint64_t)first * layout->rows_per_block,
        .end = (uint64_t)last * layout->rows_per_block + mntb_rows_in_block(layout, last)};
    worker->encoded.size = 0;
    for (uint32_t block = first; block <= last; block++) {
        uint32_t rows = mntb_rows_in_block(layout, block);
        if (!worker_go_on(worker, rows * (size_t)shape->area / LINE_UNIT))
            return;
        int16_t *values = read_rows(&reader, rows);
        if (reader.side == MNTB_BLACK && mntb_abridges_black(&layout->ending))
            abridge(values, rows * (size_t)shape->area, shape->phase.horizon);
        mntb_buffer bytes = {0};
        worker->encoded.failed |= !mntb_general_encode(worker->encoder, values, rows, &bytes);
        blocks->index[mntb_general_block_number(layout, sector.number, reader.side, block)] =
            (block_facts){bytes.size, mntb_checksum(bytes.bytes, bytes.size)};
        mntb_buffer_append(&worker->encoded, bytes.bytes, bytes.size);
        mntb_buffer_free(&bytes);
    }
    mntb_error failure;
    if (worker->encoded.failed)
        worker_lacks_memory(worker);
    else if (store_keep(&blocks->store, worker->encoded.bytes, worker->encoded.size, encoded,
                        &failure))
        worker_fail(worker, &failure);
}

/* The journals of the rows from a rank's first plane to its first block. */
static plane_range journals_before_first_block(const general_shape *shape, int rank, int ranks)
{
    const mntb_general_layout *layout = &shape->layout;
    int32_t plane = planes_of_rank(layout, rank, ranks).first;
    uint64_t first = (uint64_t)plane * layout->rows_per_plane;
    uint64_t end = (uint64_t)first_block_from(layout, plane) * layout->rows_per_block;
    end = end < mntb_rows_per_sector(layout) ? end : mntb_rows_per_sector(layout);
    return (plane_range){(int32_t)(2 * (first / page_rows(shape))),
                         (int32_t)(2 * ((end + page_rows(shape) - 1) / page_rows(shape)))};
}

/* A rank first hears from the next, since one block may span the planes of several. */
void blocks_exchange(general_worker *worker, solved_sector sector, const mntb_team *team)
{
    const general_shape *shape = worker->shape;
    mntb_buffer out = {0}, in = {0};
    if (team->rank + 1 < team->size) {
        plane_range needed = journals_before_first_block(shape, team->rank + 1, team->size);
        for (int32_t i = needed.first; i < needed.end; i++) {
            team->pass(team->context, TEAM_NOBODY, &out, team->rank + 1, &sector.journals[i].tail);
            journal_settle(&sector.journals[i], worker, sector.store, true);
        }
    }
    plane_range given = journals_before_first_block(shape, team->rank, team->size);
    for (int32_t i = given.first; team->rank > 0 && i < given.end; i++) {
        out.size = 0;
        journal_copy(&sector.journals[i], worker, sector.store, &out);
        team->pass(team->context, team->rank - 1, &out, TEAM_NOBODY, &in);
    }
    mntb_buffer_free(&out);
}
