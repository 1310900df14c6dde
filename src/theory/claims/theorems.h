/* What is proved of U(m,n), the longest mate of king and rook against king, on any board. */
#ifndef MNTB_CLAIMS_THEOREMS_H
#define MNTB_CLAIMS_THEOREMS_H

#include <mntb/mntb.h>

enum {
    THEOREM_LONGEST_SIDE = 1000000
};

typedef struct theorem_bounds {
    int32_t at_least, at_most; /* in moves; both 0 if White never wins */
    char theorem[64];          /* its statement in brief */
} theorem_bounds;

/* The best that the theorems give. The board may lie either way. */
theorem_bounds theorem_on_longest(mntb_board board);

#endif
