/* Testing a claim on one board: finding its table or its U(m,n), and comparing. */
#ifndef MNTB_CLAIMS_EVIDENCE_H
#define MNTB_CLAIMS_EVIDENCE_H

#include "solve/solve.h"
#include "theory/claims/run.h"

/* `trial` has its claim and board. Afterwards it has its cases or its failure. */
claim_origin claim_try_board(claim_trial *trial, const claim_options *options,
                             const mntb_solve_options *solving);

#endif
