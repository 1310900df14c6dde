/* A piece holds the slices with one black king that wait for the rest of their block. */
#ifndef MNTB_TABLE_PIECE_H
#define MNTB_TABLE_PIECE_H

#include "base/buffer.h"
#include "table/grid.h"

/* A waiting slice. Its words are the cells and then the components: the columns' starts, the rows'
 * starts and the base. */
typedef struct mntb_record {
    uint16_t slice; /* its number in the block */
    uint16_t columns, rows;
    uint16_t words[];
} mntb_record;

static inline const uint16_t *mntb_record_components(const mntb_record *record)
{
    return record->words + (size_t)record->columns * record->rows;
}

static inline const mntb_record *mntb_record_next(const mntb_record *record)
{
    return (const mntb_record *)(mntb_record_components(record) + record->columns + record->rows +
                                 1);
}

/* A piece is records end to end, in any order. False if memory ran out. */
bool mntb_piece_add(mntb_buffer *piece, uint32_t slice, const mntb_grid *grid);

#endif
