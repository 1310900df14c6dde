/* Endings by name, and tables made in memory. */
#ifndef MNTB_TESTS_GENERAL_TABLES_H
#define MNTB_TESTS_GENERAL_TABLES_H

#include "solve/solve.h"

/* Orthodox chess with A = BN, M = F, S = FfW, X = R2fB and Y = rRNN. It lasts for the whole test.
 */
mntb_variant *fairy_rules(void);

/* A stored ending. */
mntb_ending ending_of(const char *material, int files, int ranks, const mntb_variant *variant);

/* Has all that the ending leads to, and with `itself` the ending too. */
mntb_tablebase *tablebase_for(const mntb_ending *ending, bool itself);

#endif
