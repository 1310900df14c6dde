/* The solver of king and rook against king (docs/solver.md). */
#ifndef MNTB_SOLVE_KRK_KRK_H
#define MNTB_SOLVE_KRK_KRK_H

#include "solve/solver.h"

extern const mntb_solver mntb_krk_solver;

#endif
