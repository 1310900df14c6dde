/* A block of a general table with the distances left out. A search needs only results, and at two
 * bits a position the cache holds four times as many of them.
 *
 * Positions are numbered as in the full block. In a DTM table no win is cursed. */
#ifndef MNTB_PROBE_RESULT_BLOCK_H
#define MNTB_PROBE_RESULT_BLOCK_H

#include "table/codec/codec.h"

/* A position's grade is 0 for a draw, 1 for a loss and 2 for a win, plus this if it is cursed. */
enum {
    MNTB_CURSED_GRADE = 4
};

typedef struct mntb_result_block {
    uint8_t bits; /* for each position: 0 if all are alike, 4 if some are cursed, and otherwise 2 */
    uint8_t grades[];
} mntb_result_block;

static inline mntb_result mntb_result_at(const mntb_result_block *block, uint32_t number)
{
    static const int8_t results[8] = {MNTB_RESULT_DRAW, MNTB_RESULT_LOSS, MNTB_RESULT_WIN,
                                      [MNTB_CURSED_GRADE + 1] = MNTB_RESULT_BLESSED_LOSS,
                                      MNTB_RESULT_CURSED_WIN};
    /* With a branch for the usual width, the grade is fetched from memory along with the head. */
    if (__builtin_expect(block->bits == 2, true))
        return (mntb_result)results[block->grades[number / 4] >> number % 4 * 2 & 3];
    uint32_t bit = number * block->bits;
    return (mntb_result)results[block->grades[bit / 8] >> bit % 8 & 7];
}

/* Replaces a decoded general block with its results, and frees it in any case. Values above
 * `last_in_time` are cursed. */
mntb_status mntb_keep_results(mntb_decoded *decoded, int32_t last_in_time);

#endif
