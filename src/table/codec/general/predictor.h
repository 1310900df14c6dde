/* How a block is coded (docs/format-general.md): what the encoder and the decoder share.
 *
 * A row of values is much like an earlier one in which a man stands a step or two away. So each
 * segment of 64 codes names a predictor, which makes a guess from up to three earlier rows of the
 * block, and lists only the misses: the codes that differ from the guess. The lists go into five
 * streams, and zstd packs those. A block never refers to another. */
#ifndef MNTB_TABLE_CODEC_GENERAL_PREDICTOR_H
#define MNTB_TABLE_CODEC_GENERAL_PREDICTOR_H

#include "table/codec/general/layout.h"

/* A block's first byte. */
enum {
    MNTB_WIDE_BLOCK = 1,
    MNTB_TRANSPOSED_BLOCK = 2
};

enum {
    MNTB_MODES,    /* for each segment, 2 * its predictor, + 1 if it has a miss */
    MNTB_GROUPS,   /* for each segment with a miss, which of its groups of eight codes have one */
    MNTB_MASKS,    /* for each such group, which of its codes are misses */
    MNTB_CHANGES,  /* half a byte for each miss whose guess is not 0 */
    MNTB_LITERALS, /* the code of each other miss, and of each whose change escapes */
    MNTB_STREAMS
};

/* A change of n adds 2 * (n - MNTB_CHANGE_TO_ZERO) to the guess, but for these two. */
enum {
    MNTB_CHANGE_TO_ZERO = 7,
    MNTB_CHANGE_ESCAPES = 15
};

enum {
    MNTB_SEGMENT = 64,
    MNTB_CODEC_2_PREDICTORS = 37,
    MNTB_PREDICTORS = 68
};

/* How a guess is made from the earlier codes a, b and c. */
typedef enum mntb_formula {
    MNTB_ZERO,
    MNTB_COPY,     /* a */
    MNTB_GRADIENT, /* a + b - median(a, b, c), as LOCO-I predicts pixels */
    MNTB_MEDIAN,
    MNTB_SELECT, /* b where a equals c, and otherwise a */
    MNTB_FORMULAS
} mntb_formula;

typedef struct mntb_predictor {
    mntb_formula formula;
    uint32_t back[3]; /* how many codes before the guessed one a, b and c lie */
    uint32_t reach;   /* the greatest of those; UINT32_MAX if the board has no such rows */
} mntb_predictor;

void mntb_list_predictors(mntb_board board, mntb_predictor predictors[MNTB_PREDICTORS]);

#endif
