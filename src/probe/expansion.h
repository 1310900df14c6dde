/* An expansion is a small table as one flat array, in which a probe is a sum and a load. It says
 * which positions are illegal too, so no test of legality is needed.
 *
 * One man, the anchor, chooses the symmetry that brings him to his home squares. Every other man
 * then adds his square times his weight. A value of zero sends the reader to the blocks.
 *
 * A table is expanded once it has been read often enough to repay the work. An expansion is never
 * evicted, so reading it writes nothing that threads share. */
#ifndef MNTB_PROBE_EXPANSION_H
#define MNTB_PROBE_EXPANSION_H

#include "probe/cached_table.h"
#include "probe/legality.h"

enum {
    MNTB_MAX_EXPANDED_SQUARES = 256
};

typedef struct mntb_expansion {
    /* Of distances, a byte each: plies or a code, less MNTB_SLICE_ILLEGAL. Of results, two bits
     * each: 1 for a loss, 2 for a draw and 3 for a win. Zero is illegal, too long or cursed. */
    uint8_t *values;
    uint32_t files, side_weight, weights[MNTB_MAX_MEN]; /* the anchor's is 0 */
    int anchor;
    bool is_complete; /* only illegal positions are zero */
    /* These two go by the anchor's square. Where he cannot stand, the symmetry is an extra one that
     * takes every square to a1, so that the index is that of an illegal position. */
    uint32_t first[MNTB_MAX_EXPANDED_SQUARES];
    uint8_t symmetry[MNTB_MAX_EXPANDED_SQUARES];
    uint8_t images[MNTB_SYMMETRIES + 1][MNTB_MAX_EXPANDED_SQUARES];
} mntb_expansion;

static inline const mntb_expansion *mntb_expansion_of(const mntb_cached_table *table,
                                                      mntb_form form)
{
    return atomic_load_explicit(&table->forms[form].expansion, memory_order_acquire);
}

/* Frees the table's expansions, and starts counting its reads. There must be no readers. */
void mntb_reset_expansions_of(mntb_cached_table *table);

/* Says whether the table then has a complete expansion. It stays as it is if it is too large, if
 * less than `sixteenths` of the cache would be left, or if a block cannot be read. */
bool mntb_expand(mntb_cached_table *table, const mntb_legality *legality, mntb_form form,
                 unsigned sixteenths);

/* Gives a replaced table's memory back, though it may have readers. */
void mntb_retire_table(mntb_cached_table *table);

/* Counts a read that costs so many probes. The thread that takes the count to 0 expands. */
static inline void mntb_count_toward_expansion(mntb_cached_table *table,
                                               const mntb_legality *legality, mntb_form form,
                                               int probes)
{
    atomic_int *left = &table->forms[form].reads_until_expansion;
    if (atomic_load_explicit(left, memory_order_relaxed) > 0 &&
        (unsigned)atomic_fetch_sub_explicit(left, probes, memory_order_relaxed) - 1 <
            (unsigned)probes)
        mntb_expand(table, legality, form, 8);
}

static inline uint32_t mntb_expansion_square(const mntb_expansion *expansion, mntb_point point)
{
    return (point >> 16) * expansion->files + (uint16_t)point;
}

/* For this and the next, `men` is the ending's, given so that it can be a constant. */
MNTB_INLINE uint32_t mntb_index_of_squares(const mntb_expansion *expansion, const uint32_t *squares,
                                           int men, int side_to_move)
{
    uint32_t anchor = squares[expansion->anchor];
    const uint8_t *images = expansion->images[expansion->symmetry[anchor]];
    uint32_t index = expansion->first[anchor] + (uint32_t)side_to_move * expansion->side_weight;
#pragma GCC unroll 6
    for (int man = 0; man < men; man++)
        index += images[squares[man]] * expansion->weights[man];
    return index;
}

MNTB_INLINE uint32_t mntb_expansion_index(const mntb_expansion *expansion,
                                          const mntb_stored_position *stored, int men)
{
    uint32_t squares[MNTB_MAX_MEN] = {0};
#pragma GCC unroll 6
    for (int man = 0; man < men; man++)
        squares[man] = mntb_expansion_square(expansion, stored->men[man]);
    return mntb_index_of_squares(expansion, squares, men, stored->side_to_move);
}

static inline int32_t mntb_expanded_value(const mntb_expansion *expansion, uint32_t index)
{
    return expansion->values[index] + MNTB_SLICE_ILLEGAL;
}

/* False for a zero. */
static inline bool mntb_expanded_result(const mntb_expansion *expansion, uint32_t index,
                                        mntb_result *result)
{
    int value = expansion->values[index / 4] >> index % 4 * 2 & 3;
    *result = (mntb_result)(2 * (value - 2));
    return value;
}

/* The values with one man on each square in turn. False without a complete expansion. */
bool mntb_expanded_slice(const mntb_cached_table *table, const mntb_stored_position *stored,
                         int lifted, int32_t *values);

#endif
