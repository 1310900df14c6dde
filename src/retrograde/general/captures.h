#ifndef MNTB_RETROGRADE_GENERAL_CAPTURES_H
#define MNTB_RETROGRADE_GENERAL_CAPTURES_H

#include "retrograde/general/seeds.h"

/* Seeds the positions of a plane in which a king or a piece has just taken a man of the side. */
void seed_captures(general_worker *worker, plane_men men, int side_to_move, mntb_buffer *lists);

#endif
