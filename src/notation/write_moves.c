/* Moves in UCI's form and in SAN. */
#include "notation/text.h"

enum {
    FILE_XA = 624
};

mntb_move_text mntb_move_to_uci(const mntb_position *position, mntb_move move)
{
    mntb_move_text uci = {0};
    char *end = stpcpy(uci.text, mntb_square_name(move.from).text);
    end = stpcpy(end, mntb_square_name(move.to).text);
    if (move.promotion)
        *end = mntb_fen_letter(mntb_variant_of(position), MNTB_BLACK, move.promotion);
    return uci;
}

/* As much of the origin as tells the move from those of like pieces. Past 26 files a lone file
 * would run into the target's ("Rab1"), so there the rank is preferred. */
static char *put_origin(char *out, const mntb_position *position, mntb_move move, int kind)
{
    bool rival = false, same_file = false, same_rank = false;
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece other = position->pieces[i];
        if (other.kind != kind || kind == MNTB_KING || mntb_same_square(other.square, move.from) ||
            !mntb_is_legal_move(position, (mntb_move){.from = other.square, .to = move.to}))
            continue;
        rival = true;
        same_file |= other.square.file == move.from.file;
        same_rank |= other.square.rank == move.from.rank;
    }
    if (!rival)
        return out;
    if (!same_file && position->board.files <= 26)
        return stpcpy(out, mntb_file_name(move.from.file).text);
    mntb_name square = mntb_square_name(move.from);
    return stpcpy(out, square.text + (same_rank ? 0 : strcspn(square.text, "123456789")));
}

static char *put_plain_move(char *out, const mntb_position *position, mntb_move move,
                            char capture_sign)
{
    const char *letters = mntb_variant_of(position)->letters;
    int kind = position->pieces[mntb_piece_at(position, move.from)].kind;
    bool capture = mntb_captured_by(position, move) != MNTB_NOBODY;
    if (kind != MNTB_PAWN) {
        *out++ = letters[kind];
        out = put_origin(out, position, move, kind);
    } else if (capture) {
        out = stpcpy(out, mntb_file_name(move.from.file).text);
    }
    if (capture)
        *out++ = capture_sign;
    out = stpcpy(out, mntb_square_name(move.to).text);
    if (move.promotion) {
        *out++ = '=';
        *out++ = letters[move.promotion];
    }
    return out;
}

/* "Rxa1" may also be a move to xa1. */
static bool is_misread(const mntb_position *position, mntb_move move, const char *san)
{
    mntb_move read;
    return mntb_read_move(position, san, strlen(san), &read, NULL) != MNTB_OK ||
           !mntb_same_move(read, move);
}

mntb_move_text mntb_move_san(const mntb_position *position, mntb_move move)
{
    mntb_move_text san = {0};
    char *end = mntb_is_castling(position, move)
                    ? stpcpy(san.text, move.to.file > move.from.file ? "O-O" : "O-O-O")
                    : put_plain_move(san.text, position, move, 'x');
    if (position->board.files > FILE_XA && is_misread(position, move, san.text))
        end = put_plain_move(san.text, position, move, ':');
    mntb_position next = *position;
    mntb_make_move(&next, move);
    if (mntb_in_check(&next, next.side_to_move))
        *end = mntb_has_legal_move(&next) ? '+' : '#';
    return san;
}
