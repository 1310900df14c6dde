#include "codec/krk/piece.h"

#include "base/record.h"

enum {
    PIECE_BYTES = 4096
};

static void *take_room(mntb_piece_draft **list, size_t size)
{
    mntb_piece_draft *piece = *list;
    if (!piece || piece->capacity - piece->size < size) {
        size_t capacity = size > PIECE_BYTES ? size : PIECE_BYTES;
        if (!(piece = malloc(sizeof *piece + capacity)))
            return NULL;
        *piece = (mntb_piece_draft){*list, 0, capacity};
        *list = piece;
    }
    piece->size += size;
    return piece->records + piece->size - size;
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

void mntb_record_unpack(const mntb_record *record, uint16_t *cells)
{
    size_t count = (size_t)record->columns * record->rows;
    size_t words = mntb_cell_words(count, record->is_narrow);
    put_words(cells, record->words, words);
    for (size_t i = 0; i < count - words; i++) {
        cells[words + i] = cells[i] >> 8;
        cells[i] &= UINT8_MAX;
    }
}

bool mntb_pieces_add(mntb_piece_draft **list, uint32_t slice, const mntb_grid *grid)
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

void mntb_pieces_free(mntb_piece_draft *list)
{
    for (mntb_piece_draft *older; list; list = older) {
        older = list->older;
        free(list);
    }
}

void mntb_pieces_save(const mntb_piece_draft *list, mntb_buffer *out)
{
    for (; list; list = list->older)
        mntb_put_record(out, list->records, list->size);
    mntb_put_record(out, NULL, 0);
}

bool mntb_pieces_load(mntb_piece_draft **list, mntb_cursor *in)
{
    for (mntb_cursor saved; saved = mntb_take_record(in), mntb_bytes_left(&saved);) {
        void *room = take_room(list, mntb_bytes_left(&saved));
        if (!room)
            return false;
        memcpy(room, saved.next, mntb_bytes_left(&saved));
    }
    return true;
}
