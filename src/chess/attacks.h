/* Whether a piece attacks a square. Inline, because a search spends most of its time here. */
#ifndef MNTB_CHESS_ATTACKS_H
#define MNTB_CHESS_ATTACKS_H

#include "chess/rules.h"

enum {
    MNTB_VACANT = MNTB_MAX_PIECES,
    MNTB_WALL
};

/* The board as an array, with a wall that no step leaps over. Without cells, the list of pieces is
 * searched instead, so that no cost grows with the board. */
typedef struct mntb_mailbox {
    uint8_t *cells; /* from a1: an index into the position's pieces, MNTB_VACANT or MNTB_WALL */
    int stride;
} mntb_mailbox;

/* Whether a rider that takes the step so many times meets nothing before the last. */
static inline bool mntb_path_is_open(const mntb_position *position, mntb_mailbox mailbox,
                                     mntb_square from, int files, int ranks, int times)
{
    if (mailbox.cells && times <= MNTB_MAX_PIECES) {
        int cell = from.rank * mailbox.stride + from.file, step = ranks * mailbox.stride + files;
        while (--times)
            if (mailbox.cells[cell += step] != MNTB_VACANT)
                return false;
        return true;
    }
    int unit = files * files + ranks * ranks;
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        int across = piece.square.file - from.file, up = piece.square.rank - from.rank;
        int along = across * files + up * ranks;
        if (across * ranks == up * files && along > 0 && along < times * unit &&
            along % unit == 0 && piece.kind != MNTB_NO_PIECE)
            return false;
    }
    return true;
}

/* The first of the piece's steps by which it attacks the target, or MNTB_NOBODY. */
int mntb_attacking_step(const mntb_position *position, mntb_mailbox mailbox, mntb_piece piece,
                        mntb_square target);

static inline int mntb_sign(int number)
{
    return (number > 0) - (number < 0);
}

/* The piece need not stand in the position. For the orthodox kinds, arithmetic gives the answer of
 * mntb_attacking_step sooner. */
static inline bool mntb_attacks(const mntb_position *position, mntb_mailbox mailbox,
                                mntb_piece piece, mntb_square target)
{
    int across = target.file - piece.square.file, up = target.rank - piece.square.rank;
    switch (piece.kind) {
    case MNTB_NO_PIECE:
        return false;
    case MNTB_PAWN:
        return abs(across) == 1 && up == mntb_forward(piece.colour);
    case MNTB_KNIGHT:
        return abs(across * up) == 2;
    case MNTB_KING:
        return mntb_touch(piece.square, target) && (across || up);
    case MNTB_BISHOP:
    case MNTB_ROOK:
    case MNTB_QUEEN:
        if (abs(across) == abs(up) ? piece.kind == MNTB_ROOK || !up
                                   : piece.kind == MNTB_BISHOP || (across && up))
            return false;
        return mntb_path_is_open(position, mailbox, piece.square, mntb_sign(across), mntb_sign(up),
                                 abs(across ? across : up));
    default:
        return mntb_attacking_step(position, mailbox, piece, target) != MNTB_NOBODY;
    }
}

#endif
