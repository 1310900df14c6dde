/* Looking one position up, in three layers: its table, en passant, and castling. Under a rule,
 * which must be the position's own, the distance is the DTZ; under MNTB_DTM it is that to mate. A
 * position or a list may be any bytes. */
#ifndef MNTB_PROBE_LOOKUP_H
#define MNTB_PROBE_LOOKUP_H

#include <mntb/variant.h>

/* These two ignore the castling and en-passant rights. The second gives the distance to mate. */
mntb_status mntb_look_up(mntb_tablebase *tablebase, const mntb_position *position,
                         mntb_count_rule rule, mntb_value *value, mntb_error *error);
mntb_status mntb_look_up_list(mntb_tablebase *tablebase, const mntb_piece_list *list,
                              mntb_value *value, mntb_error *error);

/* This ignores only the castling rights. */
mntb_status mntb_look_up_with_en_passant(mntb_tablebase *tablebase, const mntb_position *position,
                                         mntb_count_rule rule, mntb_value *value,
                                         mntb_error *error);

/* Corrects `value`, which is that of a legal position without its castling rights. */
mntb_status mntb_allow_for_castling(mntb_tablebase *tablebase, const mntb_position *position,
                                    mntb_count_rule rule, mntb_value *value, mntb_error *error);

/* All three layers: mntb_probe, for either distance. */
mntb_status mntb_probe_distance(mntb_tablebase *tablebase, const mntb_position *position,
                                mntb_count_rule rule, mntb_value *value, mntb_error *error);

/* For the cold path, which needs the rules. A field that is out of range stays so. */
void mntb_position_of_list(const mntb_piece_list *list, mntb_position *position);

#endif
