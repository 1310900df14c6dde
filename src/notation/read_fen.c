/* A FEN: the board, and then fields that are all optional, so that each is known by its shape. */
#include "chess/builtin.h"
#include "chess/unmodelled.h"
#include "notation/forms.h"

typedef struct fields {
    mntb_span rest;
    const char *separators;
} fields;

/* A dash, or letters and digits. It is consumed only by accept(). */
static mntb_span peek(fields text)
{
    span_skip(&text.rest, text.separators);
    if (span_first(text.rest) == '-')
        return (mntb_span){text.rest.at, text.rest.at + 1};
    return mntb_span_take_name(&text.rest);
}

static void accept(fields *text, mntb_span field)
{
    text->rest.at = field.end;
}

static bool is_dash(mntb_span field)
{
    return span_first(field) == '-';
}

/* Fairy-Stockfish writes the pieces in hand in brackets. */
static mntb_status take_empty_hand(mntb_parser *parser, mntb_span *text)
{
    mntb_span rest = *text;
    span_skip(&rest, " ");
    if (!span_take_char(&rest, '['))
        return MNTB_OK;
    span_take_char(&rest, '-');
    mntb_span hand = mntb_span_take_name(&rest);
    if (!span_take_char(&rest, ']') || (*text->at == ' ' && mntb_span_is_among(hand, "w b")))
        return MNTB_OK;
    if (!span_is_empty(hand))
        return MNTB_FAIL(parser->error, MNTB_UNSUPPORTED_MATERIAL,
                         "the FEN has '%s' in hand, and the tables do not model drops",
                         mntb_excerpt_of(hand).text);
    *text = rest;
    return MNTB_OK;
}

/* Tabs and commas part the fields only if one follows the board; otherwise they end a cell. */
static fields fields_after(mntb_span rest)
{
    mntb_span next = rest;
    span_skip(&next, " \"");
    return (fields){rest, is_one_of(span_first(next), "\t,;|") ? " \t,;|\"" : " _+\r\n"};
}

static mntb_status read_side(mntb_parser *parser, fields *text, mntb_span whole,
                             mntb_span placement)
{
    if (!mntb_span_take_prefix(&text->rest, " ("))
        span_take_char(&text->rest, ':');
    mntb_span field = peek(*text), rest = {field.at, text->rest.end};
    bool black = mntb_span_is_among(field, "b black");
    if (black || mntb_span_is_among(field, "w white")) {
        accept(text, field);
        if (!mntb_span_take_prefix(&text->rest, " to move"))
            mntb_span_take_prefix(&text->rest, " to play");
        parser->reading->position.side_to_move = black ? MNTB_BLACK : MNTB_WHITE;
        return MNTB_OK;
    }
    if (span_is_empty(field) || mntb_span_is_among(field, "moves mate") ||
        mntb_take_stipulation(parser, &rest))
        return mntb_assume_side(parser, whole, placement);
    return MNTB_BAD_TEXT(parser, "the side to move must be w or b, not '%s'",
                         mntb_excerpt_of(field).text);
}

/* KQkq, or the rook's file as in X-FEN and Shredder's FENs. Says whether the right can be real. */
static bool grant_castling(mntb_position *position, char letter)
{
    int colour = is_upper(letter) ? MNTB_WHITE : MNTB_BLACK, file = to_lower(letter) - 'a';
    bool by_file = !is_one_of(letter, "KQkq");
    bool kingside = by_file ? file > position->pieces[mntb_king_of(position, colour)].square.file
                            : to_lower(letter) == 'k';
    mntb_position named = *position;
    mntb_castling castling;
    if (by_file)
        mntb_set_castling_rook(&named, colour, kingside, file);
    if (!mntb_castling_of(&named, colour, kingside, &castling) ||
        (by_file && castling.rook.file != file))
        return false;
    mntb_set_castling_rook(position, colour, kingside, castling.rook.file);
    position->castling |= (uint8_t)mntb_castling_right(colour, kingside);
    return true;
}

static bool has_castling_letters(mntb_span field, mntb_board board)
{
    for (const char *at = field.at; at < field.end; at++)
        if (!is_letter(*at) || (!is_one_of(*at, "KQkq") && to_lower(*at) - 'a' >= board.files))
            return false;
    return true;
}

/* The limit of Makruk's count, the count and the move's number. */
static bool starts_count(fields text)
{
    int numbers = 0;
    for (; numbers < 3 && is_digit(span_first(peek(text))); numbers++)
        accept(&text, peek(text));
    return numbers == 3;
}

/* Castling rights may be given by the rooks' files, and those letters also spell words. They count
 * as rights only before an en-passant field or a count, or at the end of the text. */
static bool is_castling_field(mntb_span field, fields text, mntb_board board)
{
    if (mntb_span_is(field, "moves"))
        return false;
    mntb_span others = field;
    span_skip(&others, "KQkq");
    accept(&text, field);
    mntb_span next = peek(text);
    mntb_square square;
    if (span_is_empty(others) || is_dash(next))
        return !span_is_empty(field) && !is_digit(*field.at);
    return span_length(field) <= 4 && has_castling_letters(field, board) &&
           !mntb_span_is_among(field, "am bm pm sm pv") &&
           (span_is_empty(text.rest) || starts_count(text) ||
            mntb_read_square(next.at, span_length(next), &square));
}

static mntb_status read_castling(mntb_parser *parser, fields *text)
{
    mntb_position *position = &parser->reading->position;
    mntb_span field = peek(*text);
    if (is_dash(field))
        accept(text, field);
    if (is_dash(field) || !is_castling_field(field, *text, position->board))
        return MNTB_OK;
    if (!has_castling_letters(field, position->board))
        return MNTB_BAD_TEXT(parser, "the castling field must be - or letters of KQkq, not '%s'",
                             mntb_excerpt_of(field).text);
    mntb_status status = mntb_check_rights(parser->variant, parser->error);
    if (status != MNTB_OK)
        return status;
    bool all_real = true;
    for (const char *at = field.at; at < field.end; at++)
        all_real &= grant_castling(position, *at);
    if (!all_real)
        mntb_warn(parser, "ignoring the castling rights in '%s' whose king or rook is not at home",
                  mntb_excerpt_of(field).text);
    accept(text, field);
    return MNTB_OK;
}

/* Says whether the field was there. */
static bool read_en_passant(mntb_parser *parser, fields *text)
{
    mntb_position *position = &parser->reading->position;
    mntb_span field = peek(*text);
    mntb_square square;
    if (!is_dash(field)) {
        if ((!is_lower(span_first(field)) && span_length(field) != 2) ||
            !mntb_read_square(field.at, span_length(field), &square) ||
            mntb_span_take_prefix(&(mntb_span){field.end, text->rest.end}, " \""))
            return false;
        position->en_passant = square;
        if (!mntb_en_passant_is_possible(position)) {
            position->en_passant = (mntb_square){0};
            mntb_warn(parser, "ignoring the en-passant square %s, which no pawn has just passed",
                      mntb_square_name(square).text);
        }
    }
    accept(text, field);
    return true;
}

/* Three-check chess puts "3+3" or "+0+0" before the counters. In a link, + is a space. */
static void skip_check_counts(mntb_parser *parser, fields *text)
{
    mntb_span rest = text->rest;
    if (!span_take_char(&rest, ' ') && !span_take_char(&rest, '_'))
        return;
    const char *start = rest.at;
    span_take_char(&rest, '+');
    int32_t checks;
    if (!mntb_span_take_number(&rest, &checks) || !span_take_char(&rest, '+') ||
        !mntb_span_take_number(&rest, &checks))
        return;
    mntb_warn(parser, "ignoring the counts of checks, '%s'",
              mntb_excerpt_of((mntb_span){start, rest.at}).text);
    text->rest = rest;
}

/* A number may also start a result, a move or a stipulation: "1-0", "1. Ra8", "2#". */
static bool starts_remark(mntb_span text)
{
    mntb_span rest = text;
    span_skip(&rest, "0123456789");
    if (!span_take_char(&rest, '.'))
        return is_one_of(span_first(rest), "/#") || mntb_span_take_prefix(&text, "1-0") ||
               mntb_span_take_prefix(&text, "0-1");
    span_skip(&rest, ". ");
    mntb_span move = mntb_span_take_name(&rest);
    return is_letter(span_first(move)) && (is_digit(move.end[-1]) || *move.at == 'O');
}

/* A third number, in place of the en-passant square, is the limit of Makruk's count. */
static mntb_status read_counters(mntb_parser *parser, fields *text, int most, bool *has_clock)
{
    int32_t numbers[3] = {0};
    int count = 0;
    for (; count < most; count++) {
        mntb_span field = peek(*text), after = {field.end, text->rest.end};
        if (is_dash(field) && is_digit(span_first(after)))
            field.end = mntb_span_take_name(&after).end;
        else if (!is_digit(span_first(field)) || span_first(after) == '/' ||
                 (count == 0 && starts_remark((mntb_span){field.at, after.end})))
            break;
        if (span_length(after) > 1 && after.at[0] == '.' && is_digit(after.at[1])) {
            after.at++;
            field.end = mntb_span_take_name(&after).end;
        }
        mntb_status status = mntb_read_counter(parser, field, &numbers[count]);
        if (status != MNTB_OK)
            return status;
        accept(text, field);
    }
    mntb_position *position = &parser->reading->position;
    position->count_limit = count == 3 ? numbers[0] : 0;
    position->halfmove_clock = numbers[count == 3];
    position->move_number = numbers[1 + (count == 3)];
    *has_clock = count > 0;
    return MNTB_OK;
}

static mntb_status read_fields(mntb_parser *parser, fields *text, bool *has_clock)
{
    mntb_status status = read_castling(parser, text);
    if (status != MNTB_OK)
        return status;
    bool en_passant = read_en_passant(parser, text);
    skip_check_counts(parser, text);
    return read_counters(parser, text, en_passant ? 2 : 3, has_clock);
}

mntb_status mntb_read_fen(mntb_parser *parser, mntb_span text, mntb_span placement)
{
    mntb_position *position = &parser->reading->position;
    mntb_span after = {placement.end, text.end};
    mntb_status status = take_empty_hand(parser, &after);
    fields rest = fields_after(after);
    bool has_clock = false;
    if (status == MNTB_OK)
        status = mntb_read_placement(parser, text, placement);
    if (status == MNTB_OK)
        status = read_side(parser, &rest, text, placement);
    if (status == MNTB_OK)
        status = mntb_check_position(position, parser->error);
    if (status == MNTB_OK)
        status = read_fields(parser, &rest, &has_clock);
    if (status == MNTB_OK && (position->count_limit || position->rule == MNTB_MAKRUK))
        status = mntb_check_letters(parser, mntb_letters_in(placement));
    if (status == MNTB_OK)
        status = mntb_read_fen_tail(parser, rest.rest, placement, has_clock);
    position->move_number += position->move_number == 0;
    return status;
}

mntb_status mntb_read_start_position(mntb_parser *parser, mntb_span rest)
{
    const char *fen = parser->variant->start ? parser->variant->start : MNTB_CHESS_START;
    mntb_span placement = {fen, fen + strcspn(fen, " [")};
    mntb_status status = mntb_read_fen(parser, (mntb_span){fen, fen + strlen(fen)}, placement);
    return status == MNTB_OK ? mntb_read_fen_tail(parser, rest, placement, true) : status;
}
