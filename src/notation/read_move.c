/* One reader serves UCI, SAN and long algebraic: each is a target square, after whatever it takes
 * to pick out the piece. */
#include "notation/forms.h"

enum {
    LONGEST_FILE_NAME = 4
};

typedef struct matches {
    int count;
    mntb_move move;
} matches;

static void consider(const mntb_position *position, mntb_move move, matches *found)
{
    if (mntb_is_legal_move(position, move)) {
        found->count++;
        found->move = move;
    }
}

/* Whether "R", "Ra", "a1" or "R1x" can stand for this piece going to `to`. */
static bool describes(mntb_span text, mntb_piece piece, mntb_square to, bool lettered)
{
    if (lettered && mntb_kind_of_letter(span_first(text)) != piece.kind)
        return false;
    text.at += lettered;
    bool file = mntb_span_take_prefix(&text, mntb_file_name(piece.square.file).text);
    int32_t number;
    bool rank = mntb_span_take_number(&text, &number);
    if (rank && number != piece.square.rank + 1)
        return false;
    text.at += is_one_of(span_first(text), "xX:-");
    if (!span_is_empty(text))
        return false;
    return lettered || (file && rank) ||
           (piece.kind == MNTB_PAWN && (file || to.file == piece.square.file));
}

/* Engines that play Chess960 write castling as the king taking its own rook. */
static mntb_move as_castling_if_so(const mntb_position *position, mntb_piece piece, mntb_move move)
{
    int target = mntb_piece_at(position, move.to);
    if (piece.kind == MNTB_KING && target != MNTB_NOBODY && move.to.rank == move.from.rank &&
        position->pieces[target].colour == piece.colour && !mntb_touch(move.from, move.to) &&
        (move.to.file == 0 || move.to.file == position->board.files - 1)) {
        mntb_move castling = move;
        castling.to.file = (int16_t)(move.from.file + (move.to.file ? 2 : -2));
        return castling;
    }
    return move;
}

/* `text` ends with the target, whose file may have any number of letters; the longest that gives a
 * legal move is meant. */
static matches match(const mntb_position *position, mntb_span text, int promotion, bool lettered)
{
    matches found = {0};
    const char *digits = text.end;
    while (digits > text.at && is_digit(digits[-1]))
        digits--;
    for (int letters = LONGEST_FILE_NAME; letters > 0 && !found.count; letters--) {
        mntb_move move = {.promotion = (uint8_t)promotion};
        if (digits - text.at < letters + lettered)
            continue;
        const char *target = digits - letters;
        if (!mntb_read_square(target, (size_t)(text.end - target), &move.to))
            continue;
        for (int i = 0; i < position->piece_count; i++) {
            mntb_piece piece = position->pieces[i];
            move.from = piece.square;
            if (describes((mntb_span){text.at, target}, piece, move.to, lettered))
                consider(position, as_castling_if_so(position, piece, move), &found);
        }
    }
    return found;
}

static matches match_castling(const mntb_position *position, bool kingside)
{
    matches found = {0};
    mntb_square king = position->pieces[mntb_king_of(position, position->side_to_move)].square;
    mntb_square to = mntb_square_at(king.file + (kingside ? 2 : -2), king.rank);
    consider(position, (mntb_move){.from = king, .to = to}, &found);
    return found;
}

static matches match_any(const mntb_position *position, mntb_span text)
{
    while (!span_is_empty(text) && is_one_of(text.end[-1], "+#!?"))
        text.end--;
    if (mntb_span_is_among(text, "o-o 0-0 o-o-o 0-0-0"))
        return match_castling(position, span_length(text) == 3);
    int promotion = span_length(text) > 2 ? mntb_kind_of_letter(text.end[-1]) : MNTB_NO_PIECE;
    if (promotion)
        text.end -= 1 + (text.end[-2] == '=');
    /* "rg1" and "A1A7" are forgiven their case, but in "bxc3" and "Bxc3" it is the meaning. */
    bool lettered = is_upper(span_first(text));
    matches found = match(position, text, promotion, lettered);
    if (found.count || span_first(text) == (lettered ? 'B' : 'b'))
        return found;
    return match(position, text, promotion, !lettered);
}

mntb_status mntb_read_move(const mntb_position *position, const char *text, size_t length,
                           mntb_move *move, mntb_error *error)
{
    mntb_span word = mntb_span_trim((mntb_span){text, text + length});
    matches found = match_any(position, word);
    if (found.count == 1) {
        *move = found.move;
        return MNTB_OK;
    }
    return MNTB_FAIL(
        error, MNTB_BAD_SYNTAX, "%s's move %d, '%s', %s", mntb_colour_name(position->side_to_move),
        position->move_number > 0 ? (int)position->move_number : 1, mntb_excerpt_of(word).text,
        found.count ? "is ambiguous: more than one piece can make it" : "is not a legal move");
}

mntb_status mntb_play_word(mntb_parser *parser, mntb_span word)
{
    mntb_position *position = &parser->reading->position;
    mntb_move move;
    mntb_status status = mntb_read_move(position, word.at, span_length(word), &move, parser->error);
    if (status == MNTB_OK)
        mntb_make_move(position, move);
    return status;
}
