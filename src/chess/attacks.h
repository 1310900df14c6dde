/* Whether a piece attacks a square. Inline, because a search spends most of its time here.
 *
 * Where the mailbox is NULL, the list of pieces is searched, so that no cost grows with the board.
 */
#ifndef MNTB_CHESS_ATTACKS_H
#define MNTB_CHESS_ATTACKS_H

#include "chess/mailbox.h"
#include "chess/rules.h"

/* Whether a rider that takes the step so many times meets nothing before the last. */
static inline bool mntb_path_is_open(const mntb_position *position, const mntb_mailbox *mailbox,
                                     mntb_square from, int files, int ranks, int times)
{
    if (mailbox && times <= MNTB_MAX_PIECES) {
        int cell = from.rank * mailbox->stride + from.file, step = ranks * mailbox->stride + files;
        while (--times)
            if (mailbox->cells[cell += step] != MNTB_VACANT)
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
int mntb_attacking_step(const mntb_position *position, const mntb_mailbox *mailbox,
                        mntb_piece piece, mntb_square target);

static inline int mntb_sign(int number)
{
    return (number > 0) - (number < 0);
}

/* The piece need not stand in the position. For the orthodox kinds, arithmetic gives the answer of
 * mntb_attacking_step sooner. */
static inline bool mntb_attacks(const mntb_position *position, const mntb_mailbox *mailbox,
                                mntb_piece piece, mntb_square target)
{
    int across = target.file - piece.square.file, up = target.rank - piece.square.rank;
    if (mailbox && !mntb_may_reach(mailbox, piece.kind, across, up))
        return false;
    if (piece.kind == MNTB_PAWN)
        return up == mntb_forward(piece.colour) && abs(across) == 1;
    if (piece.kind >= MNTB_BISHOP && piece.kind <= MNTB_QUEEN) {
        bool straight = !across != !up, diagonal = abs(across) == abs(up) && up;
        return (straight ? piece.kind != MNTB_BISHOP : diagonal && piece.kind != MNTB_ROOK) &&
               mntb_path_is_open(position, mailbox, piece.square, mntb_sign(across), mntb_sign(up),
                                 abs(across ? across : up));
    }
    if (piece.kind == MNTB_KNIGHT)
        return abs(across * up) == 2;
    if (piece.kind == MNTB_KING)
        return abs(across) <= 1 && abs(up) <= 1 && (across || up);
    return piece.kind != MNTB_NO_PIECE &&
           mntb_attacking_step(position, mailbox, piece, target) != MNTB_NOBODY;
}

#endif
