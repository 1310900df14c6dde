/* Keeping the ghosts up to date. They follow the set that Black's steps write. Each bit is
 * reflected once, when it changes, which costs far less than reflecting whole planes at every step.
 */
#ifndef MNTB_SOLVE_GENERAL_GHOSTS_H
#define MNTB_SOLVE_GENERAL_GHOSTS_H

#include "solve/general/sets.h"
#include "solve/team.h"

/* Empties one slab of the ghosts of the escapes. */
void ghosts_clear(placement_sets *sets, size_t slab);

/* Flips these bits of a line in every ghost of its plane. Other ranks' ghosts get them at the next
 * exchange. Only the task of the line's slab writes the lines of its images. */
void ghosts_follow(placement_sets *sets, general_worker *worker, const line_place *line,
                   const uint64_t *words);

/* All the ranks call this together, after a step of Black's or his start. */
void ghosts_exchange(placement_sets *sets, general_worker *worker, const mntb_team *team);

#endif
