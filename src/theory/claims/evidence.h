/* Testing a claim on one board: finding its table or its U(m,n), and comparing. */
#ifndef MNTB_CLAIMS_EVIDENCE_H
#define MNTB_CLAIMS_EVIDENCE_H

#include "theory/claims/run.h"

/* `trial` has its claim and board. Afterwards it has its cases or its failure. The evidence is a
 * value that the user vouches for, a table or a solve, and never a theorem. */
claim_origin claim_try_board(claim_trial *trial, const claim_options *options, int threads,
                             mntb_progress progress);

#endif
