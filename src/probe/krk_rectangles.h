/* All the rook's squares at once. White owns the rook, the kings are on the board, and the board
 * may be either way up. */
#ifndef MNTB_PROBE_KRK_RECTANGLES_H
#define MNTB_PROBE_KRK_RECTANGLES_H

#include "chess/krk.h"
#include "probe/cached_table.h"

mntb_status mntb_krk_rectangles(mntb_cached_table *table, mntb_board board, mntb_krk kings,
                                int side_to_move, mntb_rectangles *rectangles, mntb_error *error);

/* The same, square by square. */
mntb_status mntb_rook_slice(mntb_cached_table *table, mntb_board board, mntb_krk kings,
                            int side_to_move, int32_t *plies, mntb_error *error);

#endif
