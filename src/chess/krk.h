/* King and rook against king, with White owning the rook. */
#ifndef MNTB_CHESS_KRK_H
#define MNTB_CHESS_KRK_H

#include "chess/symmetry.h"

typedef struct mntb_krk {
    mntb_square white_king, rook, black_king;
} mntb_krk;

static inline bool mntb_is_between(int middle, int a, int b)
{
    return (a < middle && middle < b) || (b < middle && middle < a);
}

/* The three squares must differ. */
static inline bool mntb_krk_in_check(mntb_krk krk)
{
    mntb_square shield = krk.white_king, rook = krk.rook, king = krk.black_king;
    if (rook.file == king.file)
        return shield.file != king.file || !mntb_is_between(shield.rank, rook.rank, king.rank);
    if (rook.rank == king.rank)
        return shield.rank != king.rank || !mntb_is_between(shield.file, rook.file, king.file);
    return false;
}

static inline bool mntb_krk_is_legal(mntb_krk krk, int side_to_move)
{
    return !mntb_touch(krk.white_king, krk.black_king) &&
           !mntb_same_square(krk.rook, krk.white_king) &&
           !mntb_same_square(krk.rook, krk.black_king) &&
           (side_to_move == MNTB_BLACK || !mntb_krk_in_check(krk));
}

/* The pieces are in the order of the struct, so the rook is piece 1. */
static inline mntb_position mntb_krk_position(mntb_board board, mntb_krk krk, int side_to_move)
{
    return (mntb_position){.board = board,
                           .side_to_move = (uint8_t)side_to_move,
                           .move_number = 1,
                           .piece_count = 3,
                           .pieces = {{krk.white_king, MNTB_WHITE, MNTB_KING},
                                      {krk.rook, MNTB_WHITE, MNTB_ROOK},
                                      {krk.black_king, MNTB_BLACK, MNTB_KING}}};
}

typedef struct mntb_stretch {
    int from, to;
} mntb_stretch;

/* The part of a file or rank through Black's king from which a rook is not blocked by White's king.
 * `shared` says whether White's king is on that line, and `white` and `black` are the kings' places
 * along it. */
static inline mntb_stretch mntb_stretch_in_sight(bool shared, int white, int black, int length)
{
    return (mntb_stretch){shared && white < black ? white : 0,
                          shared && white > black ? white : length};
}

#endif
