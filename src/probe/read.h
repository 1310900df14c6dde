/* Reading the exact value of one stored position, from whatever form its table has in the cache. */
#ifndef MNTB_PROBE_READ_H
#define MNTB_PROBE_READ_H

#include "probe/entries.h"
#include "probe/expansion.h"

mntb_status mntb_read_blocks(const mntb_entry *entry, mntb_cached_table *table,
                             const mntb_stored_position *stored, int32_t *held, mntb_error *error);

/* Sets `held` to plies, or to a code in a DTZ table, or to MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL.
 * `men` is the ending's, given so that it can be a constant. */
MNTB_INLINE mntb_status mntb_read_stored(const mntb_entry *entry, mntb_cached_table *table,
                                         const mntb_stored_position *stored, int men, int32_t *held,
                                         mntb_error *error)
{
    const mntb_expansion *expansion = mntb_expansion_of(table, MNTB_DISTANCES);
    if (expansion) {
        *held = mntb_expanded_value(expansion, mntb_expansion_index(expansion, stored, men));
        if (*held != MNTB_SLICE_ILLEGAL)
            return MNTB_OK;
    }
    return mntb_read_blocks(entry, table, stored, held, error);
}

#endif
