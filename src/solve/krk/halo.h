/* A tile's *halo* is the planes of other MPI ranks that it reads. After each level the ranks
 * exchange those frontiers, so that the next level finds them in its mesh as if they had been made
 * here. */
#ifndef MNTB_SOLVE_KRK_HALO_H
#define MNTB_SOLVE_KRK_HALO_H

#include "solve/krk/levels.h"

/* False if memory has run out. */
bool halo_list(krk_solver *self);
void halo_free(krk_solver *self);

/* Gives every rank the frontiers that its next level reads. */
mntb_status halo_exchange(krk_solver *self, mntb_error *error);

#endif
