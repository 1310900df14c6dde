/* From a caller's position to the tables' terms, in which White owns the rook. With no pawns,
 * swapping the colours changes nothing else. */
#ifndef MNTB_PROBE_QUERY_H
#define MNTB_PROBE_QUERY_H

#include "chess/krk.h"

typedef struct mntb_query {
    mntb_krk krk;
    int side_to_move;
} mntb_query;

/* A number for each colour and kind of piece. Fields out of range give any number. */
enum {
    MNTB_PIECE_CODES = 16
};

static inline unsigned mntb_piece_code(unsigned colour, unsigned kind)
{
    return (2 * kind + colour) % MNTB_PIECE_CODES;
}

/* The board is valid; the rest may be any bytes. False unless the pieces are king and rook against
 * king, and on the board. They come in any order, so they are sorted by code, not by branches: a
 * mispredicted branch would cost as much as all the rest of a probe. */
static inline bool mntb_make_query(const mntb_position *position, mntb_query *query)
{
    if (position->piece_count != 3)
        return false;
    mntb_square squares[MNTB_PIECE_CODES];
    unsigned present = 0, colours = position->side_to_move, kinds = 0;
    for (const mntb_piece *piece = position->pieces; piece < position->pieces + 3; piece++) {
        /* The casts turn a negative coordinate into one that is too large. */
        if ((uint16_t)piece->square.file >= position->board.files ||
            (uint16_t)piece->square.rank >= position->board.ranks)
            return false;
        unsigned code = mntb_piece_code(piece->colour, piece->kind);
        squares[code] = piece->square;
        present |= 1U << code;
        colours |= piece->colour;
        kinds |= piece->kind;
    }
    unsigned owner = present >> mntb_piece_code(MNTB_BLACK, MNTB_ROOK) & 1;
    unsigned own_king = mntb_piece_code(owner, MNTB_KING), rook = mntb_piece_code(owner, MNTB_ROOK);
    unsigned lone_king = mntb_piece_code(!owner, MNTB_KING);
    unsigned both_kings = 3U << mntb_piece_code(MNTB_WHITE, MNTB_KING);
    if (present != (both_kings | 1U << rook) || colours > MNTB_BLACK || kinds > MNTB_KING)
        return false;
    query->krk = (mntb_krk){squares[own_king], squares[rook], squares[lone_king]};
    query->side_to_move = (int)(position->side_to_move ^ owner);
    return true;
}

#endif
