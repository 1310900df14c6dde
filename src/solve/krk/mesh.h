#ifndef MNTB_SOLVE_KRK_MESH_H
#define MNTB_SOLVE_KRK_MESH_H

#include "solve/krk/levels.h"

/* Makes the cells, and links each plane of the tile to those around it. */
bool mesh_create(krk_solver *self);

/* Gives a plane's cell, and its ghosts, the frontier that `level` will read. */
bool mesh_publish(krk_solver *self, workspace *work, int32_t plane_number, int level,
                  frontier made);

plane_view mesh_view(const mesh_cell *place, int level);

/* Says that one reader has finished with the frontier of `level`. */
void mesh_release(krk_solver *self, mesh_cell *place, int level);

#endif
