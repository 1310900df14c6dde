/* What follows a FEN's board: its other fields, then EPD operations, moves or a remark. Every field
 * is optional, so each is known by its shape. */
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

/* Tabs and commas part the fields only if one follows the board; otherwise they end a cell. */
static fields fields_after(mntb_span rest)
{
    if (!mntb_span_take_prefix(&rest, "[]")) /* Fairy-Stockfish's empty hand */
        mntb_span_take_prefix(&rest, "[-]");
    mntb_span next = rest;
    span_skip(&next, " \"");
    return (fields){rest, is_one_of(span_first(next), "\t,;|") ? " \t,;|\"" : " _+\r\n"};
}

static mntb_status read_side(mntb_parser *parser, fields *text, mntb_span whole)
{
    if (!mntb_span_take_prefix(&text->rest, " ("))
        span_take_char(&text->rest, ':');
    mntb_span field = peek(*text);
    bool black = mntb_span_is_among(field, "b black");
    if (black || mntb_span_is_among(field, "w white")) {
        accept(text, field);
        if (!mntb_span_take_prefix(&text->rest, " to move"))
            mntb_span_take_prefix(&text->rest, " to play");
    } else if (!span_is_empty(field) && !mntb_span_is(field, "moves")) {
        return MNTB_BAD_TEXT(parser, "the side to move must be w or b, not '%s'",
                             mntb_excerpt_of(field).text);
    } else {
        black = mntb_span_find(whole, "black to move") || mntb_span_find(whole, "black to play");
        mntb_warn(parser, "the FEN gives no side to move: taking %s", mntb_colour_name(black));
    }
    parser->reading->position.side_to_move = black ? MNTB_BLACK : MNTB_WHITE;
    return MNTB_OK;
}

/* KQkq, or the rook's file as in Shredder's FENs. Another rook's file gives 0. */
static unsigned right_of_letter(char letter, mntb_board board)
{
    char name = to_lower(letter);
    bool kingside = name == 'k' || (name != 'q' && name - 'a' == board.files - 1);
    if (!kingside && name != 'q' && name != 'a')
        return 0;
    return mntb_castling_right(is_upper(letter) ? MNTB_WHITE : MNTB_BLACK, kingside);
}

static mntb_status read_castling(mntb_parser *parser, fields *text)
{
    mntb_position *position = &parser->reading->position;
    mntb_span field = peek(*text), others = field;
    if (is_dash(field)) {
        accept(text, field);
        return MNTB_OK;
    }
    span_skip(&others, "KQkq");
    fields after = {{field.end, text->rest.end}, text->separators};
    if (span_is_empty(field) || (!span_is_empty(others) && !is_dash(peek(after))))
        return MNTB_OK;
    unsigned possible = mntb_possible_castling(position);
    bool all_real = true;
    for (const char *at = field.at; at < field.end; at++) {
        if (!is_letter(*at) ||
            (!is_one_of(*at, "KQkq") && to_lower(*at) - 'a' >= position->board.files))
            return MNTB_BAD_TEXT(parser,
                                 "the castling field must be - or letters of KQkq, not '%s'",
                                 mntb_excerpt_of(field).text);
        unsigned right = right_of_letter(*at, position->board) & possible;
        position->castling |= (uint8_t)right;
        all_real &= right != 0;
    }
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
        if (!is_lower(span_first(field)) ||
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

static mntb_status read_counter(mntb_parser *parser, mntb_span field, int32_t *counter)
{
    mntb_span digits = field;
    if (!mntb_span_take_number(&digits, counter) || !span_is_empty(digits) ||
        *counter >= MNTB_HUGE_NUMBER)
        return MNTB_BAD_TEXT(parser, "a move counter must be a number from 0 to %d, not '%s'",
                             MNTB_HUGE_NUMBER - 1, mntb_excerpt_of(field).text);
    return MNTB_OK;
}

/* A third number, in place of the en-passant square, is the limit of Makruk's count. */
static mntb_status read_counters(mntb_parser *parser, fields *text, int most)
{
    int32_t numbers[3] = {0};
    int count = 0;
    for (; count < most; count++) {
        mntb_span field = peek(*text), after = {field.end, text->rest.end};
        if (is_dash(field) && is_digit(span_first(after)))
            field.end = mntb_span_take_name(&after).end;
        else if (!is_digit(span_first(field)) || span_first(after) == '/')
            break;
        mntb_status status = read_counter(parser, field, &numbers[count]);
        if (status != MNTB_OK)
            return status;
        accept(text, field);
    }
    mntb_position *position = &parser->reading->position;
    position->count_limit = count == 3 ? numbers[0] : 0;
    position->halfmove_clock = numbers[count == 3];
    position->move_number = numbers[1 + (count == 3)];
    return MNTB_OK;
}

static mntb_status read_epd_operations(mntb_parser *parser, mntb_span text)
{
    mntb_position *position = &parser->reading->position;
    mntb_status status = MNTB_OK;
    while (!span_is_empty(text) && status == MNTB_OK) {
        span_skip(&text, "; ");
        mntb_span opcode = mntb_span_take_name(&text);
        mntb_span operand = mntb_span_trim(mntb_span_take_until(&text, ";\""));
        if (mntb_span_is(opcode, "hmvc"))
            status = read_counter(parser, operand, &position->halfmove_clock);
        if (mntb_span_is(opcode, "fmvn"))
            status = read_counter(parser, operand, &position->move_number);
        for (bool quoted = false; !span_is_empty(text) && (quoted || *text.at != ';'); text.at++)
            quoted ^= *text.at == '"';
    }
    return status;
}

static mntb_status play_moves(mntb_parser *parser, mntb_span text)
{
    text = mntb_span_take_until(&text, "\"'`;&<{)]|\t");
    for (;;) {
        span_skip(&text, " _+,=:.\r\n");
        mntb_span word = mntb_span_take_until(&text, " _+,.\r\n");
        if (span_is_empty(word) || is_one_of(*word.at, "#/") || mntb_span_is(word, "go"))
            return MNTB_OK;
        mntb_span digits = word;
        span_skip(&digits, "0123456789");
        bool move_number = span_is_empty(digits) && *word.at != '0'; /* 0000 is UCI's null move */
        mntb_status status = move_number ? MNTB_OK : mntb_play_word(parser, word);
        if (status != MNTB_OK)
            return status;
    }
}

static bool is_epd(mntb_span text)
{
    mntb_span opcode = mntb_span_take_name(&text);
    return is_letter(span_first(opcode)) && is_one_of(span_first(text), " ;") &&
           (memchr(text.at, ';', span_length(text)) ||
            mntb_span_is_among(opcode, "bm am dm id ce pv c0 hmvc fmvn"));
}

static mntb_status read_remainder(mntb_parser *parser, mntb_span text, mntb_span placement)
{
    span_skip(&text, " _+\r\n");
    if (span_is_empty(text))
        return MNTB_OK;
    mntb_span list = text;
    span_skip(&list, "&?\"' \t");
    if (mntb_span_is(mntb_span_take_name(&list), "moves") && !is_one_of(span_first(list), "\"'"))
        return play_moves(parser, list);
    if (is_epd(text))
        return read_epd_operations(parser, text);
    if (is_one_of(*text.at, "#{/"))
        return MNTB_OK;

    bool sure;
    mntb_span other = mntb_find_placement(text, &sure);
    if (sure && memchr(other.at, '/', span_length(other)) &&
        (span_length(other) != span_length(placement) ||
         memcmp(other.at, placement.at, span_length(other)) != 0))
        return MNTB_BAD_TEXT(parser, "a second position starts at '%s': give one a line",
                             mntb_excerpt_of(other).text);
    if (is_word_char(*text.at))
        mntb_warn(parser, "ignoring '%s' after the FEN", mntb_excerpt_of(text).text);
    return MNTB_OK;
}

mntb_status mntb_read_fen(mntb_parser *parser, mntb_span text, mntb_span placement)
{
    mntb_position *position = &parser->reading->position;
    fields rest = fields_after((mntb_span){placement.end, text.end});
    mntb_status status = mntb_read_placement(parser, text, placement);
    if (status == MNTB_OK)
        status = read_side(parser, &rest, text);
    if (status == MNTB_OK)
        status = mntb_check_position(position, parser->error);
    if (status == MNTB_OK)
        status = read_castling(parser, &rest);
    if (status == MNTB_OK)
        status = read_counters(parser, &rest, read_en_passant(parser, &rest) ? 2 : 3);
    if (status == MNTB_OK)
        status = read_remainder(parser, rest.rest, placement);
    position->move_number += position->move_number == 0;
    return status;
}

mntb_status mntb_read_start_position(mntb_parser *parser, mntb_span rest)
{
    static const char fen[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    mntb_span placement = {fen, strchr(fen, ' ')};
    mntb_status status = mntb_read_fen(parser, (mntb_span){fen, fen + sizeof fen - 1}, placement);
    return status == MNTB_OK ? read_remainder(parser, rest, placement) : status;
}
