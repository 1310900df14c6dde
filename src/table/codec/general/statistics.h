/* Reading the statistics in a header of codec 2, 3 or 4. Every square and length in them is
 * tested against its limit, since the header may hold any bytes. */
#ifndef MNTB_TABLE_CODEC_GENERAL_STATISTICS_H
#define MNTB_TABLE_CODEC_GENERAL_STATISTICS_H

#include "chess/ending.h"

enum {
    MNTB_MAX_GENERAL_PLIES = 32000
};

/* Takes all that is left of `in`. `counts` holds the statistics' arrays, and the caller frees it,
 * also after a failure: MNTB_CORRUPT_FILE or MNTB_OUT_OF_MEMORY. */
mntb_status mntb_take_general_statistics(mntb_cursor *in, const mntb_ending *ending,
                                         mntb_statistics *statistics, uint64_t **counts);

#endif
