/* White's half of a step: he wins wherever his king or his rook can move into a lost set.
 * kernel_white.h visits the pairs, and leaves what is unusual to step_white.c. */
#ifndef MNTB_SOLVE_KRK_STEP_WHITE_H
#define MNTB_SOLVE_KRK_STEP_WHITE_H

#include "solve/krk/workspace.h"

struct white_step {
    king_plane *self;
    workspace *work;
    plane_view own;
    int moves;
    bool on_axis;
    uint32_t whole; /* the squares of a complete set */
    level_counts *counts;
    const uint8_t *next_history;
};

/* The checks, where White's king shields some. They last until the next such call. */
const rook_set *shielded_checks(workspace *work, king_pair kings);

/* Adds those of the rook's targets that it can reach from others. */
void add_targets_left_out(workspace *work, king_pair kings, const rook_set *targets, rook_set *won);

/* For a gain on an axis, or one that is the plane's first at this level. */
void note_gain(const white_step *step, king_pair kings, const rook_set *before,
               const rook_set *won);

/* Keeps the pair's history, or hands it over. `open` is its set in the frontier, or NULL. */
bool record_pair(white_step *step, uint32_t number, const rook_set *open, unsigned flags);

#endif
