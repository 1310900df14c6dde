/* The passes over a block's codes, for one instruction set. Every kernel gives the same bytes.
 *
 * The passes read and write whole segments, so each array has room for a segment more than it
 * holds. Here the stream of changes has a whole byte for each change. */
#ifndef MNTB_TABLE_CODEC_GENERAL_KERNEL_H
#define MNTB_TABLE_CODEC_GENERAL_KERNEL_H

#include "table/codec/general/predictor.h"

/* What the encoder is to store. */
typedef struct mntb_code_rows {
    uint8_t *codes;
    uint8_t *matters; /* for each code, 0xff, or 0 if any code will do */
    size_t count, area;
} mntb_code_rows;

typedef struct mntb_streams {
    uint8_t *first[MNTB_STREAMS], *end[MNTB_STREAMS];
} mntb_streams;

typedef struct mntb_block_kernel {
    /* Turns values into the low bytes of their codes, followed by the high bytes if any of those is
     * not 0. Returns the greatest code. */
    int (*split)(const int16_t *values, mntb_code_rows rows);
    /* The cost of a sample of the rows, for comparing two ways to lay out one block. */
    uint64_t (*estimate)(const mntb_predictor *predictors, mntb_code_rows rows);
    /* Appends to the streams. A code that does not matter becomes what the decoder will find. */
    void (*encode)(const mntb_predictor *predictors, mntb_code_rows rows, mntb_streams *out);
    /* False unless the streams hold exactly these rows; one change may be left over. */
    bool (*decode)(const mntb_predictor *predictors, const mntb_streams *in, size_t area,
                   size_t count, uint8_t *codes);
} mntb_block_kernel;

/* The last two exist on x86-64 alone. */
extern const mntb_block_kernel mntb_portable_block_kernel, mntb_avx2_block_kernel,
    mntb_avx512_block_kernel;

/* The kernels that this processor runs, fastest first; NULL after the last. */
const mntb_block_kernel *mntb_block_kernel_at(int number);

#endif
