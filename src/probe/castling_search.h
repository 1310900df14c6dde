#ifndef MNTB_PROBE_CASTLING_SEARCH_H
#define MNTB_PROBE_CASTLING_SEARCH_H

#include <mntb/variant.h>

/* Corrects `value`, which is the position's without its castling rights. */
mntb_status mntb_allow_for_castling(mntb_tablebase *tablebase, const mntb_position *position,
                                    mntb_count_rule rule, mntb_value *value, mntb_error *error);

#endif
