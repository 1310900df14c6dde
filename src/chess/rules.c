/* Attacks and legality. Positions are lists of pieces, so no cost grows with the board. */
#include "chess/rules.h"

#include "base/error.h"
#include "chess/names.h"

int mntb_piece_at(const mntb_position *position, mntb_square square)
{
    for (int i = 0; i < position->piece_count; i++)
        if (mntb_same_square(position->pieces[i].square, square))
            return i;
    return MNTB_NOBODY;
}

int mntb_king_of(const mntb_position *position, int colour)
{
    for (int i = 0; i < position->piece_count; i++)
        if (position->pieces[i].kind == MNTB_KING && position->pieces[i].colour == colour)
            return i;
    return MNTB_NOBODY;
}

bool mntb_line_is_open(const mntb_position *position, mntb_square from, mntb_square to)
{
    int across = to.file - from.file, up = to.rank - from.rank;
    int length = across * across + up * up;
    for (int i = 0; i < position->piece_count; i++) {
        mntb_square square = position->pieces[i].square;
        int x = square.file - from.file, y = square.rank - from.rank;
        int along = x * across + y * up;
        if (x * up == y * across && along > 0 && along < length)
            return false;
    }
    return true;
}

bool mntb_piece_attacks(const mntb_position *position, int piece, mntb_square square)
{
    mntb_piece attacker = position->pieces[piece];
    int across = abs(square.file - attacker.square.file);
    int up = abs(square.rank - attacker.square.rank);
    if (!across && !up)
        return false;
    switch (attacker.kind) {
    case MNTB_PAWN:
        return across == 1 && square.rank - attacker.square.rank == mntb_forward(attacker.colour);
    case MNTB_KNIGHT:
        return across * up == 2;
    case MNTB_KING:
        return across <= 1 && up <= 1;
    default:
        if (across == up ? attacker.kind == MNTB_ROOK
                         : attacker.kind == MNTB_BISHOP || (across && up))
            return false;
        return mntb_line_is_open(position, attacker.square, square);
    }
}

int mntb_attacker_of(const mntb_position *position, mntb_square square, int attacking_colour)
{
    for (int i = 0; i < position->piece_count; i++)
        if (position->pieces[i].colour == attacking_colour &&
            mntb_piece_attacks(position, i, square))
            return i;
    return MNTB_NOBODY;
}

bool mntb_in_check(const mntb_position *position, int colour)
{
    int king = mntb_king_of(position, colour);
    return king != MNTB_NOBODY && mntb_attacker_of(position, position->pieces[king].square,
                                                   mntb_opponent(colour)) != MNTB_NOBODY;
}

static mntb_status check_piece(const mntb_position *position, int index, mntb_error *error)
{
    mntb_piece piece = position->pieces[index];
    mntb_board board = position->board;
    if (piece.colour > MNTB_BLACK || piece.kind < MNTB_PAWN || piece.kind > MNTB_KING)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "piece %d has an unknown colour or kind",
                         index);
    if (piece.square.file < 0 || piece.square.rank < 0)
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                         "illegal position: piece %d is off the board", index);
    if (!mntb_on_board(board, piece.square))
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                         "illegal position: the %s on %s is off the %dx%d board",
                         mntb_kind_name(piece.kind), mntb_square_name(piece.square).text,
                         (int)board.files, (int)board.ranks);
    if (mntb_piece_at(position, piece.square) != index)
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION, "illegal position: two pieces stand on %s",
                         mntb_square_name(piece.square).text);
    if (piece.kind == MNTB_PAWN && (piece.square.rank == 0 || piece.square.rank == board.ranks - 1))
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                         "illegal position: the pawn on %s is on the first or last rank",
                         mntb_square_name(piece.square).text);
    return MNTB_OK;
}

static mntb_status check_kings(const mntb_position *position, mntb_error *error)
{
    int count[2] = {0};
    mntb_square king[2] = {0};
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        if (piece.kind == MNTB_KING) {
            count[piece.colour]++;
            king[piece.colour] = piece.square;
        }
    }
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        if (count[colour] != 1)
            return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION, "illegal position: %s has %s king",
                             mntb_colour_name(colour), count[colour] ? "more than one" : "no");
    if (mntb_touch(king[MNTB_WHITE], king[MNTB_BLACK]))
        return MNTB_FAIL(
            error, MNTB_ILLEGAL_POSITION, "illegal position: the kings touch, on %s and %s",
            mntb_square_name(king[MNTB_WHITE]).text, mntb_square_name(king[MNTB_BLACK]).text);
    int waiting = mntb_opponent(position->side_to_move);
    int checker = mntb_attacker_of(position, king[waiting], position->side_to_move);
    if (checker != MNTB_NOBODY)
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                         "illegal position: the side not to move is in check (%s, from the %s on "
                         "%s)",
                         mntb_colour_name(waiting), mntb_kind_name(position->pieces[checker].kind),
                         mntb_square_name(position->pieces[checker].square).text);
    return MNTB_OK;
}

mntb_status mntb_check_position(const mntb_position *position, mntb_error *error)
{
    mntb_status status = mntb_check_board(position->board.files, position->board.ranks, error);
    if (status != MNTB_OK)
        return status;
    if (position->piece_count < 0 || position->piece_count > MNTB_MAX_PIECES)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "a position has from 0 to %d pieces, not %d",
                         MNTB_MAX_PIECES, (int)position->piece_count);
    if (position->side_to_move > MNTB_BLACK)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the side to move is not White or Black");
    for (int i = 0; i < position->piece_count && status == MNTB_OK; i++)
        status = check_piece(position, i, error);
    return status == MNTB_OK ? check_kings(position, error) : status;
}

static bool stands_on(const mntb_position *position, int colour, int kind, int file, int rank)
{
    int piece = mntb_piece_at(position, mntb_square_at(file, rank));
    return piece != MNTB_NOBODY && position->pieces[piece].colour == colour &&
           position->pieces[piece].kind == kind;
}

bool mntb_en_passant_is_possible(const mntb_position *position)
{
    mntb_square passed = position->en_passant;
    int owner = mntb_opponent(position->side_to_move), step = mntb_forward(owner);
    return mntb_has_en_passant(position) &&
           passed.rank == mntb_first_rank(position->board, owner) + 2 * step &&
           stands_on(position, owner, MNTB_PAWN, passed.file, passed.rank + step) &&
           mntb_piece_at(position, passed) == MNTB_NOBODY &&
           mntb_piece_at(position, mntb_square_at(passed.file, passed.rank - step)) == MNTB_NOBODY;
}
