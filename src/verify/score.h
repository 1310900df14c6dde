/* A score is what a move is worth to the side that makes it: the greater, the better.
 *
 * A value is plies to mate, or a DTZ code. Either is odd for a win and grows with the distance, so
 * one score serves both. */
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

/* Of a move to a position with this value. An absurd distance wraps, but fails the census. */
static inline int32_t score_of(int32_t after)
{
    int32_t plies = after & (DRAWS - 1);
    int32_t decided = after & 1 ? plies : MATES - plies;
    return after >= 0 ? decided : after == DRAW ? DRAWS : NO_MOVE;
}

/* The value of a position whose best move has this score. A loss with the code 2d follows a win
 * with the code 2d + 3. */
static inline int32_t value_of(int32_t score, bool dtz)
{
    return score == DRAWS ? DRAW : 1 + (score > DRAWS ? MATES - score + 2 * dtz : score);
}

#endif
