/* Reading one position from the blocks: legality first, since a block does not record it. */
#include "probe/read.h"

#include "probe/abridged.h"
#include "probe/general_read.h"
#include "probe/krk_layers.h"

MNTB_INLINE mntb_status read_men(const mntb_legality *legality, mntb_cached_table *table,
                                 const mntb_stored_position *stored, int men, int32_t *held,
                                 mntb_error *error)
{
    *held = MNTB_SLICE_ILLEGAL;
    if (!mntb_is_legal_stored(legality, stored, men))
        return MNTB_OK;
    mntb_count_toward_expansion(table, legality, MNTB_DISTANCES, 1);
    if (men == 3 && table->is_krk) {
        mntb_krk krk = {mntb_square_of_point(stored->men[0]), mntb_square_of_point(stored->men[1]),
                        mntb_square_of_point(stored->men[2])};
        return mntb_krk_plies(table, legality->ending.board, krk, stored->side_to_move, held,
                              error);
    }
    mntb_status status = mntb_read_general(table, stored, men, held, error);
    if (table->abridges && !status && stored->side_to_move == MNTB_BLACK &&
        mntb_is_abridged_code(*held))
        return mntb_restore_code(legality, table, stored, held, error);
    return status;
}

/* With the number of men a constant, the loops over them unroll. */
mntb_status mntb_read_blocks(const mntb_entry *entry, mntb_cached_table *table,
                             const mntb_stored_position *stored, int32_t *held, mntb_error *error)
{
    const mntb_legality *legality = &entry->legality;
    switch (legality->ending.material.men) {
    case 3:
        return read_men(legality, table, stored, 3, held, error);
    case 4:
        return read_men(legality, table, stored, 4, held, error);
    case 5:
        return read_men(legality, table, stored, 5, held, error);
    default:
        return read_men(legality, table, stored, MNTB_MAX_MEN, held, error);
    }
}
