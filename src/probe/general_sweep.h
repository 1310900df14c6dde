#ifndef MNTB_PROBE_GENERAL_SWEEP_H
#define MNTB_PROBE_GENERAL_SWEEP_H

#include "probe/cached_table.h"
#include "probe/legality.h"

/* What a table of codec 2 holds for one man on each square, whether the position is legal or not.
 */
mntb_status mntb_sweep(mntb_cached_table *table, const mntb_stored_position *stored, int lifted,
                       int32_t *plies, mntb_error *error);

#endif
