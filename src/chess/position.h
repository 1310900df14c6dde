/* Sides, and where a position's pieces stand. None of this needs the position to be legal. */
#ifndef MNTB_CHESS_POSITION_H
#define MNTB_CHESS_POSITION_H

#include "chess/variant.h"

enum {
    MNTB_NOBODY = -1 /* in place of an index into a position's pieces */
};

static inline int mntb_opponent(int colour)
{
    return !colour;
}

/* The direction of a side's pawns along the files. */
static inline int mntb_forward(int colour)
{
    return colour == MNTB_WHITE ? 1 : -1;
}

static inline int mntb_first_rank(mntb_board board, int colour)
{
    return colour == MNTB_WHITE ? 0 : board.ranks - 1;
}

/* Counted from 0 on the side's own edge. */
static inline int mntb_relative_rank(mntb_board board, int colour, int rank)
{
    return colour == MNTB_WHITE ? rank : board.ranks - 1 - rank;
}

static inline bool mntb_has_en_passant(const mntb_position *position)
{
    return position->en_passant.file || position->en_passant.rank;
}

static inline bool mntb_same_move(mntb_move a, mntb_move b)
{
    return mntb_same_square(a.from, b.from) && mntb_same_square(a.to, b.to) &&
           a.promotion == b.promotion;
}

/* These give an index into the position's pieces, or MNTB_NOBODY. */
static inline int mntb_piece_at(const mntb_position *position, mntb_square square)
{
    for (int i = 0; i < position->piece_count; i++)
        if (mntb_same_square(position->pieces[i].square, square))
            return i;
    return MNTB_NOBODY;
}

static inline int mntb_king_of(const mntb_position *position, int colour)
{
    for (int i = 0; i < position->piece_count; i++)
        if (position->pieces[i].kind == MNTB_KING && position->pieces[i].colour == colour)
            return i;
    return MNTB_NOBODY;
}

#endif
