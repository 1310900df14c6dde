/* Black's two tables, for a plane without edges. Each starts at 0, and is lowered until every
 * sample agrees with it. Nothing here has to be trusted. */
#ifndef MNTB_PROVE_BOARDS_DEFENCE_H
#define MNTB_PROVE_BOARDS_DEFENCE_H

#include "base/progress.h"
#include "theory/prove/boards/game.h"

/* From `ranks` on, Black's drift in ranks counts modulo `period`. His drift in files counts only
 * up to `excess` more than that. */
typedef struct boards_drift_shape {
    int ranks, period, excess;
} boards_drift_shape;

typedef struct boards_defence {
    bool closed; /* or else White can push Black faster than the slope allows */
    int lower;   /* as in the certificate's header, in thirds of a move */
} boards_defence;

/* Appends the hold and the run to `cells`. Both axes of the game must have one shape. */
mntb_status boards_find_defence(boards_game *plane, boards_drift_shape shape, int slope,
                                mntb_progress progress, boards_defence *defence, mntb_buffer *cells,
                                mntb_error *error);

#endif
