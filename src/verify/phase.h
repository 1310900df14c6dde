/* The verifier's own reading of the move-count rules, after Fairy-Stockfish.
 *
 * A zeroing move ends one phase of the game and starts the next. The men and the side to move
 * decide which moves zero, and the horizon: how many plies a fresh phase allows. */
#ifndef MNTB_VERIFY_PHASE_H
#define MNTB_VERIFY_PHASE_H

#include "placement.h"

typedef struct phase {
    enum {
        UNLIMITED,
        N_MOVES,
        BOARD_COUNT, /* Makruk's, with pieces on both sides */
        BARE_COUNT   /* against a bare king */
    } kind;
    int32_t horizon;
} phase;

/* A rule as it applies to one table. */
typedef struct dtz_rule {
    mntb_count_rule rule;
    uint8_t counts_as[MNTB_KINDS]; /* the counts know a piece by its move, not by its letter */
    int men;
    phase phases[2]; /* of the table's own positions, by side to move */
} dtz_rule;

dtz_rule verify_dtz_rule(const placement *men, mntb_rule rule);

/* `codes` are those of positions with the men of `after`, which a move from the table leads to. If
 * the move zeroes, only the result carries over, so each distance becomes 0, or the mover's horizon
 * if the position is cursed. The move itself then adds 1, as any other does. */
void verify_apply_zeroing(const dtz_rule *self, const placement *after, bool by_pawn,
                          int32_t *codes, size_t count);

#endif
