/* The one loop that tests any claim on a range of boards. */
#ifndef MNTB_CLAIMS_RUN_H
#define MNTB_CLAIMS_RUN_H

#include "theory/claims/evidence.h"

typedef struct claim_result {
    const claim *claim;
    bool holds;
    size_t boards;                 /* distinct boards tested */
    size_t skipped;                /* distinct boards outside the domain */
    size_t origins[CLAIM_ORIGINS]; /* boards, by where their values came from */
    claim_tally tally;
    claim_case *cases; /* smallest area first, then fewest files; the caller frees */
    size_t case_count;
} claim_result;

/* Fails with MNTB_INVALID_ARGUMENT if the boards hold no case that is in the claim's domain. */
mntb_status claim_run(const claim *subject, const mntb_board *boards, size_t count,
                      const claim_options *options, claim_result *result, mntb_error *error);

/* The number of cases of that standing in all the parts. */
uint64_t claim_total(const claim_result *result, claim_standing standing);

#endif
