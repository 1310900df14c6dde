/* The seeds of captures by kings and pieces: see seeds.h. */
#ifndef MNTB_SOLVE_GENERAL_CAPTURE_SEEDS_H
#define MNTB_SOLVE_GENERAL_CAPTURE_SEEDS_H

#include "solve/general/worker.h"

/* For the stack that begins at this line, where the side to move has just lost a man. A draw after
 * a capture by Black's king, of which there are many, needs no seed, and is set in the stack's
 * `escapes` at once. */
void seed_captures(general_worker *worker, const line_place *line, int side_to_move,
                   uint64_t *escapes);

#endif
