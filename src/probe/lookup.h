/* Looking a position up in its table, without its castling or en-passant rights. Under a rule the
 * distance is the DTZ, and under MNTB_DTM that to mate. */
#ifndef MNTB_PROBE_LOOKUP_H
#define MNTB_PROBE_LOOKUP_H

#include <mntb/variant.h>

/* The position may be any bytes. */
mntb_status mntb_look_up(mntb_tablebase *tablebase, const mntb_position *position,
                         mntb_count_rule rule, mntb_value *value, mntb_error *error);

/* The same for the distance to mate. The list has a pointer to pieces. */
mntb_status mntb_look_up_list(mntb_tablebase *tablebase, const mntb_piece_list *list,
                              mntb_value *value, mntb_error *error);

/* For the rare work that needs the rules. A field that is out of range stays so. */
void mntb_position_of_list(const mntb_piece_list *list, mntb_position *position);

#endif
