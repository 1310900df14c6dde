/* The knight's leaps, in order round the circle. */
#ifndef MNTB_CHESS_KNIGHT_H
#define MNTB_CHESS_KNIGHT_H

#include "chess/board.h"

enum {
    MNTB_KNIGHT_LEAPS = 8
};

/* The square may be off the board. */
static inline mntb_square mntb_knight_leap(mntb_square from, int leap)
{
    static const int files[MNTB_KNIGHT_LEAPS] = {1, 2, 2, 1, -1, -2, -2, -1};
    static const int ranks[MNTB_KNIGHT_LEAPS] = {2, 1, -1, -2, -2, -1, 1, 2};
    return mntb_square_at(from.file + files[leap], from.rank + ranks[leap]);
}

#endif
