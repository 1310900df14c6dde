/* The memory that a board is counted as using. All of it grows with the pairs of kings. */
#ifndef MNTB_SERVE_FOOTPRINT_H
#define MNTB_SERVE_FOOTPRINT_H

#include "board/symmetry.h"

enum {
    MEBIBYTE = 1 << 20,
    CACHE_BYTES_PER_PAIR = 256,
    LARGEST_CACHE = 64 * MEBIBYTE,
    SOLVE_BYTES_PER_PAIR = 160,
    SMALLEST_SOLVE = 8 * MEBIBYTE
};

static inline uint64_t king_pairs(mntb_board board)
{
    return (uint64_t)mntb_home_count(board) * (uint64_t)mntb_area(board);
}

/* The limit that its cache of decoded blocks is given. */
static inline uint64_t cache_footprint(mntb_board board)
{
    uint64_t bytes = MEBIBYTE / 4 + CACHE_BYTES_PER_PAIR * king_pairs(board);
    return bytes < LARGEST_CACHE ? bytes : LARGEST_CACHE;
}

/* An estimate of the solver's peak, and enough for the table and cache that follow it. */
static inline uint64_t solve_footprint(mntb_board board)
{
    return SMALLEST_SOLVE + SOLVE_BYTES_PER_PAIR * king_pairs(board) + cache_footprint(board);
}

#endif
