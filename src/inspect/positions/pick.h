/* One random position that passes some filters, without reading the whole table if many do. */
#ifndef MNTB_POSITIONS_PICK_H
#define MNTB_POSITIONS_PICK_H

#include "inspect/positions/filter.h"

/* The filter's `seed` chooses it; `sample` and `classes` are ignored. `found` is false only if no
 * position passes. */
mntb_status pick_position(const table_view *view, mntb_position_filter filter,
                          mntb_progress progress, bool *found, mntb_position *position,
                          mntb_error *error);

#endif
