/* The positions of a table that pass some filters, one at a time. */
#ifndef MNTB_POSITIONS_SELECT_H
#define MNTB_POSITIONS_SELECT_H

#include "inspect/positions/filter.h"

typedef struct position_sink {
    /* `plies` is MNTB_SLICE_DRAW for a draw. False ends the selection, which is no failure. */
    bool (*take)(void *context, const mntb_position *position, int32_t plies);
    void *context;
} position_sink;

/* The order is the same on every run. Only a sample takes memory: 8 to 16 bytes a position. */
mntb_status select_positions(const table_view *view, position_filter filter, position_sink sink,
                             mntb_progress progress, mntb_error *error);

#endif
