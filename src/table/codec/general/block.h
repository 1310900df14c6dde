/* A decoded block of any ending but KRvK: one code for each position, row after row (layout.h).
 * A code is 0 for a draw, and otherwise the value + 1, where a value is plies in a DTM table and
 * mntb_dtz_code in a DTZ table. The code of an illegal position may be anything. */
#ifndef MNTB_TABLE_CODEC_GENERAL_BLOCK_H
#define MNTB_TABLE_CODEC_GENERAL_BLOCK_H

#include "table/codec/codec.h"
#include "table/codec/general/kernel.h"

typedef struct mntb_general_block {
    uint32_t count;
    bool wide; /* the codes' high bytes follow all their low ones */
    uint8_t codes[];
} mntb_general_block;

/* These give the value, or MNTB_SLICE_DRAW. */
static inline int32_t mntb_plies_of_code(int32_t code)
{
    return code - 1;
}

static inline int32_t mntb_general_plies(const mntb_general_block *block, uint32_t number)
{
    return mntb_plies_of_code(block->codes[number] |
                              (block->wide ? block->codes[block->count + number] << 8 : 0));
}

mntb_status mntb_general_decode(const void *layout, uint32_t number, const uint8_t *bytes,
                                size_t size, mntb_decoded *decoded);

/* mntb_general_decode uses the fastest kernel. This takes any that the processor runs. */
mntb_status mntb_decode_with(const mntb_block_kernel *kernel, const mntb_general_layout *layout,
                             uint32_t number, mntb_cursor in, mntb_decoded *decoded);

/* Its layout is an mntb_general_layout. */
extern const mntb_codec mntb_general_codec;

#endif
