/* One level on one plane. Black's half finds the lost sets, from the frontiers of the eight planes
 * around. White's half turns them into won sets at once: his moves stay inside the plane, so lost
 * sets are never stored. Only the plane itself and the workspace are written to. */
#ifndef MNTB_SOLVE_KRK_ADVANCE_H
#define MNTB_SOLVE_KRK_ADVANCE_H

#include "solve/krk/plane.h"

/* Finds the losses in `level` moves and the wins in one more. The plane's next frontier
 * lasts until the workspace is used again. False if memory ran out. */
bool plane_advance(king_plane *self, workspace *work, int level, const plane_view *own,
                   const plane_view steps[MNTB_KING_STEPS], level_counts *counts, frontier *next);

#endif
