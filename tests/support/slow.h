/* How far a test goes: `quick` in every run, and `exhaustive` in the slow set. */
#ifndef MNTB_TESTS_SUPPORT_SLOW_H
#define MNTB_TESTS_SUPPORT_SLOW_H

#include <stdlib.h>

static inline int quick_or_slow(int quick, int exhaustive)
{
    return getenv("MNTB_SLOW") ? exhaustive : quick;
}

#endif
