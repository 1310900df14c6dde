/* A linear congruential generator. Seeds are fixed, so every run gives the same answer. */
#ifndef MNTB_PUZZLES_RANDOM_H
#define MNTB_PUZZLES_RANDOM_H

#include <stdint.h>

static inline int random_below(uint64_t *state, int bound)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (int)((*state >> 32) * (uint64_t)bound >> 32);
}

#endif
