/* Makes tables through the public calls, and compares every position with the plain solver. */
#ifndef MNTB_TESTS_ORACLE_COMPARE_H
#define MNTB_TESTS_ORACLE_COMPARE_H

#include "chess/ending.h"

static inline bool is_slow_run(void)
{
    return getenv("MNTB_SLOW");
}

/* Orthodox chess with the khon S and the met M, and promotion to these letters alone. */
mntb_variant *variant_promoting_to(const char *letters);

/* The DTZ table under the rule, or with MNTB_NO_RULE the DTM table. */
mntb_ending ending_named(const mntb_variant *variant, const char *material, mntb_board board,
                         mntb_rule rule);

/* `folder` may be NULL. */
void make_tables(mntb_tablebase *tablebase, const mntb_ending *ending, const char *folder);

typedef struct comparison {
    int decisive, cursed;
} comparison;

/* Asserts that all values agree, and that the verifier passes the table. */
comparison expect_agreement(mntb_tablebase *tablebase, const mntb_ending *ending);

#endif
