/* A linear congruential generator. Any seed gives the same numbers on every machine. */
#ifndef MNTB_BASE_RANDOM_H
#define MNTB_BASE_RANDOM_H

#include <stdint.h>

/* From 0 to bound - 1. */
static inline int mntb_random_below(uint64_t *state, int bound)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (int)((*state >> 32) * (uint64_t)bound >> 32);
}

#endif
