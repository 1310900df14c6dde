#ifndef MNTB_SOLVE_GENERAL_PAWN_MOVES_H
#define MNTB_SOLVE_GENERAL_PAWN_MOVES_H

#include "solve/general/seeds.h"

/* Seeds the positions of a plane in which a pawn of the side can move. `values` has those of each
 * of the sector's planes up to this one, White to move first. In this one, only legality is read.
 */
void seed_pawn_moves(general_worker *worker, plane_men men, int side_to_move,
                     int16_t *const *values, uint32_t plane, mntb_buffer *lists);

#endif
