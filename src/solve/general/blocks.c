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

typedef struct row_reader {
    general_worker *worker;
    solved_sector sector;
    int side;
    uint64_t page; /* that the worker has painted */
} row_reader;

static const int16_t *read_row(row_reader *self, uint64_t row)
{
    const general_shape *shape = self->worker->shape;
    uint64_t page = row / page_rows(shape);
    if (page != self->page)
        journal_paint(&self->sector.journals[2 * page + (size_t)self->side], self->worker,
                      self->sector.store, 0, self->worker->page);
    self->page = page;
    return self->worker->page + (row - page * page_rows(shape)) * (size_t)shape->area;
}

/* Copies a block's rows, and counts them. Those that are stored elsewhere become illegal. */
static void gather_block(row_reader *reader, uint32_t block)
{
    general_worker *worker = reader->worker;
    const general_shape *shape = worker->shape;
    const mntb_general_layout *layout = &shape->layout;
    uint64_t row = (uint64_t)block * layout->rows_per_block;
    size_t area = (size_t)shape->area;
    int32_t squares[MNTB_MAX_MEN] = {0};
    const int16_t *values = NULL;
    for (uint32_t i = 0, rows = mntb_rows_in_block(layout, block); i < rows;
         i++, row++, values += area) {
        if (!i || ++squares[shape->fast] == shape->area) {
            mntb_place_plane(layout, reader->sector.number,
                             (uint32_t)(row / layout->rows_per_plane), squares);
            mntb_place_row(layout, row % layout->rows_per_plane, squares);
            values = read_row(reader, row);
        }
        mntb_stored_row stored = mntb_find_stored_row(layout, squares);
        if (stored.row == row) {
            memcpy(worker->block + i * area, values, area * sizeof *values);
            general_census_count_row(&worker->census, shape, reader->side, values,
                                     stored.symmetries);
        } else {
            shape->kernel->fill(worker->block + i * area, area, MNTB_SLICE_ILLEGAL);
        }
    }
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
    row_reader reader = {worker, sector, batch >= own.batches, UINT64_MAX};
    uint32_t first = own.first + (uint32_t)(batch % own.batches) * own.per_batch;
    worker->encoded.size = 0;
    for (uint32_t block = first; block < first + own.per_batch && block < own.end; block++) {
        uint32_t rows = mntb_rows_in_block(layout, block);
        if (!worker_go_on(worker, rows * (size_t)shape->area / LINE_UNIT))
            return;
        gather_block(&reader, block);
        if (reader.side == MNTB_BLACK && mntb_abridges_black(&layout->ending))
            abridge(worker->block, rows * (size_t)shape->area, shape->phase.horizon);
        mntb_buffer bytes = {0};
        worker->encoded.failed |=
            !mntb_general_encode(worker->encoder, worker->block, rows, &bytes);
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
