#include "codec/krk/pending.h"

#include "base/record.h"

enum {
    CHUNK_BYTES = 4096
};

static void *take_room(mntb_chunk **list, size_t size)
{
    mntb_chunk *chunk = *list;
    if (!chunk || chunk->capacity - chunk->size < size) {
        size_t capacity = size > CHUNK_BYTES ? size : CHUNK_BYTES;
        if (!(chunk = malloc(sizeof *chunk + capacity)))
            return NULL;
        *chunk = (mntb_chunk){*list, 0, capacity};
        *list = chunk;
    }
    chunk->size += size;
    return chunk->records + chunk->size - size;
}

static uint16_t *put_words(uint16_t *end, const uint16_t *words, size_t count)
{
    memcpy(end, words, count * sizeof *words);
    return end + count;
}

static bool fit_bytes(const uint16_t *cells, size_t count)
{
    uint16_t all = 0;
    for (size_t i = 0; i < count; i++)
        all |= cells[i];
    return all <= UINT8_MAX;
}

/* The first half of the cells are the words' low bytes. */
static uint16_t *put_narrow(uint16_t *restrict end, const uint16_t *cells, size_t count)
{
    size_t words = mntb_cell_words(count, true);
    end[words - 1] = cells[words - 1];
    for (size_t i = 0; i < count / 2; i++)
        end[i] = (uint16_t)(cells[i] | cells[words + i] << 8);
    return end + words;
}

bool mntb_chunks_add(mntb_chunk **list, uint32_t slice, const mntb_grid *grid)
{
    size_t columns = (size_t)grid->columns, rows = (size_t)grid->rows;
    bool is_narrow = fit_bytes(grid->cells, columns * rows);
    size_t words = mntb_cell_words(columns * rows, is_narrow) + columns + rows + 1;
    mntb_record *record = take_room(list, sizeof *record + words * sizeof *record->words);
    if (!record)
        return false;
    *record = (mntb_record){(uint16_t)slice, (uint16_t)columns, (uint16_t)rows, is_narrow};
    uint16_t *end =
        (is_narrow ? put_narrow : put_words)(record->words, grid->cells, columns * rows);
    end = put_words(end, grid->file_starts, columns);
    *put_words(end, grid->rank_starts, rows) = (uint16_t)grid->base;
    return true;
}

void mntb_chunks_free(mntb_chunk *list)
{
    for (mntb_chunk *older; list; list = older) {
        older = list->older;
        free(list);
    }
}

void mntb_chunks_save(const mntb_chunk *list, mntb_buffer *out)
{
    for (; list; list = list->older)
        mntb_put_record(out, list->records, list->size);
    mntb_put_record(out, NULL, 0);
}

bool mntb_chunks_load(mntb_chunk **list, mntb_cursor *in)
{
    for (mntb_cursor saved; saved = mntb_take_record(in), mntb_bytes_left(&saved);) {
        void *room = take_room(list, mntb_bytes_left(&saved));
        if (!room)
            return false;
        memcpy(room, saved.next, mntb_bytes_left(&saved));
    }
    return true;
}
