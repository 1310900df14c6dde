#ifndef MNTB_SOLVE_GENERAL_CAPTURES_H
#define MNTB_SOLVE_GENERAL_CAPTURES_H

#include "solve/general/seeds.h"

/* Seeds the positions of a plane in which a king or a piece has just taken a man of the side.
 * The draws that Black's king gets so are the most numerous, and matter only when White's wins are
 * sought. They go straight into the plane's escapes. */
void seed_captures(general_worker *worker, plane_men men, int side_to_move, mntb_buffer *lists,
                   uint64_t *escapes);

#endif
