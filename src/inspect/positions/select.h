/* The positions of a table that pass some filters, one at a time. */
#ifndef MNTB_POSITIONS_SELECT_H
#define MNTB_POSITIONS_SELECT_H

#include "inspect/positions/filter.h"

/* The order is the same on every run. Only a sample takes memory: 8 to 16 bytes a position. */
mntb_status select_positions(const table_view *view, mntb_position_filter filter,
                             mntb_position_sink sink, mntb_progress progress, mntb_error *error);

#endif
