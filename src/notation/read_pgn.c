/* One PGN game. With a FEN tag it stands for that position, as a study or a problem does; without
 * one, for the position that its moves reach. */
#include "notation/forms.h"

bool mntb_is_pgn_tag(mntb_span text)
{
    if (!span_take_char(&text, '['))
        return false;
    span_skip(&text, " ");
    if (!is_letter(span_first(text)))
        return false;
    while (is_word_char(span_first(text)) || span_first(text) == '_')
        text.at++;
    span_skip(&text, " \t");
    return is_one_of(span_first(text), "\"'");
}

bool mntb_is_pgn_opening(mntb_span text)
{
    if (!mntb_span_take_prefix(&text, "1."))
        return false;
    mntb_span move = mntb_span_take_word(&text);
    bool knight = span_take_char(&move, 'N');
    return span_length(move) == 2 && is_one_of(move.at[0], knight ? "acfh" : "abcdefgh") &&
           is_one_of(move.at[1], "34");
}

bool mntb_is_pgn_result(mntb_span word)
{
    return mntb_span_is_among(word, "* 1-0 0-1 1/2-1/2");
}

/* Takes a tag, and gives its value without the quotes. */
static mntb_span take_tag(mntb_span *text, mntb_span *name)
{
    span_skip(text, "[ ");
    *name = mntb_span_take_until(text, " \t\"'");
    span_skip(text, " \t");
    char quote = *text->at++;
    mntb_span value = {text->at, text->at};
    /* Some programs leave quotes in a value unescaped, so only one before the ] closes it. */
    bool after_quote = false;
    while (!span_is_empty(*text) && !is_one_of(*text->at, after_quote ? "]\r\n" : "\r\n")) {
        char c = *text->at++;
        text->at += c == '\\' && is_one_of(span_first(*text), "\"\\");
        if (is_space(c))
            continue;
        after_quote = c == quote;
        value.end = after_quote ? value.end : text->at;
    }
    span_take_char(text, ']');
    return value;
}

static void skip_comments(mntb_span *text)
{
    for (;;) {
        span_skip(text, " \t\r\n\v\f");
        if (span_take_char(text, '{')) {
            mntb_span_take_until(text, "}");
            span_take_char(text, '}');
        } else if (is_one_of(span_first(*text), ";%")) {
            mntb_span_take_until(text, "\r\n");
        } else {
            return;
        }
    }
}

/* A move, or an empty word for a move number, a glyph or an evaluation such as "+-". */
static mntb_span take_move(mntb_span *text)
{
    mntb_span number = *text;
    span_skip(&number, "0123456789");
    if (span_first(number) == '.') {
        span_skip(&number, ".");
        *text = number;
        return (mntb_span){number.at, number.at};
    }
    mntb_span word = mntb_span_take_until(text, " \t\r\n\v\f{;()$\"[");
    if (span_is_empty(word))
        text->at++;
    mntb_span rest = word;
    span_skip(&rest, "0123456789!?+-=/");
    bool meaningless = (span_is_empty(rest) &&
                        !mntb_span_is_among(word, "0-0 0-0-0 0-0+ 0-0-0+ -- --! --? 0000")) ||
                       mntb_span_is(word, "e.p.") || mntb_is_pgn_result(word);
    return meaningless ? (mntb_span){word.at, word.at} : word;
}

/* Goes through the main line, making its moves if `play` is set. */
static mntb_status read_movetext(mntb_parser *parser, mntb_span text, bool play)
{
    size_t depth = 0;
    for (skip_comments(&text); !span_is_empty(text); skip_comments(&text)) {
        if (mntb_is_pgn_tag(text))
            return MNTB_BAD_TEXT(parser, "a second game starts at '%s': give one at a time",
                                 mntb_excerpt_of(text).text);
        depth += *text.at == '(';
        depth -= *text.at == ')' && depth;
        mntb_span word = take_move(&text);
        mntb_status status =
            play && !depth && !span_is_empty(word) ? mntb_play_word(parser, word) : MNTB_OK;
        if (status != MNTB_OK)
            return status;
    }
    if (play && depth)
        return MNTB_BAD_TEXT(parser, "a variation in the game is never closed");
    return MNTB_OK;
}

static mntb_status read_fen_tag(mntb_parser *parser, mntb_span value)
{
    bool sure;
    mntb_span placement = mntb_find_placement(&parser->alphabet, value, &sure);
    if (span_is_empty(placement))
        return MNTB_BAD_TEXT(parser, "the FEN tag holds '%s', which is not a FEN",
                             mntb_excerpt_of(value).text);
    return mntb_read_fen(parser, value, placement);
}

static mntb_status read_tag(mntb_parser *parser, mntb_span *text, mntb_span *fen)
{
    mntb_span name, value = mntb_span_trim(take_tag(text, &name));
    bool blank = span_is_empty(value) || mntb_span_is_among(value, "? -");
    if (mntb_span_is(name, "fen")) {
        if (fen->at)
            return MNTB_BAD_TEXT(parser, "there are two FEN tags: give one game at a time");
        *fen = value;
    } else if (mntb_span_is(name, "variant")) {
        if (!blank && !mntb_span_is(value, "from position") && !mntb_span_is(value, "fromposition"))
            return mntb_use_variant_named(parser, value);
    } else if (!blank && !parser->options.game_end) {
        mntb_find_mate_in(parser, value);
        if (mntb_span_is(name, "stipulation"))
            mntb_set_stipulation(parser, value);
    }
    return MNTB_OK;
}

mntb_status mntb_read_pgn(mntb_parser *parser, mntb_span text)
{
    mntb_span fen = {0};
    mntb_status status = MNTB_OK;
    for (; status == MNTB_OK && mntb_is_pgn_tag(text); skip_comments(&text))
        status = read_tag(parser, &text, &fen);
    if (status == MNTB_OK)
        status = fen.at ? read_fen_tag(parser, fen)
                        : mntb_read_start_position(parser, (mntb_span){text.end, text.end});
    if (status != MNTB_OK)
        return status;
    return read_movetext(parser, text, !fen.at || parser->options.game_end);
}
