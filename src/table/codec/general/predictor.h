/* What the encoder and the decoder share (docs/format-general.md).
 *
 * A row is much like one in which a man stands a step or two away. So each segment of it names the
 * predictor that fits it best, and lists only the codes that differ. zstd packs those lists. */
#ifndef MNTB_CODEC_GENERAL_PREDICTOR_H
#define MNTB_CODEC_GENERAL_PREDICTOR_H

#include "table/codec/general/layout.h"

#include <string.h>

/* A block's first byte. */
enum {
    MNTB_WIDE_BLOCK = 1,
    MNTB_TRANSPOSED_BLOCK = 2
};

enum {
    MNTB_MODES,    /* for each segment, 2 * its predictor, + 1 if any code differs */
    MNTB_GROUPS,   /* for each of those, which groups of eight codes have one that does */
    MNTB_MASKS,    /* for each of those, which codes */
    MNTB_CHANGES,  /* half a byte for each of those that was not predicted to be 0 */
    MNTB_LITERALS, /* a byte for each of the others, and for each that escapes */
    MNTB_STREAMS
};

/* A change of n adds 2 * (n - MNTB_CHANGE_TO_ZERO) to the code, but for these two. */
enum {
    MNTB_CHANGE_TO_ZERO = 7,
    MNTB_CHANGE_ESCAPES = 15
};

enum {
    MNTB_SEGMENT = 64,
    MNTB_PREDICTORS = 37
};

/* It reads up to three rows, each so many codes back. With none it predicts zeros, with one a copy,
 * and with three their median. With two it reads the row that is back by both as well, and predicts
 * as LOCO-I does for pixels (Weinberger, Seroussi and Sapiro). */
typedef struct mntb_predictor {
    int rows;
    uint32_t back[3];
    uint32_t reach; /* the codes that must come before it; UINT32_MAX if there are no such rows */
} mntb_predictor;

void mntb_list_predictors(mntb_board board, mntb_predictor predictors[MNTB_PREDICTORS]);

static inline uint8_t mntb_median(uint8_t a, uint8_t b, uint8_t c)
{
    uint8_t low = a < b ? a : b, high = a < b ? b : a, capped = c < high ? c : high;
    return capped < low ? low : capped;
}

/* Writes a whole segment, though the row may end sooner. */
static inline void mntb_predict(const mntb_predictor *predictor, const uint8_t *segment,
                                uint8_t *restrict predicted)
{
    const uint8_t *a = segment - predictor->back[0], *b = segment - predictor->back[1];
    if (predictor->rows == 0) {
        memset(predicted, 0, MNTB_SEGMENT);
    } else if (predictor->rows == 1) {
        memcpy(predicted, a, MNTB_SEGMENT);
    } else if (predictor->rows == 2) {
        const uint8_t *both = a - predictor->back[1];
        for (int i = 0; i < MNTB_SEGMENT; i++)
            predicted[i] = (uint8_t)(a[i] + b[i] - mntb_median(a[i], b[i], both[i]));
    } else {
        const uint8_t *c = segment - predictor->back[2];
        for (int i = 0; i < MNTB_SEGMENT; i++)
            predicted[i] = mntb_median(a[i], b[i], c[i]);
    }
}

static inline uint64_t mntb_little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* A block is squares of area x area codes, if it is to be transposed. */
static inline bool mntb_can_transpose(size_t area, size_t rows)
{
    return area >= 8 && rows % area == 0;
}

void mntb_transpose_codes(const uint8_t *codes, size_t area, size_t count, uint8_t *transposed);

#endif
