/* What a move is worth to the side that makes it, as a number of which more is better. */
#ifndef MNTB_VERIFY_SCORE_H
#define MNTB_VERIFY_SCORE_H

#include <mntb/mntb.h>

/* Compiles a function for AVX2 as well, where the loader can choose. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define VECTORISED
#endif

enum {
    DRAW = MNTB_SLICE_DRAW,
    ILLEGAL = MNTB_SLICE_ILLEGAL
};

/* Losses lie between NO_MOVE and DRAWS, slowest on top, and wins between DRAWS and MATES. */
enum {
    NO_MOVE = 0,
    DRAWS = 1 << 28,
    MATES = 2 * DRAWS,
    TAKES_THE_KING = MATES + 1
};

/* Of a move to a position that has this value. Absurd distances wrap, and the census finds them. */
static inline int32_t score_of(int32_t after)
{
    int32_t plies = after & (DRAWS - 1);
    int32_t decided = after & 1 ? plies : MATES - plies;
    return after >= 0 ? decided : after == DRAW ? DRAWS : NO_MOVE;
}

/* The value of a position whose best move has this score. */
static inline int32_t plies_of(int32_t score)
{
    return score == DRAWS ? DRAW : 1 + (score > DRAWS ? MATES - score : score);
}

#endif
