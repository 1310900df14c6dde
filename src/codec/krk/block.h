/* A decoded block: White-to-move distances for some thousand pairs of kings.
 *
 * A slice is all rook squares for one pair. It is cut into columns and rows, and a small matrix
 * gives the distance in each cell. */
#ifndef MNTB_CODEC_KRK_BLOCK_H
#define MNTB_CODEC_KRK_BLOCK_H

#include "chess/board.h"

typedef struct mntb_slice {
    uint32_t starts; /* in `words`: each column's first file, then each row's first rank */
    uint32_t cells;  /* in `words`: the matrix, row by row */
    uint16_t columns, rows;
    uint16_t base; /* a cell c means mate in base + c moves, and 0 means no win */
} mntb_slice;

/* One allocation that holds no pointers: the slices, then 16-bit words. */
typedef struct mntb_block {
    uint32_t slice_count;
    mntb_slice slices[];
} mntb_block;

static inline const uint16_t *mntb_block_words(const mntb_block *block)
{
    return (const uint16_t *)(block->slices + block->slice_count);
}

static inline int mntb_interval_of(const uint16_t *starts, int count, int coordinate)
{
    int interval = 0;
    for (int i = 1; i < count; i++)
        interval += starts[i] <= coordinate;
    return interval;
}

enum {
    MNTB_NO_WIN = INT32_MAX
};

/* White's moves to mate, or MNTB_NO_WIN. Every value that leaves a block comes through here. */
static inline int32_t mntb_cell_moves(int32_t base, uint16_t cell)
{
    return cell ? base + cell : MNTB_NO_WIN;
}

/* An illegal position gives any value. */
static inline int32_t mntb_slice_moves(const mntb_block *block, const mntb_slice *slice,
                                       mntb_square rook)
{
    const uint16_t *words = mntb_block_words(block), *starts = words + slice->starts;
    int column = mntb_interval_of(starts, slice->columns, rook.file);
    int row = mntb_interval_of(starts + slice->columns, slice->rows, rook.rank);
    return mntb_cell_moves(slice->base,
                           words[slice->cells + (uint32_t)(row * slice->columns + column)]);
}

#endif
