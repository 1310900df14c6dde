/* Reading the statistics of a KRvK table. On a long board the histograms are long and nearly
 * polynomial, so each count is stored as its difference from an extrapolation, under zstd. */
#ifndef MNTB_TABLE_CODEC_KRK_COUNTS_H
#define MNTB_TABLE_CODEC_KRK_COUNTS_H

#include "base/bytes.h"
#include "chess/board.h"

/* Continues the straight line through the counts 4 and 8 plies earlier. The arithmetic wraps. */
static inline uint64_t mntb_extrapolate_count(const uint64_t *counts, size_t plies)
{
    const size_t period = 4;
    return plies < 2 * period ? 0 : 2 * counts[plies - period] - counts[plies - 2 * period];
}

/* Takes all that is left of `in`. `arrays` holds the statistics' arrays, and the caller frees
 * it, also after a failure: MNTB_CORRUPT_FILE or MNTB_OUT_OF_MEMORY. */
mntb_status mntb_take_statistics(mntb_cursor *in, mntb_board board, mntb_statistics *statistics,
                                 uint64_t **arrays);

#endif
