/* A position that is changed in place, by making and unmaking moves. A piece keeps its index
 * throughout. The calls of rules.h are built on this, and a search uses it directly. */
#ifndef MNTB_CHESS_PLAY_H
#define MNTB_CHESS_PLAY_H

#include "chess/attacks.h"

typedef enum mntb_move_type {
    MNTB_PLAIN_MOVE,
    MNTB_DOUBLE_STEP,
    MNTB_CASTLING
} mntb_move_type;

typedef struct mntb_indexed_move {
    mntb_square to;
    uint8_t piece; /* an index into the position's pieces */
    uint8_t promotion;
    uint8_t other; /* the captured piece, the castling rook, or MNTB_VACANT */
    uint8_t type;
} mntb_indexed_move;

typedef struct mntb_undo {
    mntb_piece mover, other;
    mntb_square en_passant;
    uint8_t castling;
} mntb_undo;

/* A captured piece keeps its place in the position's list, as MNTB_NO_PIECE on no square. The
 * clocks stand still. */
typedef struct mntb_play {
    mntb_position *position;
    const mntb_variant *variant;
    /* A search sets this before any move, and has each side's pieces together. */
    mntb_mailbox *mailbox;
    uint8_t kings[2];
    uint8_t first[2], end[2];      /* a side's pieces all lie in this part of the list */
    mntb_castling castlings[2][2]; /* by colour and wing, for the rights at the start */
} mntb_play;

/* Takes a legal position, and clears any castling or en-passant right that cannot be real. */
void mntb_start_play(mntb_play *play, mntb_position *position);

static inline mntb_square mntb_king_square(const mntb_play *play, int colour)
{
    return play->position->pieces[play->kings[colour]].square;
}

bool mntb_is_attacked(const mntb_play *play, mntb_square square, int attacking_colour);

static inline bool mntb_play_in_check(const mntb_play *play, int colour)
{
    return mntb_is_attacked(play, mntb_king_square(play, colour), mntb_opponent(colour));
}

/* ---- Generating ----
 *
 * The lists have pseudo-legal moves, which may leave the king in check. A piece's moves come in the
 * order of its steps across the board, from a1's corner, and a double step or castling last. */

/* These need the mailbox and room for mntb_most_moves, and return the end of the list. */
mntb_indexed_move *mntb_list_moves(const mntb_play *play, mntb_indexed_move *moves);
mntb_indexed_move *mntb_list_moves_of(const mntb_play *play, int piece, mntb_indexed_move *moves);

/* This is for a play without a mailbox, and gives only the legal moves, until `visit` returns
 * false. It says whether it got through them all. */
bool mntb_visit_legal_moves_of(mntb_play *play, int piece, mntb_move_visitor *visit, void *context);

/* ---- Making ---- */

/* For a castling move that has not been made yet. */
static inline const mntb_castling *mntb_castling_by(const mntb_play *play, mntb_piece king,
                                                    mntb_piece rook)
{
    return &play->castlings[king.colour][rook.square.file > king.square.file];
}

/* For a move that has not been made yet. */
static inline mntb_move mntb_public_move(const mntb_play *play, mntb_indexed_move move)
{
    const mntb_piece *pieces = play->position->pieces;
    if (move.type == MNTB_CASTLING)
        return mntb_castling_move(play->variant,
                                  mntb_castling_by(play, pieces[move.piece], pieces[move.other]));
    return (mntb_move){
        .from = pieces[move.piece].square, .to = move.to, .promotion = move.promotion};
}

/* Makes a generated move, even if it leaves the king in check. */
void mntb_do_move(mntb_play *play, mntb_indexed_move move, mntb_undo *undo);
void mntb_undo_move(mntb_play *play, mntb_indexed_move move, const mntb_undo *undo);

/* The same, but returns false and changes nothing if the move leaves the king in check. */
bool mntb_try_move(mntb_play *play, mntb_indexed_move move, mntb_undo *undo);

/* Whether mntb_try_move would make it. */
bool mntb_leaves_king_safe(mntb_play *play, mntb_indexed_move move);

#endif
