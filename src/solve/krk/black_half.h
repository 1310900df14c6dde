/* Black's half of a level: he is lost wherever each of his king's steps is won for White. A pair is
 * visited only if one of those won sets has changed, or its lost set may still grow. kernel_black.h
 * has the loop and the usual case. Pairs where White's king interferes are handled here. */
#ifndef MNTB_SOLVE_KRK_BLACK_HALF_H
#define MNTB_SOLVE_KRK_BLACK_HALF_H

#include "solve/krk/plane.h"

static const uint64_t EVERY_STEP = 0x0101010101010101;

/* Black's steps to the file on his left, his own, the next, and any other; and likewise by rank. */
static const step_bytes STEPS_TO_FILE[4] = {
    {{1, 0, 0, 1, 0, 1, 0, 0}}, {{0, 1, 0, 0, 0, 0, 1, 0}}, {{0, 0, 1, 0, 1, 0, 0, 1}}};
static const step_bytes STEPS_TO_RANK[4] = {
    {{1, 1, 1, 0, 0, 0, 0, 0}}, {{0, 0, 0, 1, 1, 0, 0, 0}}, {{0, 0, 0, 0, 0, 1, 1, 1}}};

struct black_half {
    const king_plane *self;
    workspace *work;
    mntb_square black_king;
    step_bytes on_board;
    bool on_axis;
    uint32_t first_near,
        near_span;             /* the numbers of the kings within two steps lie in this range */
    uint32_t all_but_captures; /* the squares of a whole lost set, away from White's king */
    level_counts *counts;
    const uint8_t
        *sets[MNTB_KING_STEPS][2 * PAIR_CHANGED]; /* by flags: a fixed set, or the frontier */
};

static inline void find_steps_sets(const black_half *half, const pair_inputs *pair,
                                   const rook_set **won)
{
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        won[i] = (const rook_set *)(half->sets[i][pair->flags.of[i]] + pair->offsets[i]);
}

static inline uint64_t untouched_steps(uint64_t allowed, uint64_t flags)
{
    return allowed & ~(flags | flags / PAIR_OPEN);
}

static inline uint64_t steps_in_line_with(king_pair kings)
{
    unsigned file = (unsigned)(kings.white.file - kings.black.file + 1);
    unsigned rank = (unsigned)(kings.white.rank - kings.black.rank + 1);
    return STEPS_TO_FILE[file < 3 ? file : 3].all | STEPS_TO_RANK[rank < 3 ? rank : 3].all;
}

static inline bool are_near(king_pair kings)
{
    return (abs(kings.white.file - kings.black.file) <= 2) &
           (abs(kings.white.rank - kings.black.rank) <= 2);
}

/* The steps that stay on the board, and away from White's king. */
uint64_t allowed_steps(const black_half *half, mntb_square white_king);

/* Finds any pair's lost set, allowing for White's king. */
void find_lost_with_care(const black_half *half, uint32_t number, uint64_t allowed, rook_set *lost);

/* Counts a changed set's squares on the axis, and returns their number. */
uint32_t count_lost_on_axis(const black_half *half, uint32_t number, const rook_set *lost);

/* Fills the workspace's `lost`, `lost_at` and `woken`, and renews the plane's notes. */
bool find_losses(king_plane *self, workspace *work, int level,
                 const plane_view steps[MNTB_KING_STEPS], level_counts *counts);

#endif
