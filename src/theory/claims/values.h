/* Values of U(m,n) that were computed earlier, and are taken on trust. */
#ifndef MNTB_CLAIMS_VALUES_H
#define MNTB_CLAIMS_VALUES_H

#include "theory/claims/claim.h"

typedef struct claim_value {
    mntb_board board;
    int32_t moves; /* 0 if White never wins */
    claim_squares position;
    size_t file; /* where it was read */
    uint64_t line;
} claim_value;

/* In the order of claim_compare_values, each board once. The caller frees `list`. */
typedef struct claim_values {
    claim_value *list;
    size_t count;
} claim_values;

/* By their boards, which may lie either way. */
static inline int claim_compare_values(const void *first, const void *second)
{
    mntb_board a = claim_upright(((const claim_value *)first)->board);
    mntb_board b = claim_upright(((const claim_value *)second)->board);
    return a.files != b.files ? a.files - b.files : a.ranks - b.ranks;
}

#endif
