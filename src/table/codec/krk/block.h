/* A decoded block of KRvK: the distances with White to move, for about a thousand pairs of
 * kings.
 *
 * A slice is all the rook's squares for one pair. Cuts divide the board into columns and rows
 * within which the distance is the same, and a small matrix gives the distance in each cell.
 * Slices share their lists of cuts and their matrices, and numbers have no more bits than they
 * need, so that a cache holds many blocks. */
#ifndef MNTB_TABLE_CODEC_KRK_BLOCK_H
#define MNTB_TABLE_CODEC_KRK_BLOCK_H

#include "chess/board.h"
#include "table/codec/krk/bits.h"
#include "table/codec/krk/lanes.h"

/* The fields of a slice's record. */
enum {
    MNTB_FILE_CUTS, /* how many of the block's cuts come before its list */
    MNTB_RANK_CUTS,
    MNTB_MATRIX, /* an offset in the block's bytes */
    MNTB_BASE,
    MNTB_FIELDS
};

/* A record holds each field's excess over the least in its block. */
typedef struct mntb_field {
    uint32_t least;
    uint8_t first_bit, width;
} mntb_field;

/* One allocation that holds no pointers. */
typedef struct mntb_block {
    mntb_field fields[MNTB_FIELDS];
    uint32_t cuts; /* the offset of the first */
    uint16_t record_bits;
    bool wide_cuts;  /* a cut takes two bytes, not one */
    uint8_t bytes[]; /* the records, the cuts, the matrices, and room to read a vector anywhere */
} mntb_block;

/* A matrix is this, and then its cells, row by row. */
typedef struct __attribute__((packed)) mntb_matrix_shape {
    uint16_t columns, rows;
    uint8_t cell_bits;
} mntb_matrix_shape;

/* The first line of every interval but the first, rising. */
typedef struct mntb_cuts {
    const uint8_t *bytes;
    int count;
    bool wide;
} mntb_cuts;

/* A slice as it is read. It points into its block. */
typedef struct mntb_slice {
    mntb_cuts files, ranks;
    const uint8_t *cells;
    int cell_bits, row_bits;
    int32_t base; /* a cell c means mate in base + c moves, and 0 means no win */
} mntb_slice;

static inline uint32_t mntb_field_of(const mntb_block *block, uint32_t slice, int name)
{
    mntb_field field = block->fields[name];
    return field.least +
           mntb_read_bits(block->bytes, slice * block->record_bits + field.first_bit, field.width);
}

static inline mntb_cuts mntb_cuts_of(const mntb_block *block, uint32_t slice, int name, int count)
{
    uint32_t offset = block->cuts + (mntb_field_of(block, slice, name) << block->wide_cuts);
    return (mntb_cuts){block->bytes + offset, count, block->wide_cuts};
}

static inline mntb_slice mntb_slice_of(const mntb_block *block, uint32_t slice)
{
    const uint8_t *matrix = block->bytes + mntb_field_of(block, slice, MNTB_MATRIX);
    mntb_matrix_shape shape;
    memcpy(&shape, matrix, sizeof shape);
    return (mntb_slice){.files = mntb_cuts_of(block, slice, MNTB_FILE_CUTS, shape.columns - 1),
                        .ranks = mntb_cuts_of(block, slice, MNTB_RANK_CUTS, shape.rows - 1),
                        .cells = matrix + sizeof shape,
                        .cell_bits = shape.cell_bits,
                        .row_bits = shape.columns * shape.cell_bits,
                        .base = (int32_t)mntb_field_of(block, slice, MNTB_BASE)};
}

static inline int mntb_cut_at(mntb_cuts cuts, int number)
{
    uint16_t cut = cuts.bytes[number];
    if (cuts.wide)
        memcpy(&cut, cuts.bytes + (size_t)number * sizeof cut, sizeof cut);
    return cut;
}

/* The interval that holds a line. The lanes past the list's end hold anything. */
static inline int mntb_cuts_up_to(mntb_cuts cuts, int line)
{
    int passed = 0;
    unsigned beyond;
    do {
        mntb_lanes lanes = cuts.wide ? mntb_lanes_load(cuts.bytes + (size_t)passed * 2)
                                     : mntb_lanes_widen(cuts.bytes + passed);
        beyond = mntb_lanes_set(lanes > (int16_t)line);
        passed += __builtin_ctz(beyond | 1U << MNTB_LANES);
    } while (!beyond & (passed < cuts.count));
    return passed < cuts.count ? passed : cuts.count;
}

enum {
    MNTB_NO_WIN = INT32_MAX
};

/* White's moves to mate, or MNTB_NO_WIN. Every value that leaves a block comes through here. */
static inline int32_t mntb_cell_moves(const mntb_slice *slice, int32_t first_bit)
{
    uint32_t cell = mntb_read_bits(slice->cells, (uint32_t)first_bit, (uint32_t)slice->cell_bits);
    return cell ? slice->base + (int32_t)cell : MNTB_NO_WIN;
}

/* An illegal position gives any value. */
static inline int32_t mntb_slice_moves(const mntb_slice *slice, mntb_square rook)
{
    return mntb_cell_moves(slice, mntb_cuts_up_to(slice->ranks, rook.rank) * slice->row_bits +
                                      mntb_cuts_up_to(slice->files, rook.file) * slice->cell_bits);
}

#endif
