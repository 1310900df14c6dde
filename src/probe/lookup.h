#ifndef MNTB_PROBE_LOOKUP_H
#define MNTB_PROBE_LOOKUP_H

#include <mntb/mntb.h>

/* The value that the tables have, which is that without castling or en-passant rights. The list has
 * a variant and a pointer to pieces; the rest may be any bytes. */
mntb_status mntb_look_up(mntb_tablebase *tablebase, const mntb_piece_list *list, mntb_value *value,
                         mntb_error *error);

#endif
