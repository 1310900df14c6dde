/* The solver for every ending but KRvK: retrograde analysis on sets of bits (docs/endings.md). */
#ifndef MNTB_SOLVE_GENERAL_GENERAL_H
#define MNTB_SOLVE_GENERAL_GENERAL_H

#include "solve/solver.h"

extern const mntb_solver mntb_general_solver;

#endif
