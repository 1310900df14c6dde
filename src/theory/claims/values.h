/* Values of U(m,n) that were computed earlier, as `mntb longest` writes them. */
#ifndef MNTB_CLAIMS_VALUES_H
#define MNTB_CLAIMS_VALUES_H

#include "theory/claims/claim.h"

typedef struct claim_value {
    mntb_board board;
    int32_t moves; /* 0 if White never wins */
    mntb_krk position;
    size_t file; /* where it was read */
    uint64_t line;
} claim_value;

/* In order of their upright boards. The caller frees `list`. */
typedef struct claim_values {
    claim_value *list;
    size_t count;
} claim_values;

/* Reads TSV, CSV and their kin. A file without rows, or a row that contradicts another, is an
 * error, and leaves no values. */
mntb_status claim_read_values(const claim *subject, const char *const *paths, size_t path_count,
                              claim_values *values, mntb_error *error);

/* The board may lie either way. NULL if it has no value. */
const claim_value *claim_find_value(const claim_values *values, mntb_board board);

#endif
