/* The verifier's own squares and symmetries. */
#ifndef MNTB_VERIFY_GEOMETRY_H
#define MNTB_VERIFY_GEOMETRY_H

#include <mntb/mntb.h>
#include <stdbool.h>
#include <stdlib.h>

static inline int lesser(int a, int b)
{
    return a < b ? a : b;
}

static inline int greater(int a, int b)
{
    return a > b ? a : b;
}

static inline mntb_square square_at(int file, int rank)
{
    return (mntb_square){(int16_t)file, (int16_t)rank};
}

static inline int area_of(mntb_board board)
{
    return board.files * board.ranks;
}

static inline int index_of(mntb_board board, mntb_square square)
{
    return square.rank * board.files + square.file;
}

static inline mntb_square square_of(mntb_board board, int index)
{
    return square_at(index % board.files, index / board.files);
}

static inline bool is_on(mntb_board board, mntb_square square)
{
    return square.file >= 0 && square.file < board.files && square.rank >= 0 &&
           square.rank < board.ranks;
}

static inline bool are_same(mntb_square a, mntb_square b)
{
    return a.file == b.file && a.rank == b.rank;
}

static inline bool are_apart(mntb_square a, mntb_square b)
{
    return abs(a.file - b.file) > 1 || abs(a.rank - b.rank) > 1;
}

enum {
    KING_STEPS = 8
};

/* Lists the squares that touch one, and returns their number. */
static inline int squares_around(mntb_board board, mntb_square centre,
                                 mntb_square around[KING_STEPS])
{
    int count = 0;
    for (int up = -1; up <= 1; up++)
        for (int right = -1; right <= 1; right++)
            if ((up || right) && is_on(board, square_at(centre.file + right, centre.rank + up)))
                around[count++] = square_at(centre.file + right, centre.rank + up);
    return count;
}

/* A symmetry does any of these, in this order. A group has a bit for each of its symmetries. */
enum {
    MIRROR_FILES = 1,
    MIRROR_RANKS = 2,
    TRANSPOSE = 4,
    SYMMETRIES = 8
};

static inline mntb_square image_of(mntb_board board, int symmetry, mntb_square square)
{
    int file = symmetry & MIRROR_FILES ? board.files - 1 - square.file : square.file;
    int rank = symmetry & MIRROR_RANKS ? board.ranks - 1 - square.rank : square.rank;
    return symmetry & TRANSPOSE ? square_at(rank, file) : square_at(file, rank);
}

static inline bool is_in(unsigned group, int symmetry)
{
    return group >> symmetry & 1;
}

static inline int order_of(unsigned group)
{
    return __builtin_popcount(group);
}

/* The part of the group that leaves the square where it is. */
static inline unsigned stabiliser_of(mntb_board board, unsigned group, mntb_square square)
{
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
        if (!are_same(image_of(board, symmetry, square), square))
            group &= ~(1U << symmetry);
    return group;
}

static inline int compare_squares(mntb_square a, mntb_square b)
{
    return a.file != b.file ? a.file - b.file : a.rank - b.rank;
}

/* Whether the square is the first of its images, by file and then by rank. */
static inline bool is_home(mntb_board board, unsigned group, mntb_square square)
{
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
        if (is_in(group, symmetry) &&
            compare_squares(image_of(board, symmetry, square), square) < 0)
            return false;
    return true;
}

#endif
