/* Which positions are legal. */
#include "chess/rules.h"

#include "base/error.h"
#include "chess/names.h"
#include "chess/unmodelled.h"

static mntb_status check_pawn(const mntb_position *position, mntb_piece pawn, mntb_error *error)
{
    mntb_board board = position->board;
    int rank = mntb_relative_rank(board, pawn.colour, pawn.square.rank);
    if (rank == 0 || rank == board.ranks - 1)
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                         "illegal position: the pawn on %s is on the first or last rank",
                         mntb_square_name(pawn.square).text);
    if (rank > mntb_last_pawn_rank(&mntb_variant_of(position)->pawns, board))
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                         "illegal position: the pawn on %s would have promoted",
                         mntb_square_name(pawn.square).text);
    return MNTB_OK;
}

static mntb_status check_piece(const mntb_position *position, const mntb_variant *variant,
                               int index, mntb_error *error)
{
    mntb_piece piece = position->pieces[index];
    mntb_board board = position->board;
    if (piece.kind < MNTB_KINDS && variant->unmodelled[piece.kind])
        return mntb_check_kind(variant, piece.kind, error);
    if (piece.colour > MNTB_BLACK || piece.kind >= MNTB_KINDS || !variant->letters[piece.kind])
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "piece %d has an unknown colour or kind",
                         index);
    if (piece.square.file < 0 || piece.square.rank < 0)
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                         "illegal position: piece %d is off the board", index);
    if (!mntb_on_board(board, piece.square))
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                         "illegal position: the %s on %s is off the %dx%d board",
                         mntb_piece_name(variant, piece.kind), mntb_square_name(piece.square).text,
                         (int)board.files, (int)board.ranks);
    if (mntb_piece_at(position, piece.square) != index)
        return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION, "illegal position: two pieces stand on %s",
                         mntb_square_name(piece.square).text);
    return piece.kind == MNTB_PAWN ? check_pawn(position, piece, error) : MNTB_OK;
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
                         mntb_colour_name(waiting),
                         mntb_piece_name(mntb_variant_of(position), position->pieces[checker].kind),
                         mntb_square_name(position->pieces[checker].square).text);
    return MNTB_OK;
}

mntb_status mntb_check_position(const mntb_position *position, mntb_error *error)
{
    const mntb_variant *variant = mntb_variant_of(position);
    mntb_status status = mntb_check_board(position->board.files, position->board.ranks, error);
    if (status == MNTB_OK && variant->board.files)
        status = mntb_check_variant_board(variant, position->board, error);
    if (status != MNTB_OK)
        return status;
    if (position->piece_count < 0 || position->piece_count > MNTB_MAX_PIECES)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "a position has from 0 to %d pieces, not %d",
                         MNTB_MAX_PIECES, (int)position->piece_count);
    if (position->side_to_move > MNTB_BLACK)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the side to move is not White or Black");
    if (position->castling)
        status = mntb_check_rights(variant, error);
    for (int i = 0; i < position->piece_count && status == MNTB_OK; i++)
        status = check_piece(position, variant, i, error);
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
    const mntb_pawn_rules *rules = &mntb_variant_of(position)->pawns;
    return mntb_has_en_passant(position) && rules->en_passant &&
           mntb_may_step_twice(rules, position->board,
                               mntb_relative_rank(position->board, owner, passed.rank) - 1) &&
           stands_on(position, owner, MNTB_PAWN, passed.file, passed.rank + step) &&
           mntb_piece_at(position, passed) == MNTB_NOBODY &&
           mntb_piece_at(position, mntb_square_at(passed.file, passed.rank - step)) == MNTB_NOBODY;
}

bool mntb_has_insufficient_material(const mntb_position *position)
{
    int knights = 0;
    bool bishops_on[2] = {false, false};
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        if (piece.kind == MNTB_KNIGHT)
            knights++;
        else if (piece.kind == MNTB_BISHOP)
            bishops_on[(piece.square.file + piece.square.rank) % 2] = true;
        else if (piece.kind != MNTB_KING)
            return false;
    }
    return knights + bishops_on[0] + bishops_on[1] <= 1;
}

static int place_in_list(mntb_piece piece)
{
    int place = piece.kind >= MNTB_KING ? piece.kind - MNTB_KING : MNTB_KINDS - piece.kind;
    return piece.colour * MNTB_KINDS + place;
}

mntb_position mntb_sorted_position(const mntb_position *position)
{
    mntb_position sorted = *position;
    for (int i = 1; i < position->piece_count; i++) {
        int at = i;
        for (; at && place_in_list(sorted.pieces[at - 1]) > place_in_list(position->pieces[i]);
             at--)
            sorted.pieces[at] = sorted.pieces[at - 1];
        sorted.pieces[at] = position->pieces[i];
    }
    return sorted;
}
