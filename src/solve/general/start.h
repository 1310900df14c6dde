/* What a slab needs before each winner's first step. */
#ifndef MNTB_SOLVE_GENERAL_START_H
#define MNTB_SOLVE_GENERAL_START_H

#include "solve/general/sets.h"

/* Sets the escapes and the candidates to the legal positions, and allows for the seeds. White's
 * start also finds the seeds, and Black's fills the ghosts, which must be empty. */
void start_slab(placement_sets *sets, general_worker *worker, size_t slab);

#endif
