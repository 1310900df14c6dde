/* Betza's notation for leapers and riders, as Fairy-Stockfish reads it (docs/variants.md). */
#ifndef MNTB_CHESS_BETZA_H
#define MNTB_CHESS_BETZA_H

#include "chess/movement.h"

/* The movement points into `steps`. A piece that the tables do not model, such as a hopper, fails
 * with MNTB_UNSUPPORTED_MATERIAL, and the message names its kind. */
mntb_status mntb_read_betza(const char *text, mntb_step steps[MNTB_MAX_STEPS],
                            mntb_movement *movement, mntb_error *error);

#define MNTB_DIVERGENT_PIECES "pieces that capture otherwise than they move"

/* For a text that failed so, the kind as a static string, such as "hoppers". */
const char *mntb_unmodelled_move(const char *text);

#endif
