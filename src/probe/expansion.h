/* A small board's KRvK table, expanded to one byte a position for both sides to move.
 *
 * It is made once the table has been probed often enough to repay the work, and is never evicted,
 * so reading it writes nothing that threads share. */
#ifndef MNTB_PROBE_EXPANSION_H
#define MNTB_PROBE_EXPANSION_H

#include "chess/symmetry.h"
#include "probe/cached_table.h"

enum {
    MNTB_MAX_EXPANDED_SQUARES = 256
};

typedef struct mntb_expansion {
    uint32_t area;
    /* These two go by the black king's square. */
    uint8_t plane[MNTB_MAX_EXPANDED_SQUARES];
    uint8_t symmetry[MNTB_MAX_EXPANDED_SQUARES];
    uint8_t reflected[MNTB_SYMMETRIES][MNTB_MAX_EXPANDED_SQUARES];
    /* Plies less MNTB_SLICE_ILLEGAL, by plane, side to move, white king and rook. */
    uint8_t codes[];
} mntb_expansion;

bool mntb_can_be_expanded(const mntb_cached_table *table);

/* Frees the expansion, if any, and starts counting probes. There must be no readers. */
void mntb_reset_expansion(mntb_cached_table *table);

/* Leaves `sixteenths` of the cache to blocks. If the table is not one that can be expanded, or
 * memory is short, or a block is damaged, it just stays as it is. */
void mntb_expand(mntb_cached_table *table, unsigned sixteenths);

/* Gives a replaced table's memory back, though it may have readers. */
void mntb_retire_table(mntb_cached_table *table);

static inline void mntb_count_toward_expansion(mntb_cached_table *table)
{
    if (atomic_load_explicit(&table->probes_until_expansion, memory_order_relaxed) > 0 &&
        atomic_fetch_sub_explicit(&table->probes_until_expansion, 1, memory_order_relaxed) == 1)
        mntb_expand(table, 8);
}

/* The squares are numbered on the table's board. MNTB_SLICE_ILLEGAL proves nothing: an expansion
 * that has been given back says that of every position. */
static inline int32_t mntb_expanded_plies(const mntb_expansion *expansion, uint32_t white_king,
                                          uint32_t rook, uint32_t black_king, int side_to_move)
{
    const uint8_t *reflected = expansion->reflected[expansion->symmetry[black_king]];
    uint32_t plane = 2U * expansion->plane[black_king] + (uint32_t)side_to_move;
    uint32_t row = plane * expansion->area + reflected[white_king];
    return expansion->codes[row * expansion->area + reflected[rook]] + MNTB_SLICE_ILLEGAL;
}

#endif
