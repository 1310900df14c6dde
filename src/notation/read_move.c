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

/* A capital may be German, unless the variant has that letter. B is never a pawn here. */
static int kind_of_letter(const mntb_position *position, char letter)
{
    const mntb_variant *variant = mntb_variant_of(position);
    int kind = is_letter(letter) ? mntb_variant_kind(variant, letter) : MNTB_NO_PIECE;
    if (kind || !is_one_of(letter, "DTLS"))
        return kind;
    mntb_alphabet german = mntb_german_alphabet();
    return mntb_kind_in(&german, letter);
}

/* Whether "R", "Ra", "a1" or "R1x" fits where this piece stands, as it goes to `to`. */
static bool describes(mntb_span text, mntb_piece piece, mntb_square to, bool lettered)
{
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

/* Some programs write castling as the king's move, and some as the king taking its own rook. */
static mntb_move as_castling_if_so(const mntb_position *position, mntb_piece piece, mntb_move move)
{
    mntb_castling castling;
    if (piece.kind != MNTB_KING || !position->castling || move.promotion ||
        !mntb_castling_of(position, piece.colour, move.to.file > move.from.file, &castling))
        return move;
    bool meant =
        mntb_same_square(move.to, castling.rook) ||
        (mntb_same_square(move.to, castling.king_target) && !mntb_touch(move.from, move.to));
    return meant ? mntb_castling_move(mntb_variant_of(position), &castling) : move;
}

/* `text` ends with the target, whose file may have any number of letters; the longest that gives a
 * legal move is meant. */
static matches match(const mntb_position *position, mntb_span text, int promotion, bool lettered)
{
    matches found = {0};
    int kind = lettered ? kind_of_letter(position, span_first(text)) : MNTB_NO_PIECE;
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
            if ((!lettered || piece.kind == kind) &&
                describes((mntb_span){text.at, target}, piece, move.to, lettered))
                consider(position, as_castling_if_so(position, piece, move), &found);
        }
    }
    return found;
}

static matches match_castling(const mntb_position *position, bool kingside)
{
    matches found = {0};
    mntb_castling castling;
    if (mntb_castling_of(position, position->side_to_move, kingside, &castling))
        consider(position, mntb_castling_move(mntb_variant_of(position), &castling), &found);
    return found;
}

static matches match_bare(const mntb_position *position, mntb_span text)
{
    if (mntb_span_is_among(text, "o-o 0-0 o-o-o 0-0-0"))
        return match_castling(position, span_length(text) == 3);
    int promotion = span_length(text) > 2 ? kind_of_letter(position, text.end[-1]) : MNTB_NO_PIECE;
    if (promotion)
        text.end -= 1 + is_one_of(text.end[-2], "=/(");
    /* "rg1" and "A1A7" are forgiven their case, but in "bxc3" and "Bxc3" it is the meaning. */
    bool lettered = is_upper(span_first(text));
    matches found = match(position, text, promotion, lettered);
    int kind = kind_of_letter(position, span_first(text));
    bool names_file = to_lower(span_first(text)) - 'a' < position->board.files;
    if (found.count || kind == MNTB_BISHOP || (kind >= MNTB_FIRST_FAIRY && names_file))
        return found;
    return match(position, text, promotion, !lettered);
}

mntb_span mntb_bare_move(mntb_span word)
{
    static const char *const words[] = {"e.p", "ep", "ch", "mate", "tn", "1/2-1/2", "1-0", "0-1"};
    for (const char *end = NULL; end != word.end;) {
        end = word.end;
        while (!span_is_empty(word) && !is_word_char(word.end[-1]))
            word.end--;
        if (span_is_empty(word) || (word.end[-1] > '2' && word.end[-1] <= '9'))
            break; /* as most moves do, it ends in a rank that none of the words ends in */
        for (size_t i = 0; i < sizeof words / sizeof *words; i++)
            mntb_span_take_suffix(&word, words[i]);
    }
    return word;
}

/* N after a move is a promotion if it can be, and otherwise marks a novelty. */
static matches match_any(const mntb_position *position, mntb_span word)
{
    word = mntb_bare_move(word);
    matches found = match_bare(position, word);
    if (found.count || span_length(word) < 3 || word.end[-1] != 'N' || word.end[-2] == '=')
        return found;
    return match_bare(position, mntb_bare_move((mntb_span){word.at, word.end - 1}));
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

static bool is_null_move(mntb_span word)
{
    while (!span_is_empty(word) && is_one_of(word.end[-1], "!?"))
        word.end--;
    return mntb_span_is_among(word, "-- z0 0000 @@@@ null pass");
}

bool mntb_is_sign(mntb_span word)
{
    mntb_span bare = mntb_bare_move(word), rest = bare;
    span_skip(&rest, "0123456789!?+-=/");
    return (span_is_empty(rest) || (span_length(bare) == 1 && *bare.at == 'N')) &&
           !mntb_span_is_among(bare, "0-0 0-0-0") && !is_null_move(word) &&
           !mntb_has_foreign_letter(word);
}

mntb_status mntb_play_word(mntb_parser *parser, mntb_span word)
{
    mntb_position *position = &parser->reading->position;
    int side = position->side_to_move;
    mntb_move move = {0};
    position->move_number += position->move_number == 0;
    if (!is_null_move(word)) {
        mntb_status status =
            mntb_read_move(position, word.at, span_length(word), &move, parser->error);
        if (status != MNTB_OK)
            return status;
    } else if (mntb_in_check(position, side)) {
        return MNTB_BAD_TEXT(parser, "%s's move %d is a null move, but %s is in check",
                             mntb_colour_name(side), (int)position->move_number,
                             mntb_colour_name(side));
    }
    mntb_keep_move(parser->game, position, move);
    mntb_play_ply(position, move);
    return MNTB_OK;
}

mntb_status mntb_play_list(mntb_parser *parser, mntb_span text)
{
    for (;;) {
        span_skip(&text, " _+,;=:.\t\r\n");
        mntb_span word = mntb_span_take_until(&text, " _+,;.\t\r\n");
        if (span_is_empty(word) || is_one_of(*word.at, "#/") || mntb_span_is(word, "go"))
            return MNTB_OK;
        if (word.end[-1] == 'e' && mntb_span_take_prefix(&text, ".p"))
            word.end = text.at;
        mntb_status status = mntb_is_sign(word) ? MNTB_OK : mntb_play_word(parser, word);
        if (status != MNTB_OK)
            return status;
    }
}
