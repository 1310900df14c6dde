/* The encoder's passes over a block, for one instruction set. Every kernel gives the same bytes. */
#ifndef MNTB_TABLE_CODEC_GENERAL_KERNEL_H
#define MNTB_TABLE_CODEC_GENERAL_KERNEL_H

#include "table/codec/general/predictor.h"

/* Rows of codes. Both arrays have room for a segment more. */
typedef struct mntb_code_rows {
    uint8_t *codes;
    uint8_t *matters; /* for each code, 0xff, or 0 if any code will do */
} mntb_code_rows;

/* Where each stream goes on. There is room for a segment more than will be kept. */
typedef struct mntb_stream_ends {
    uint8_t *next[MNTB_STREAMS];
} mntb_stream_ends;

typedef struct mntb_encoder_kernel {
    /* Writes the codes' low bytes, and their high bytes after those if any is not 0. Returns the
     * greatest code. */
    int (*split)(const int16_t *values, size_t count, mntb_code_rows rows);
    /* Appends the rows' segments to the streams, with a whole byte for each change. Each code that
     * does not matter becomes what the decoder will find there. */
    void (*transform)(const mntb_predictor *predictors, size_t area, mntb_code_rows rows,
                      size_t count, mntb_stream_ends *out);
} mntb_encoder_kernel;

extern const mntb_encoder_kernel mntb_portable_encoder, mntb_avx2_encoder, mntb_avx512_encoder;

#endif
