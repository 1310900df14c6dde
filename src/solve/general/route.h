/* From a piece's leaps and rides to the lists of squares that the kernel follows. */
#ifndef MNTB_SOLVE_GENERAL_ROUTE_H
#define MNTB_SOLVE_GENERAL_ROUTE_H

#include "chess/movement.h"
#include "solve/general/kernel.h"

/* The route starts as zeros. False if memory has run out; it must be freed even then. */
bool general_route_init(general_route *route, mntb_board board, const mntb_movement *movement,
                        int colour);
void general_route_free(general_route *route);

#endif
