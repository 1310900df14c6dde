/* A table's statistics as bytes. The arrays of a long board are long and nearly polynomial, so
 * they are stored as differences, under zstd. */
#ifndef MNTB_CODEC_KRK_COUNTS_H
#define MNTB_CODEC_KRK_COUNTS_H

#include "base/bytes.h"
#include "chess/board.h"

void mntb_put_statistics(mntb_buffer *out, const mntb_statistics *statistics);

/* Takes all that is left of `in`. `arrays` holds the statistics' two arrays, and the caller frees
 * it, also after a failure: MNTB_CORRUPT_FILE or MNTB_OUT_OF_MEMORY. */
mntb_status mntb_take_statistics(mntb_cursor *in, mntb_board board, mntb_statistics *statistics,
                                 uint64_t **arrays);

#endif
