#include "solve/general/journal.h"

#include "solve/general/smaller.h"

void put_line_entries(const general_shape *shape, mntb_buffer *out, size_t stack, int32_t layer,
                      int32_t value, const uint64_t *words, const uint64_t *mask)
{
    for (size_t first = 0; first < shape->pitch; first += WORD_BITS) {
        line_entry *entry = mntb_buffer_reserve(out, sizeof *entry);
        if (!entry)
            return;
        entry->first_row = (uint32_t)(stack * (size_t)shape->area + first);
        entry->layer = (int16_t)layer;
        entry->value = (int16_t)value;
        size_t count = shape->pitch - first < WORD_BITS ? shape->pitch - first : WORD_BITS;
        count = shape->kernel->pack(words + first, mask + first, count, &entry->bits);
        out->size += count ? entry_size(count) : 0;
    }
}

void journal_settle(journal *self, general_worker *worker, chunk_store *store, bool last)
{
    /* The next entry still fits without the tail's growing past a chunk. */
    if (!last && self->tail.size + sizeof(line_entry) < JOURNAL_CHUNK_BYTES && !self->tail.failed)
        return;
    mntb_error failure;
    chunk *kept = mntb_buffer_reserve(&self->chunks, sizeof *kept);
    if (!kept || self->tail.failed)
        worker_lacks_memory(worker);
    else if (store_keep(store, self->tail.bytes, self->tail.size, kept, &failure) != MNTB_OK)
        worker_fail(worker, &failure);
    else if (kept->size)
        self->chunks.size += sizeof *kept;
    self->tail.size = 0;
    if (last)
        mntb_buffer_free(&self->tail);
}

static size_t chunk_count(const journal *self)
{
    return self->chunks.size / sizeof(chunk);
}

/* After a failure there are no bytes. */
static mntb_cursor read_chunk(const journal *self, size_t number, general_worker *worker,
                              chunk_store *store)
{
    const chunk *kept = (const chunk *)self->chunks.bytes + number;
    const uint8_t *bytes;
    mntb_error failure;
    if (store_read(store, kept, &worker->scratch, &bytes, &failure) == MNTB_OK)
        return mntb_cursor_over(bytes, kept->size);
    worker_fail(worker, &failure);
    return mntb_cursor_over("", 0);
}

void journal_paint(const journal *self, general_worker *worker, chunk_store *store, int32_t horizon,
                   const uint8_t *stabilisers, int side)
{
    const general_shape *shape = worker->shape;
    int16_t *values = worker->page;
    size_t area = (size_t)shape->area;
    shape->kernel->fill(values, page_values(shape), MNTB_SLICE_ILLEGAL);
    for (size_t number = 0; number < chunk_count(self); number++)
        for (mntb_cursor in = read_chunk(self, number, worker, store); in.next < in.end;) {
            const line_entry *entry = (const line_entry *)in.next;
            int32_t value = horizon ? keep_result(entry->value, horizon, horizon) : entry->value;
            size_t count = shape->kernel->paint(values + entry->first_row * area +
                                                    (size_t)entry->layer * WORD_BITS,
                                                area, &entry->bits, (int16_t)value);
            if (stabilisers)
                general_census_add(
                    &worker->census, side, value,
                    shape->kernel->count(&entry->bits, stabilisers + entry->first_row));
            in.next += entry_size(count);
        }
}

void journal_copy(const journal *self, general_worker *worker, chunk_store *store, mntb_buffer *out)
{
    for (size_t number = 0; number < chunk_count(self); number++) {
        mntb_cursor in = read_chunk(self, number, worker, store);
        mntb_buffer_append(out, in.next, mntb_bytes_left(&in));
    }
    mntb_buffer_append(out, self->tail.bytes, self->tail.size);
}

void journal_free(journal *self, chunk_store *store)
{
    for (size_t number = 0; number < chunk_count(self); number++)
        store_drop(store, (chunk *)self->chunks.bytes + number);
    mntb_buffer_free(&self->chunks);
    mntb_buffer_free(&self->tail);
}
