/* A score is what a move is worth to the side that makes it: the greater, the better.
 *
 * A value is plies to mate, or a DTZ code. Either is odd for a win and grows with the distance, so
 * one score serves both. */
#ifndef MNTB_VERIFY_SCORE_H
#define MNTB_VERIFY_SCORE_H

#include <mntb/mntb.h>
#include <stdbool.h>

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

typedef uint16_t score;

/* Losses lie between NO_MOVE and DRAWS, slowest on top, and wins between DRAWS and MATES. */
enum {
    NO_MOVE = 0,
    DRAWS = INT16_MAX,
    MATES = 2 * DRAWS,
    TAKES_THE_KING = MATES + 1,
    TOO_LONG = MATES - 4 /* values from here on share their scores, and no table may have them */
};

/* Of a move to a position with this value. */
static inline score score_of(int32_t after)
{
    int32_t half = (after < TOO_LONG ? after : TOO_LONG) >> 1;
    int32_t decided = after & 1 ? half + 1 : MATES - half;
    return (score)(after >= 0 ? decided : after == DRAW ? DRAWS : NO_MOVE);
}

/* The value of a position whose best move has this score; NO_MOVE gives checkmate. A loss with the
 * code 2d follows a win with the code 2d + 3. */
static inline int32_t value_of(int32_t best, bool dtz)
{
    int32_t win = 2 * (MATES - best + dtz) + 1, loss = 2 * best;
    int32_t decided = best > DRAWS ? win : loss;
    return best == TAKES_THE_KING ? ILLEGAL : best == DRAWS ? DRAW : decided;
}

static inline void fill(score *scores, size_t count, score value)
{
    for (size_t i = 0; i < count; i++)
        scores[i] = value;
}

static inline score better(score a, score b)
{
    return a > b ? a : b;
}

static inline void keep_better(score *restrict best, const score *restrict scores, size_t count)
{
    for (size_t i = 0; i < count; i++)
        best[i] = better(best[i], scores[i]);
}

#endif
