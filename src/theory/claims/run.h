/* The one loop that tests any claim on a range of boards. */
#ifndef MNTB_CLAIMS_RUN_H
#define MNTB_CLAIMS_RUN_H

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
