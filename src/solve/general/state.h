/* All that the general solver holds. MPI ranks divide the sectors if there are pawns, and otherwise
 * the planes of the one sector. */
#ifndef MNTB_SOLVE_GENERAL_STATE_H
#define MNTB_SOLVE_GENERAL_STATE_H

#include "solve/general/sector.h"

typedef struct general_state {
    general_shape shape;
    general_crew crew; /* between steps its first worker has this rank's whole census */
    const mntb_team *team;
    store_budget budget;
    table_blocks blocks;     /* its index is NULL if no table is made */
    general_sector *sectors; /* this rank's */
    size_t sector_count;
    general_sector **due;        /* the sectors that a step is to work on */
    mntb_longest_win longest[2]; /* of all the ranks, once they are done */
} general_state;

/* The ranks that work on one sector together. */
static inline const mntb_team *sector_team(const general_state *state)
{
    return state->shape.layout.pawn_count ? team_of_one() : state->team;
}

#endif
