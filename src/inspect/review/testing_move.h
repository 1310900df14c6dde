/* Playing a drawn position for a win: of the moves that keep the draw, the one after which the
 * opponent is likeliest to go wrong. */
#ifndef MNTB_REVIEW_TESTING_MOVE_H
#define MNTB_REVIEW_TESTING_MOVE_H

#include "inspect/review/judge.h"

/* Sets `index` to the drawing move that leaves the fewest safe replies, and among those the most
 * losing ones. Stalemate tests nothing, so it comes last. The ranking's first move is a draw. */
mntb_status find_testing_move(mntb_tablebase *tablebase, const mntb_position *position,
                              const move_ranking *ranking, size_t *index, mntb_error *error);

#endif
