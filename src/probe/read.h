/* Reading one stored position from a table, whichever its codec. The "plies" of a DTZ table are its
 * codes. Where a call takes `men`, that is the ending's, given so that it can be a constant. */
#ifndef MNTB_PROBE_READ_H
#define MNTB_PROBE_READ_H

#include "probe/entries.h"
#include "probe/expansion.h"
#include "probe/krk_layers.h"
#include "table/codec/general/block.h"
#include "table/codec/general/locate.h"

/* MNTB_SLICE_ILLEGAL unless the table has an expansion, and that has the answer. */
static inline int32_t mntb_read_expansion(const mntb_entry *entry, const mntb_cached_table *table,
                                          const mntb_stored_position *stored)
{
    const mntb_expansion *expansion = atomic_load_explicit(&table->expansion, memory_order_acquire);
    if (!expansion)
        return MNTB_SLICE_ILLEGAL;
    mntb_board board = entry->legality.ending.board;
    const mntb_point *men = stored->men;
    return mntb_expanded_plies(expansion, mntb_point_index(board, men[0]),
                               mntb_point_index(board, men[1]), mntb_point_index(board, men[2]),
                               stored->side_to_move);
}

typedef struct mntb_address {
    uint32_t block, number;
} mntb_address;

static inline __attribute__((always_inline)) mntb_address
mntb_address_of(const mntb_general_layout *layout, const mntb_stored_position *stored, int men)
{
    int32_t squares[MNTB_MAX_MEN] = {0};
#pragma GCC unroll 6
    for (int man = 0; man < men; man++)
        squares[man] = (int32_t)mntb_point_index(layout->ending.board, stored->men[man]);
    mntb_general_row row =
        mntb_row_at_sum(layout, mntb_least_sum(layout, squares, men), stored->side_to_move);
    return (mntb_address){row.block, row.first + row.images[squares[layout->black_king]]};
}

static inline __attribute__((always_inline)) mntb_status
mntb_read_general(mntb_cached_table *table, const mntb_stored_position *stored, int men,
                  int32_t *plies, mntb_error *error)
{
    mntb_address address = mntb_address_of(table->layout, stored, men);
    mntb_status status = mntb_hold_block(table, address.block, error);
    if (status)
        return status;
    mntb_slot *slot = &table->slots[address.block];
    *plies = mntb_general_plies(slot->decoded.block, address.number);
    mntb_slot_leave(slot);
    return MNTB_OK;
}

/* Plies, MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL. */
static inline __attribute__((always_inline)) mntb_status
mntb_read_stored(const mntb_entry *entry, mntb_cached_table *table,
                 const mntb_stored_position *stored, int men, int32_t *plies, mntb_error *error)
{
    *plies = men == 3 ? mntb_read_expansion(entry, table, stored) : MNTB_SLICE_ILLEGAL;
    if (*plies != MNTB_SLICE_ILLEGAL || !mntb_is_legal_stored(&entry->legality, stored, men))
        return MNTB_OK;
    if (men > 3 || !table->is_krk)
        return mntb_read_general(table, stored, men, plies, error);
    mntb_count_toward_expansion(table);
    mntb_krk krk = {mntb_square_of_point(stored->men[0]), mntb_square_of_point(stored->men[1]),
                    mntb_square_of_point(stored->men[2])};
    return mntb_krk_plies(table, entry->legality.ending.board, krk, stored->side_to_move, plies,
                          error);
}

#endif
