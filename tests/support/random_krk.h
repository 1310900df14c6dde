/* Seeded random positions, the same on every machine. */
#ifndef MNTB_TESTS_SUPPORT_RANDOM_KRK_H
#define MNTB_TESTS_SUPPORT_RANDOM_KRK_H

#include "chess/krk.h"

/* Marsaglia's xorshift. The seed must not be 0. */
static inline uint32_t random_below(uint32_t *seed, uint32_t bound)
{
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return (uint32_t)((uint64_t)*seed * bound >> 32);
}

static inline mntb_square random_square(mntb_board board, uint32_t *seed)
{
    return mntb_square_of(board, (int32_t)random_below(seed, (uint32_t)mntb_area(board)));
}

/* The board must have a legal position. */
static inline mntb_krk random_krk(mntb_board board, int side_to_move, uint32_t *seed)
{
    mntb_krk krk;
    do {
        krk.white_king = random_square(board, seed);
        krk.rook = random_square(board, seed);
        krk.black_king = random_square(board, seed);
    } while (!mntb_krk_is_legal(krk, side_to_move));
    return krk;
}

#endif
