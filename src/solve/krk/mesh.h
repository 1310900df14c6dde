/* The mesh links each plane to the eight around it, and hides the board's symmetry.
 *
 * Only the planes of *home* squares are solved: a quadrant of the board, or an octant of a square
 * one. A square just outside has a *ghost* node, which holds a mirror image of a home plane's
 * frontier. So every step of Black's king leads to a node that can be read as it is. */
#ifndef MNTB_SOLVE_KRK_MESH_H
#define MNTB_SOLVE_KRK_MESH_H

#include "solve/krk/state.h"

/* Makes the nodes, and links each plane of the tile to those around it. */
bool mesh_create(krk_solver *self);

/* Gives a plane's node, and its ghosts, the frontier that `level` will read. */
bool mesh_publish(krk_solver *self, workspace *work, int32_t plane_number, int level,
                  frontier made);

plane_view mesh_view(const mesh_node *place, int level);

/* Says that one reader has finished with the frontier of `level`. */
void mesh_release(krk_solver *self, mesh_node *place, int level);

#endif
