/* Restoring the distances that a DTZ table leaves out (see mntb_abridges_black). */
#ifndef MNTB_PROBE_ABRIDGED_H
#define MNTB_PROBE_ABRIDGED_H

#include "probe/entries.h"

static inline bool mntb_may_be_abridged(const mntb_entry *entry, const mntb_stored_position *stored)
{
    return stored->side_to_move == MNTB_BLACK && mntb_abridges_black(&entry->legality.ending);
}

/* Replaces an abridged code with the exact one. */
mntb_status mntb_restore_code(const mntb_entry *entry, mntb_cached_table *table,
                              const mntb_stored_position *stored, int32_t *code, mntb_error *error);

/* The same for each abridged code of a slice. */
mntb_status mntb_restore_slice(const mntb_entry *entry, mntb_cached_table *table,
                               const mntb_stored_position *stored, int lifted, int32_t *codes,
                               mntb_error *error);

#endif
