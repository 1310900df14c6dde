#ifndef MNTB_PROBE_GENERAL_SLICE_H
#define MNTB_PROBE_GENERAL_SLICE_H

#include "probe/cached_table.h"
#include "probe/legality.h"

/* Writes the plies, MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL for one man on each square of the board
 * of a table of codec 2. */
mntb_status mntb_general_slice(const mntb_legality *legality, mntb_cached_table *table,
                               const mntb_stored_position *stored, int lifted, int32_t *plies,
                               mntb_error *error);

#endif
