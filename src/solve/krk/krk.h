/* The solver of king and rook against king: retrograde analysis on sets (docs/solver.md).
 *
 * A *pair* is a placement of the two kings. Its *won set* is the rook's squares from which White,
 * to move, mates within so many moves; its *lost set* is the same with Black to move. *Level* d
 * finds the losses in d moves and the wins in d + 1. Sets only grow, and the solve ends at the
 * first level that adds no win. The sets are mostly a few rectangles, so the work grows with the
 * pairs and not with the positions.
 *
 * A *step* is always a king's. Read plane.h, levels.h and set.h first. */
#ifndef MNTB_SOLVE_KRK_KRK_H
#define MNTB_SOLVE_KRK_KRK_H

#include "solve/solver.h"

extern const mntb_solver mntb_krk_solver;

#endif
