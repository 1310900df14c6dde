/* The seeds of pawns' moves. Every such move leads out of the placement, to values that are already
 * known, so all the positions of a page choose their best pawn's move at once. */
#ifndef MNTB_SOLVE_GENERAL_PAWN_SEEDS_H
#define MNTB_SOLVE_GENERAL_PAWN_SEEDS_H

#include "solve/general/journal.h"

/* One page of a placement. */
typedef struct pawn_page {
    stack_men men;      /* of its first stack */
    size_t first_stack; /* in the plane */
    /* Its own journal with White to move, among those of the sector: by page, and side to move. */
    const journal *journal;
    chunk_store *store;
} pawn_page;

/* `legal` has the words of the page's stacks. */
void seed_pawn_moves(general_worker *worker, pawn_page page, int side_to_move,
                     const uint64_t *legal);

#endif
