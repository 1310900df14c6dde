/* Black's tables, for a plane without edges. Each entry starts high, and is lowered until every
 * sample agrees with it. Nothing here has to be trusted. */
#ifndef MNTB_PROVE_BOARDS_DEFENCE_H
#define MNTB_PROVE_BOARDS_DEFENCE_H

#include "base/progress.h"
#include "theory/prove/boards/game.h"

/* Black's box reaches `half` lines from its centre. In the hold, the lesser of his two distances
 * from the centre counts modulo `period` from `start` on, and the greater counts only up to
 * `excess` more than the lesser. */
typedef struct boards_defence_shape {
    int half, start, period, excess;
} boards_defence_shape;

/* Appends the box, the strip, the hold and the wait to `cells`, and gives the lower bound's offset
 * in thirds of a move. Both axes of the game must have one shape. */
mntb_status boards_find_defence(boards_game *plane, boards_defence_shape shape,
                                mntb_progress progress, int *lower, mntb_buffer *cells,
                                mntb_error *error);

#endif
