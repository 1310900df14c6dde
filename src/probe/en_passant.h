#ifndef MNTB_PROBE_EN_PASSANT_H
#define MNTB_PROBE_EN_PASSANT_H

#include <mntb/variant.h>

/* The value of a position without its castling rights, but with any capture en passant. The
 * position may be any bytes. */
mntb_status mntb_look_up_with_en_passant(mntb_tablebase *tablebase, const mntb_position *position,
                                         mntb_count_rule rule, mntb_value *value,
                                         mntb_error *error);

#endif
