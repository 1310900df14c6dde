#ifndef MNTB_PROBE_ROOK_SLICE_H
#define MNTB_PROBE_ROOK_SLICE_H

#include "probe/tablebase.h"

/* Writes the plies, MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL for White's rook on each square of the
 * board, which may be either way up. The kings are on the board. */
mntb_status mntb_rook_slice(mntb_entry *entry, mntb_board board, mntb_square white_king,
                            mntb_square black_king, int side_to_move, int32_t *plies,
                            mntb_error *error);

#endif
