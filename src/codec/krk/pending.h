/* The slices that wait for the rest of their block. */
#ifndef MNTB_CODEC_KRK_PENDING_H
#define MNTB_CODEC_KRK_PENDING_H

#include "base/bytes.h"
#include "codec/krk/grid.h"

#include <string.h>

/* A waiting slice. Its words are the cells and then the components: the columns' starts, the rows'
 * starts and the base. Cells nearly always fit bytes, and then are kept two to a word. */
typedef struct mntb_record {
    uint16_t slice; /* its number in the block */
    uint16_t columns, rows, is_narrow;
    uint16_t words[];
} mntb_record;

static inline size_t mntb_cell_words(size_t cells, bool is_narrow)
{
    return (cells + is_narrow) >> is_narrow;
}

static inline const uint16_t *mntb_record_components(const mntb_record *record)
{
    return record->words +
           mntb_cell_words((size_t)record->columns * record->rows, record->is_narrow);
}

static inline void mntb_record_unpack(const mntb_record *record, uint16_t *cells)
{
    size_t count = (size_t)record->columns * record->rows;
    size_t words = mntb_cell_words(count, record->is_narrow);
    memcpy(cells, record->words, words * sizeof *cells);
    for (size_t i = 0; i < count - words; i++) {
        cells[words + i] = cells[i] >> 8;
        cells[i] &= UINT8_MAX;
    }
}

static inline const mntb_record *mntb_record_next(const mntb_record *record)
{
    return (const mntb_record *)(mntb_record_components(record) + record->columns + record->rows +
                                 1);
}

/* Records end to end, in any order. A block's chunks are a list, newest first. They have one size
 * and never move, because growing and freeing many sizes of buffer fragments the heap. */
typedef struct mntb_chunk {
    struct mntb_chunk *older;
    size_t size, capacity;
    uint8_t records[];
} mntb_chunk;

/* Calls that return bool are false when memory has run out. */
bool mntb_chunks_add(mntb_chunk **list, uint32_t slice, const mntb_grid *grid);
void mntb_chunks_free(mntb_chunk *list);

/* For checkpoints, which the same build reads back under a checksum. */
void mntb_chunks_save(const mntb_chunk *list, mntb_buffer *out);
bool mntb_chunks_load(mntb_chunk **list, mntb_cursor *in);

#endif
