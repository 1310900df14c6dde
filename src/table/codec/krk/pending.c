/* A waiting slice is a record in a list of chunks. Records never move, so a later slice can
 * refer to an earlier one's cells in place of a copy. */
#include "table/codec/krk/pending.h"

#include "base/record.h"

#include <string.h>
#include <xxhash.h>

enum {
    CHUNK_BYTES = 2048,
    RECENT_MATRICES = 256
};

/* Records end to end, in any order. A block's chunks are a list, newest first. They have one size
 * and never move, because growing and freeing many sizes of buffer fragments the heap. */
typedef struct mntb_chunk {
    struct mntb_chunk *older;
    size_t size, capacity;
    uint8_t records[];
} mntb_chunk;

static mntb_chunk *take_spare(mntb_spare_chunks *spare)
{
    pthread_mutex_lock(&spare->lock);
    mntb_chunk *chunk = spare->first;
    if (chunk)
        spare->first = chunk->older;
    pthread_mutex_unlock(&spare->lock);
    return chunk;
}

static void free_chunks(mntb_chunk *chunk)
{
    for (mntb_chunk *older; chunk; chunk = older) {
        older = chunk->older;
        free(chunk);
    }
}

void mntb_spare_chunks_free(mntb_spare_chunks *spare)
{
    free_chunks(spare->first);
    spare->first = NULL;
}

/* Returns room at the end of the first chunk. The caller adds what it uses to that chunk's size. */
static void *find_room(mntb_pending *pending, size_t size)
{
    mntb_chunk *chunk = pending->chunks;
    if (!chunk || chunk->capacity - chunk->size < size) {
        size_t capacity = size > CHUNK_BYTES ? size : CHUNK_BYTES;
        chunk = pending->spare && capacity == CHUNK_BYTES ? take_spare(pending->spare) : NULL;
        if (!chunk && !(chunk = malloc(sizeof *chunk + capacity)))
            return NULL;
        *chunk = (mntb_chunk){pending->chunks, 0, capacity};
        pending->chunks = chunk;
    }
    return chunk->records + chunk->size;
}

static size_t starts_size(const mntb_record *record)
{
    return ((size_t)record->columns + record->rows) * record->start_bytes;
}

static size_t cells_size(const mntb_record *record)
{
    return (size_t)record->columns * record->rows * record->cell_bytes;
}

static size_t record_size(const mntb_record *record)
{
    return sizeof *record + (starts_size(record) + cells_size(record) + 1) / 2 * 2;
}

static uint8_t bytes_for_each(const uint16_t *numbers, size_t count)
{
    uint16_t all = 0;
    for (size_t i = 0; i < count; i++)
        all |= numbers[i];
    return 1 + (all > UINT8_MAX);
}

static uint8_t *pack(uint8_t *restrict end, const uint16_t *numbers, size_t count, size_t bytes)
{
    if (bytes > 1)
        memcpy(end, numbers, count * bytes);
    else
        for (size_t i = 0; i < count; i++)
            end[i] = (uint8_t)numbers[i];
    return end + count * bytes;
}

static void unpack(uint16_t *restrict numbers, const uint8_t *packed, size_t count, size_t bytes)
{
    if (bytes > 1)
        memcpy(numbers, packed, count * bytes);
    else
        for (size_t i = 0; i < count; i++)
            numbers[i] = packed[i];
}

/* Drops the record's cells if a recent one has the same. */
static void share_matrix(mntb_pending *pending, mntb_record *record)
{
    const uint8_t *cells = record->bytes + starts_size(record);
    size_t size = cells_size(record);
    const mntb_record **slot = &pending->recent[XXH3_64bits(cells, size) % RECENT_MATRICES];
    const mntb_record *like = *slot;
    if (like && like->columns == record->columns && like->rows == record->rows &&
        like->cell_bytes == record->cell_bytes &&
        memcmp(like->bytes + starts_size(like), cells, size) == 0) {
        record->matrix = like->matrix;
        record->cell_bytes = 0;
    } else {
        record->matrix = (uint16_t)pending->matrices++;
        *slot = record;
    }
}

bool mntb_pending_add(mntb_pending *pending, uint32_t slice, const mntb_grid *grid)
{
    size_t columns = (size_t)grid->columns, rows = (size_t)grid->rows;
    uint16_t last_starts[] = {grid->file_starts[columns - 1], grid->rank_starts[rows - 1]};
    mntb_record head = {.slice = (uint16_t)slice,
                        .columns = (uint16_t)columns,
                        .rows = (uint16_t)rows,
                        .base = (uint16_t)grid->base,
                        .start_bytes = bytes_for_each(last_starts, 2),
                        .cell_bytes = bytes_for_each(grid->cells, columns * rows)};
    if (!pending->recent)
        pending->recent = calloc(RECENT_MATRICES, sizeof(const mntb_record *));
    mntb_record *record = pending->recent ? find_room(pending, record_size(&head)) : NULL;
    if (!record)
        return false;
    *record = head;
    uint8_t *end = pack(record->bytes, grid->file_starts, columns, head.start_bytes);
    end = pack(end, grid->rank_starts, rows, head.start_bytes);
    pack(end, grid->cells, columns * rows, head.cell_bytes);
    share_matrix(pending, record);
    pending->chunks->size += record_size(record);
    return true;
}

void mntb_pending_free(mntb_pending *pending)
{
    mntb_spare_chunks *spare = pending->spare;
    if (spare && pending->chunks) {
        mntb_chunk *oldest = pending->chunks;
        while (oldest->older)
            oldest = oldest->older;
        pthread_mutex_lock(&spare->lock);
        oldest->older = spare->first;
        spare->first = pending->chunks;
        pthread_mutex_unlock(&spare->lock);
    } else {
        free_chunks(pending->chunks);
    }
    free(pending->recent);
    *pending = (mntb_pending){.spare = spare};
}

void mntb_pending_list(const mntb_pending *pending, const mntb_record **by_slice,
                       const mntb_record **by_matrix)
{
    for (const mntb_chunk *chunk = pending->chunks; chunk; chunk = chunk->older)
        for (size_t at = 0; at < chunk->size;) {
            const mntb_record *record = (const mntb_record *)(chunk->records + at);
            by_slice[record->slice] = record;
            if (record->cell_bytes)
                by_matrix[record->matrix] = record;
            at += record_size(record);
        }
}

void mntb_record_components(const mntb_record *record, uint16_t *components)
{
    size_t count = (size_t)record->columns + record->rows;
    unpack(components, record->bytes, count, record->start_bytes);
    components[count] = record->base;
}

void mntb_record_cells(const mntb_record *record, uint16_t *cells)
{
    unpack(cells, record->bytes + starts_size(record), (size_t)record->columns * record->rows,
           record->cell_bytes);
}

void mntb_pending_save(const mntb_pending *pending, mntb_buffer *out)
{
    mntb_put_varint(out, pending->matrices);
    for (const mntb_chunk *chunk = pending->chunks; chunk; chunk = chunk->older)
        mntb_put_record(out, chunk->records, chunk->size);
    mntb_put_record(out, NULL, 0);
}

bool mntb_pending_load(mntb_pending *pending, mntb_cursor *in)
{
    pending->matrices = (uint32_t)mntb_take_varint(in);
    for (mntb_cursor saved; saved = mntb_take_record(in), mntb_bytes_left(&saved);) {
        void *room = find_room(pending, mntb_bytes_left(&saved));
        if (!room)
            return false;
        memcpy(room, saved.next, mntb_bytes_left(&saved));
        pending->chunks->size += mntb_bytes_left(&saved);
    }
    return true;
}
