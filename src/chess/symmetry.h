/* The symmetries of a board: mirror the files, then the ranks, then swap the two. */
#ifndef MNTB_CHESS_SYMMETRY_H
#define MNTB_CHESS_SYMMETRY_H

#include "chess/board.h"

typedef unsigned mntb_symmetry;
enum {
    MNTB_MIRROR_FILES = 1,
    MNTB_MIRROR_RANKS = 2,
    MNTB_TRANSPOSE = 4,
    MNTB_SYMMETRIES = 8,
    MNTB_ALL_SYMMETRIES = 0xff /* as a set, with a bit for each */
};

static inline mntb_square mntb_reflect(mntb_board board, mntb_symmetry symmetry, mntb_square square)
{
    int file = symmetry & MNTB_MIRROR_FILES ? board.files - 1 - square.file : square.file;
    int rank = symmetry & MNTB_MIRROR_RANKS ? board.ranks - 1 - square.rank : square.rank;
    return symmetry & MNTB_TRANSPOSE ? mntb_square_at(rank, file) : mntb_square_at(file, rank);
}

/* The symmetry that takes a square home: to the quadrant of a1, centre lines included, and on a
 * square board to the part of it where file <= rank. */
static inline mntb_symmetry mntb_symmetry_home(mntb_board board, mntb_square square)
{
    mntb_symmetry symmetry = (2 * square.file >= board.files ? MNTB_MIRROR_FILES : 0) |
                             (2 * square.rank >= board.ranks ? MNTB_MIRROR_RANKS : 0);
    square = mntb_reflect(board, symmetry, square);
    bool swap = board.files == board.ranks && square.file > square.rank;
    return symmetry | (swap ? MNTB_TRANSPOSE : 0);
}

/* The number of squares that have this home. */
static inline int mntb_orbit_size(mntb_board board, mntb_square home)
{
    return (2 * home.file + 1 == board.files ? 1 : 2) * (2 * home.rank + 1 == board.ranks ? 1 : 2) *
           (board.files == board.ranks && home.file != home.rank ? 2 : 1);
}

#endif
