/* The clocks, and the counting rules of Makruk and ASEAN chess (docs/variants.md). While a count
 * runs, a position's count_limit is its limit and halfmove_clock the count, both in plies. A mate
 * comes in time if the count is then at most the limit + 1. */
#ifndef MNTB_CHESS_COUNTING_H
#define MNTB_CHESS_COUNTING_H

#include "chess/rules.h"

/* A mate within `surely` plies comes in time, and one that takes more than `at_most` does not. The
 * two differ where a capture or promotion may start a new count. INT32_MAX is no limit, and either
 * may be negative. */
typedef struct mntb_allowance {
    int32_t surely, at_most;
} mntb_allowance;

/* By the running count, or else a new one. Makruk's rule, unless the variant has ASEAN's. */
mntb_allowance mntb_count_allowance(const mntb_position *position, int winner);

/* ---- For mntb_make_move ---- */

/* Before a move: starts the count of a bare king, if the position came without it. */
void mntb_begin_count(mntb_position *position);

/* After a move. `irreversible`: it was a capture or a pawn's. */
void mntb_advance_clocks(mntb_position *position, bool irreversible);

/* After that: starts a count, or a new one, if the position calls for it. */
void mntb_review_count(mntb_position *position, bool material_changed);

#endif
