/* Move-count rules: the n-move rule, and the counts of Makruk and ASEAN chess.
 *
 * Under any of them a game falls into phases. A zeroing move ends one phase and starts the next,
 * and the winner must mate or zero before the phase's plies run out. The material alone decides
 * how many plies a fresh phase has, and which moves zero, so a table can hold the distance to
 * zeroing (DTZ) for every clock at once.
 *
 * While a count runs, a position's count_limit is its limit and halfmove_clock the count, both in
 * plies. A mate comes in time if the count is then at most the limit + 1. */
#ifndef MNTB_CHESS_COUNTING_H
#define MNTB_CHESS_COUNTING_H

#include "chess/rules.h"

enum {
    /* The horizon of a phase without a limit. A win in it is cursed only by a later phase. */
    MNTB_OPEN_HORIZON = 10000
};

/* A position that has a count in a variant without one is taken to be under Makruk's rule. */
mntb_count_rule mntb_rule_of(const mntb_position *position);

static inline bool mntb_same_rule(mntb_count_rule a, mntb_count_rule b)
{
    return a.moves == b.moves && a.counting == b.counting;
}

static inline bool mntb_is_no_rule(mntb_count_rule rule)
{
    return !rule.moves && rule.counting == MNTB_COUNT_NONE;
}

/* The `rule` for a position, that resolves to this one. */
mntb_rule mntb_name_rule(mntb_count_rule rule);

/* What the rule makes of the men on the board and the side to move. */
typedef struct mntb_phase {
    enum {
        MNTB_UNLIMITED,
        MNTB_N_MOVES,
        MNTB_BOARD_COUNT, /* Makruk's, while both sides have pieces */
        MNTB_BARE_COUNT   /* nothing restarts this one */
    } kind;
    /* A decisive position is cursed from a fresh clock exactly when its |DTZ| is above this. A
     * zeroing move into a cursed position counts one more than this. */
    int32_t horizon;
    int32_t count_limit, first_count; /* of a count, in plies */
} mntb_phase;

/* It reads no square and no clock. */
mntb_phase mntb_phase_of(const mntb_position *position, mntb_count_rule rule);

/* Whether a capture or a pawn's move from one phase to the other is a zeroing move. */
static inline bool mntb_zeroes(mntb_phase before, mntb_phase after)
{
    if (before.kind == MNTB_BARE_COUNT)
        return false;
    return before.kind == MNTB_N_MOVES || (after.count_limit && after.kind != before.kind);
}

/* ---- Under the position's own rule and clock ---- */

/* INT32_MAX under no rule. */
int32_t mntb_horizon(const mntb_position *position);

/* A decisive position keeps its result exactly when its |DTZ| is at most this, or it is checkmate.
 * It is never above the horizon, and may be negative. */
int32_t mntb_plies_left(const mntb_position *position);

bool mntb_is_zeroing(const mntb_position *before, mntb_move move, const mntb_position *after);

/* Whether no move can zero any more, so that the DTZ is the distance to mate. */
bool mntb_counts_to_mate(const mntb_position *position);

/* ---- For making moves ---- */

/* Before a move: starts the count that the material calls for, if the position came without it. */
void mntb_begin_count(mntb_position *position);

/* After a move. `irreversible`: it was a capture or a pawn's. */
void mntb_advance_clocks(mntb_position *position, bool irreversible);

#endif
