#ifndef MNTB_PROBE_MOVES_H
#define MNTB_PROBE_MOVES_H

#include <mntb/mntb.h>

/* The value of a legal position from those of its moves. */
mntb_status mntb_search_one_ply(mntb_tablebase *tablebase, const mntb_position *position,
                                mntb_value *value, mntb_error *error);

#endif
