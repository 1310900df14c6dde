/* Restoring the distances that a DTZ table leaves out (see mntb_abridges_black). */
#ifndef MNTB_PROBE_ABRIDGED_H
#define MNTB_PROBE_ABRIDGED_H

#include "probe/cached_table.h"
#include "probe/legality.h"

/* Replaces an abridged code with the exact one. */
mntb_status mntb_restore_code(const mntb_legality *legality, mntb_cached_table *table,
                              const mntb_stored_position *stored, int32_t *code, mntb_error *error);

/* Room for restoring slices of one table. Start from zeros, and free `keys` with free(). */
typedef struct mntb_restorer {
    int16_t *keys;
} mntb_restorer;

/* Replaces each abridged code of a slice. */
mntb_status mntb_restore_slice(mntb_restorer *restorer, const mntb_legality *legality,
                               mntb_cached_table *table, const mntb_stored_position *stored,
                               int lifted, int32_t *codes, mntb_error *error);

#endif
