/* From a caller's position to the tables' terms, in which White owns the rook. With no pawns,
 * swapping the colours changes nothing else. */
#ifndef MNTB_PROBE_QUERY_H
#define MNTB_PROBE_QUERY_H

#include "board/krk.h"

typedef struct mntb_query {
    mntb_krk krk;
    int side_to_move;
} mntb_query;

/* Accepts any bytes. False unless they are king and rook against king, on the board. The pieces
 * come in any order, so this is arithmetic rather than branches that would be mispredicted. */
static inline bool mntb_make_query(const mntb_position *position, mntb_query *query)
{
    if (position->piece_count != 3)
        return false;
    const mntb_piece *pieces = position->pieces;
    int rook = pieces[0].kind == MNTB_ROOK ? 0 : 1 + (pieces[2].kind == MNTB_ROOK);
    int first_king = rook == 0, second_king = 2 - (rook == 2);
    int owner = pieces[rook].colour;
    int friend = pieces[first_king].colour == owner ? first_king : second_king;
    int foe = 3 - rook - friend;
    query->krk = (mntb_krk){pieces[friend].square, pieces[rook].square, pieces[foe].square};
    query->side_to_move = position->side_to_move ^ owner;

    return pieces[rook].kind == MNTB_ROOK && pieces[friend].kind == MNTB_KING &&
           pieces[foe].kind == MNTB_KING && pieces[friend].colour == owner &&
           pieces[foe].colour == !owner && (owner | position->side_to_move) <= MNTB_BLACK &&
           mntb_on_board(position->board, query->krk.white_king) &&
           mntb_on_board(position->board, query->krk.rook) &&
           mntb_on_board(position->board, query->krk.black_king);
}

#endif
