/* White's half of a level: he wins wherever his king or his rook can move into a lost set. A pair
 * is visited only if it is open, or beside a lost set that has changed. kernel_white.h has the loop
 * and the usual case, and the rest is here. */
#ifndef MNTB_SOLVE_KRK_WHITE_HALF_H
#define MNTB_SOLVE_KRK_WHITE_HALF_H

#include "solve/krk/plane.h"

struct white_half {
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

/* The rook's targets are the squares of the pair's own lost set. The union leaves them out, since
 * the rook cannot pass; this adds those from which it can move to another target. */
void add_targets_left_out(workspace *work, king_pair kings, const rook_set *targets, rook_set *won);

/* Counts the new wins that lie on an axis, and keeps one as the plane's longest so far. */
void note_gain(const white_half *half, king_pair kings, const rook_set *before,
               const rook_set *won);

/* Keeps the pair's history, or gives it to the writer if the pair is complete. `open` is its set in
 * the frontier, or NULL. */
bool record_pair(white_half *half, uint32_t number, const rook_set *open, unsigned flags);

/* Takes the lost sets from the workspace, fills `next`, and renews the plane's histories. */
bool find_wins(king_plane *self, workspace *work, int level, const plane_view *own,
               level_counts *counts);

#endif
