/* Testing a claim on one board: finding its table or its U(m,n), and comparing. */
#ifndef MNTB_CLAIMS_EVIDENCE_H
#define MNTB_CLAIMS_EVIDENCE_H

#include "theory/claims/trial.h"
#include "theory/claims/values.h"

/* The largest board that is solved when its table is missing. */
enum {
    CLAIM_MAX_SQUARES = 128 * 128,
    CLAIM_MAX_QUEEN_SQUARES = 48 * 48
};

typedef struct claim_options {
    const char *search_path; /* where to look for tables; NULL for nowhere */
    /* Used in place of tables by a claim that is about U(m,n) alone. They are taken on trust. */
    claim_values values;
    int threads; /* 0: one for each processor */
    mntb_progress progress;
    const char *generate_options; /* for the command that a message suggests: "--dir D" */
} claim_options;

typedef enum claim_origin {
    CLAIM_FROM_TABLE,
    CLAIM_SOLVED,
    CLAIM_FROM_VALUES,
    CLAIM_ORIGINS
} claim_origin;

/* `trial` has its claim and board. Afterwards it has its cases or its failure. The evidence is a
 * value that the user vouches for, a table or a solve, and never a theorem. */
claim_origin claim_try_board(claim_trial *trial, const claim_options *options, int threads,
                             mntb_progress progress);

#endif
