/* The verifier's own geometry. A slice is the values of all rook squares for one pair of kings. */
#ifndef MNTB_VERIFY_SLICE_H
#define MNTB_VERIFY_SLICE_H

#include <mntb/mntb.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    DRAW = MNTB_SLICE_DRAW,
    ILLEGAL = MNTB_SLICE_ILLEGAL,
    MAX_KING_MOVES = 8
};

typedef struct kings {
    mntb_square white, black;
} kings;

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

static inline bool are_apart(mntb_square a, mntb_square b)
{
    return abs(a.file - b.file) > 1 || abs(a.rank - b.rank) > 1;
}

/* The rook is piece 1. */
static inline mntb_position position_of(mntb_board board, kings pair, mntb_square rook, int side)
{
    return (mntb_position){.board = board,
                           .side_to_move = (uint8_t)side,
                           .piece_count = 3,
                           .pieces = {{pair.white, MNTB_WHITE, MNTB_KING},
                                      {rook, MNTB_WHITE, MNTB_ROOK},
                                      {pair.black, MNTB_BLACK, MNTB_KING}}};
}

#endif
