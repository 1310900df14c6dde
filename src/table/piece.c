#include "table/piece.h"

#include <string.h>

static uint16_t *put_words(uint16_t *end, const uint16_t *words, size_t count)
{
    memcpy(end, words, count * sizeof *words);
    return end + count;
}

bool mntb_piece_add(mntb_buffer *piece, uint32_t slice, const mntb_grid *grid)
{
    size_t columns = (size_t)grid->columns, rows = (size_t)grid->rows;
    size_t size = sizeof(mntb_record) + (columns * rows + columns + rows + 1) * sizeof(uint16_t);
    /* Pieces are small and many, so they grow in a few long strides. */
    if (piece->capacity - piece->size <= size && !mntb_buffer_grow(piece, 8 * size))
        return false;
    mntb_record *record = (mntb_record *)(piece->bytes + piece->size);
    *record = (mntb_record){(uint16_t)slice, (uint16_t)columns, (uint16_t)rows};
    uint16_t *end = put_words(record->words, grid->cells, columns * rows);
    end = put_words(end, grid->file_starts, columns);
    *put_words(end, grid->rank_starts, rows) = (uint16_t)grid->base;
    piece->size += size;
    return true;
}
