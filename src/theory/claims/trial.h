/* What a claim's `examine` works with: one board and its table. A failure is kept in the trial,
 * and turns later calls into no-ops, so `examine` need not check for it. */
#ifndef MNTB_CLAIMS_TRIAL_H
#define MNTB_CLAIMS_TRIAL_H

#include "base/buffer.h"
#include "theory/claims/claim.h"

typedef enum claim_standing {
    CLAIM_MET,            /* the two values are equal */
    CLAIM_NOT_ATTAINED,   /* a bound holds with room to spare */
    CLAIM_COUNTEREXAMPLE, /* the part is false here */
    CLAIM_EXCEPTION,      /* false, but outside the claim's domain */
    CLAIM_STANDINGS
} claim_standing;

/* One comparison of a claimed value with the actual one. */
typedef struct claim_case {
    int part;
    int64_t claimed, actual;
    claim_squares position; /* one that shows the actual value, if there is one */
    bool lacks_position;
    int side_to_move;
    bool outside_domain;
    char detail[36]; /* tells a part's cases on one board apart */
    /* claim_record fills these in. */
    mntb_board board;
    claim_standing standing;
} claim_case;

typedef uint64_t claim_tally[CLAIM_MAX_PARTS][CLAIM_STANDINGS];

struct claim_trial {
    const claim *claim;
    mntb_board board;
    mntb_tablebase *tablebase;
    const mntb_statistics *statistics;
    mntb_buffer cases; /* of claim_case: those that a report shows */
    claim_tally tally;
    mntb_error failure;
};

void claim_record(claim_trial *trial, claim_case found);

/* White's moves to mate, or CLAIM_NO_MATE. The position must be legal. */
int32_t claim_moves(claim_trial *trial, claim_squares position, int side_to_move);

/* Records the part's claim that no position has a value from `least` to `most` plies (a draw has
 * -1), with one such position if there are any. */
void claim_none_between(claim_trial *trial, int part, int side_to_move, int32_t least,
                        int32_t most);

#endif
