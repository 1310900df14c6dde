#ifndef MNTB_PROBE_PROBE_H
#define MNTB_PROBE_PROBE_H

#include <mntb/variant.h>

/* As mntb_probe, for the distance to zeroing. The rule is the position's own. */
mntb_status mntb_probe_distance(mntb_tablebase *tablebase, const mntb_position *position,
                                mntb_count_rule rule, mntb_value *value, mntb_error *error);

#endif
