/* Slices of a table of any ending but KRvK: the values with one man on each square in turn. */
#ifndef MNTB_PROBE_GENERAL_SLICE_H
#define MNTB_PROBE_GENERAL_SLICE_H

#include "probe/cached_table.h"
#include "probe/legality.h"

/* What the blocks hold, whether the position is legal or not. */
mntb_status mntb_sweep(mntb_cached_table *table, const mntb_stored_position *stored, int lifted,
                       int32_t *plies, mntb_error *error);

/* The same, with MNTB_SLICE_ILLEGAL for each illegal position. */
mntb_status mntb_general_slice(const mntb_legality *legality, mntb_cached_table *table,
                               const mntb_stored_position *stored, int lifted, int32_t *plies,
                               mntb_error *error);

#endif
