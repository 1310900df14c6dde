/* A block may be coded transposed, so that a row has the fastest man on every square in place of
 * Black's king. It then consists of squares of area x area codes, each transposed by itself. */
#ifndef MNTB_TABLE_CODEC_GENERAL_TRANSPOSE_H
#define MNTB_TABLE_CODEC_GENERAL_TRANSPOSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool mntb_can_transpose(size_t area, size_t rows)
{
    return area >= 8 && rows % area == 0;
}

/* `count` is a whole number of squares. The arrays do not overlap. */
void mntb_transpose_codes(const uint8_t *codes, size_t area, size_t count, uint8_t *transposed);

#endif
