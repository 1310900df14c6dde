/* Reading one stored position from the blocks of a general table, whether it is legal or not. Where
 * a call takes `men`, that is the ending's, given so that it can be a constant. */
#ifndef MNTB_PROBE_GENERAL_READ_H
#define MNTB_PROBE_GENERAL_READ_H

#include "probe/cached_table.h"
#include "probe/legality.h"
#include "table/codec/general/block.h"
#include "table/codec/general/locate.h"

typedef struct mntb_address {
    uint32_t block, number;
} mntb_address;

MNTB_INLINE mntb_address mntb_address_of(const mntb_general_layout *layout,
                                         const mntb_stored_position *stored, int men)
{
    int32_t squares[MNTB_MAX_MEN] = {0};
#pragma GCC unroll 6
    for (int man = 0; man < men; man++)
        squares[man] = (int32_t)mntb_point_index(layout->ending.board, stored->men[man]);
    mntb_general_row row =
        mntb_row_at_sum(layout, mntb_least_sum(layout, squares, men), stored->side_to_move);
    return (mntb_address){row.block, row.first + row.images[squares[layout->black_king]]};
}

MNTB_INLINE mntb_status mntb_read_general(mntb_cached_table *table,
                                          const mntb_stored_position *stored, int men,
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

#endif
