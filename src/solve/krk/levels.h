/* The level loop. Each level advances every plane once, reading only the frontiers of the level
 * before, so planes run in any order, on any number of threads, without locks.
 *
 * An MPI rank holds only a *tile*, which is a range of the planes. Between levels it must then be
 * given the frontiers of the planes around it (halo.h). */
#ifndef MNTB_SOLVE_KRK_LEVELS_H
#define MNTB_SOLVE_KRK_LEVELS_H

#include "solve/krk/state.h"

/* MNTB_OK if `allocated`, and otherwise the error. */
mntb_status krk_need(const krk_solver *self, bool allocated, mntb_error *error);

/* Reports progress, and fails if this rank is told to stop. */
mntb_status krk_go_on(const krk_solver *self, mntb_error *error);
double krk_fraction_done(const krk_solver *self);

/* Sets up the tile's planes, and frees them once only the writer is needed. */
mntb_status levels_begin(krk_solver *self, mntb_error *error);
void levels_free(krk_solver *self);

/* Runs one level on the tile, and counts what it gained there. */
mntb_status levels_run_next(krk_solver *self, level_counts *gained, mntb_error *error);

/* Ends the level, with the gains of all tiles. */
mntb_status levels_record(krk_solver *self, const level_counts *gained, mntb_error *error);

/* True once a level has found no new win. */
bool levels_are_done(const krk_solver *self);

/* Hands the pairs that have both wins and draws to the writer. Pairs without a win never are. */
mntb_status levels_finish(krk_solver *self, mntb_error *error);

#endif
