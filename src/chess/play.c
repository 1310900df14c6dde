/* Making moves and taking them back. */
#include "chess/play.h"

static const mntb_square NOWHERE = {-1, -1};

static void find_castlings(mntb_play *play)
{
    mntb_position *position = play->position;
    unsigned rights = 0;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        for (int wing = 0; wing < 2; wing++) {
            mntb_castling *castling = &play->castlings[colour][wing];
            if (position->castling & mntb_castling_right(colour, wing) &&
                mntb_castling_of(position, colour, wing, castling)) {
                rights |= mntb_castling_right(colour, wing);
                mntb_set_castling_rook(position, colour, wing, castling->rook.file);
            }
        }
    position->castling = (uint8_t)rights;
}

void mntb_start_play(mntb_play *play, mntb_position *position)
{
    play->position = position;
    play->variant = mntb_variant_of(position);
    play->mailbox = NULL;
    play->end[MNTB_WHITE] = play->end[MNTB_BLACK] = 0;
    for (int i = 0; i < position->piece_count; i++) {
        int colour = position->pieces[i].colour;
        if (!play->end[colour])
            play->first[colour] = (uint8_t)i;
        play->end[colour] = (uint8_t)(i + 1);
        if (position->pieces[i].kind == MNTB_KING)
            play->kings[colour] = (uint8_t)i;
    }
    if (position->castling)
        find_castlings(play);
    if (mntb_has_en_passant(position) && !mntb_en_passant_is_possible(position))
        position->en_passant = (mntb_square){0};
}

static inline void mark(mntb_mailbox *mailbox, mntb_square square, int occupant)
{
    if (mailbox)
        *mntb_cell_at(mailbox, square) = (uint8_t)occupant;
}

static inline bool is_attacked(const mntb_play *play, const mntb_mailbox *mailbox,
                               mntb_square square, int colour)
{
    const mntb_position *position = play->position;
    const mntb_piece *end = position->pieces + play->end[colour];
    for (const mntb_piece *piece = position->pieces + play->first[colour]; piece < end; piece++)
        if ((mailbox || piece->colour == colour) && mntb_attacks(position, mailbox, *piece, square))
            return true;
    return false;
}

/* The loop is compiled twice, with a mailbox and without. */
__attribute__((flatten)) bool mntb_is_attacked(const mntb_play *play, mntb_square square,
                                               int attacking_colour)
{
    return play->mailbox ? is_attacked(play, play->mailbox, square, attacking_colour)
                         : is_attacked(play, NULL, square, attacking_colour);
}

/* Both pieces are lifted before either lands, since in Chess960 they may change places. */
static inline void move_pieces(mntb_play *play, mntb_indexed_move move, mntb_undo *undo)
{
    mntb_mailbox *mailbox = play->mailbox;
    mntb_piece *pieces = play->position->pieces, *mover = &pieces[move.piece];
    undo->mover = *mover;
    mark(mailbox, mover->square, MNTB_VACANT);
    if (move.other != MNTB_VACANT) {
        mntb_piece *other = &pieces[move.other];
        undo->other = *other;
        mark(mailbox, other->square, MNTB_VACANT);
        if (move.type == MNTB_CASTLING) {
            other->square = mntb_castling_by(play, *mover, *other)->rook_target;
            mark(mailbox, other->square, move.other);
        } else {
            *other = (mntb_piece){NOWHERE, other->colour, MNTB_NO_PIECE};
        }
    }
    mover->square = move.to;
    if (move.promotion)
        mover->kind = move.promotion;
    mark(mailbox, move.to, move.piece);
}

static inline void put_pieces_back(mntb_play *play, mntb_indexed_move move, const mntb_undo *undo)
{
    mntb_mailbox *mailbox = play->mailbox;
    mntb_piece *pieces = play->position->pieces;
    mark(mailbox, move.to, MNTB_VACANT);
    if (move.other != MNTB_VACANT) {
        if (move.type == MNTB_CASTLING)
            mark(mailbox, pieces[move.other].square, MNTB_VACANT);
        pieces[move.other] = undo->other;
        mark(mailbox, undo->other.square, move.other);
    }
    pieces[move.piece] = undo->mover;
    mark(mailbox, undo->mover.square, move.piece);
}

/* A right goes when its king or rook leaves, or the rook is taken. */
static void drop_castling_rights(mntb_play *play, mntb_square from, mntb_square to)
{
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        for (int wing = 0; wing < 2; wing++) {
            const mntb_castling *castling = &play->castlings[colour][wing];
            unsigned right = mntb_castling_right(colour, wing);
            if (play->position->castling & right &&
                (mntb_same_square(from, castling->king) || mntb_same_square(from, castling->rook) ||
                 mntb_same_square(to, castling->rook)))
                play->position->castling &= (uint8_t)~right;
        }
}

static inline void pass_turn(mntb_play *play, mntb_indexed_move move, mntb_undo *undo)
{
    mntb_position *position = play->position;
    undo->en_passant = position->en_passant;
    undo->castling = position->castling;
    if (position->castling)
        drop_castling_rights(play, undo->mover.square, move.to);
    position->en_passant = (mntb_square){0};
    if (move.type == MNTB_DOUBLE_STEP && play->variant->pawns.en_passant)
        position->en_passant =
            mntb_square_at(move.to.file, move.to.rank - mntb_forward(undo->mover.colour));
    position->side_to_move = (uint8_t)mntb_opponent(undo->mover.colour);
}

void mntb_do_move(mntb_play *play, mntb_indexed_move move, mntb_undo *undo)
{
    move_pieces(play, move, undo);
    pass_turn(play, move, undo);
}

void mntb_undo_move(mntb_play *play, mntb_indexed_move move, const mntb_undo *undo)
{
    put_pieces_back(play, move, undo);
    play->position->en_passant = undo->en_passant;
    play->position->castling = undo->castling;
    play->position->side_to_move = undo->mover.colour;
}

bool mntb_try_move(mntb_play *play, mntb_indexed_move move, mntb_undo *undo)
{
    move_pieces(play, move, undo);
    if (mntb_play_in_check(play, undo->mover.colour)) {
        put_pieces_back(play, move, undo);
        return false;
    }
    pass_turn(play, move, undo);
    return true;
}

bool mntb_leaves_king_safe(mntb_play *play, mntb_indexed_move move)
{
    mntb_undo undo;
    move_pieces(play, move, &undo);
    bool safe = !mntb_play_in_check(play, undo.mover.colour);
    put_pieces_back(play, move, &undo);
    return safe;
}
