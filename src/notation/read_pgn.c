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
    move = mntb_bare_move(mntb_span_take_until(&move, "{;($"));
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

static void skip_comments(mntb_span *text, mntb_pgn_game *game)
{
    for (;;) {
        span_skip(text, " \t\r\n\v\f");
        if (span_take_char(text, '{')) {
            mntb_keep_comment(game, mntb_span_take_until(text, "}"));
            span_take_char(text, '}');
        } else if (span_take_char(text, ';')) {
            mntb_keep_comment(game, mntb_span_take_until(text, "\r\n"));
        } else if (span_take_char(text, '%')) {
            mntb_span_take_until(text, "\r\n");
        } else {
            return;
        }
    }
}

/* The quotes may be those of a shell, a chat or a spreadsheet, around the whole game. */
static void skip_to_game(mntb_span *text, mntb_pgn_game *game)
{
    span_skip(text, "\"'` \t\r\n");
    skip_comments(text, game);
}

bool mntb_is_pgn(mntb_span text)
{
    skip_to_game(&text, NULL);
    return mntb_is_pgn_tag(text) || mntb_is_pgn_opening(text);
}

/* A move's number with its dots, a glyph such as $14, a bracket, or else a word. */
static mntb_span take_token(mntb_span *text)
{
    const char *start = text->at;
    bool glyph = span_take_char(text, '$');
    span_skip(text, "0123456789");
    if (span_first(*text) == '.')
        span_skip(text, glyph ? "" : ".");
    else if (!glyph)
        mntb_span_take_until(text, " \t\r\n\v\f{;()$\"[");
    text->at += text->at == start;
    return (mntb_span){start, text->at};
}

static bool is_number_or_bracket(mntb_span token)
{
    return is_one_of(*token.at, ".\"[)") || (is_digit(*token.at) && token.end[-1] == '.');
}

/* Some programs leave no space between the last move and the result. */
static void take_result(mntb_span *token, mntb_pgn_game *game)
{
    mntb_span result = *token;
    if (mntb_span_take_suffix(token, "1/2-1/2") || mntb_span_take_suffix(token, "1-0") ||
        mntb_span_take_suffix(token, "0-1") || mntb_span_take_suffix(token, "*"))
        game->result = mntb_known_result((mntb_span){token->end, result.end});
}

static mntb_status read_main_token(mntb_parser *parser, mntb_span token)
{
    if (is_number_or_bracket(token))
        return MNTB_OK;
    bool is_move = *token.at != '$' && !mntb_is_sign(token);
    mntb_status status = is_move ? mntb_play_word(parser, token) : MNTB_OK;
    if (status != MNTB_OK || !parser->game)
        return status;
    take_result(&token, parser->game);
    if (is_move || is_digit(span_first(token)))
        token.at = span_first(token) == '-' ? token.at + 2 : mntb_bare_move(token).end;
    mntb_keep_signs(parser->game, token);
    return MNTB_OK;
}

/* A variation's moves are kept as words, and not checked. */
static void keep_variation_token(mntb_pgn_game *game, mntb_span token)
{
    if (!game || mntb_is_pgn_result(token) || memchr(token.at, '}', span_length(token)) ||
        is_one_of(*token.at, "\"["))
        return;
    if (is_one_of(*token.at, "()$!?") || is_number_or_bracket(token) || !mntb_is_sign(token))
        mntb_keep_word(game, token);
    else
        mntb_keep_comment(game, token);
}

/* Goes through the main line, making its moves if `play` is set. */
static mntb_status read_movetext(mntb_parser *parser, mntb_span text, bool play)
{
    size_t depth = 0;
    mntb_status status = MNTB_OK;
    for (; status == MNTB_OK && !span_is_empty(text); skip_comments(&text, parser->game)) {
        if (mntb_is_pgn_tag(text))
            return MNTB_BAD_TEXT(parser, "a second game starts at '%s': give one at a time",
                                 mntb_excerpt_of(text).text);
        mntb_span token = take_token(&text);
        depth += *token.at == '(';
        if (depth)
            keep_variation_token(parser->game, token);
        else if (play)
            status = read_main_token(parser, token);
        depth -= *token.at == ')' && depth;
    }
    if (status == MNTB_OK && play && depth)
        return MNTB_BAD_TEXT(parser, "a variation in the game is never closed");
    return status;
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
    mntb_keep_tag(parser->game, name, value);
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

static mntb_status read_plain_pgn(mntb_parser *parser, mntb_span text)
{
    mntb_span fen = {0};
    mntb_status status = MNTB_OK;
    skip_to_game(&text, parser->game);
    for (; status == MNTB_OK && mntb_is_pgn_tag(text); skip_comments(&text, parser->game))
        status = read_tag(parser, &text, &fen);
    if (status == MNTB_OK)
        status = fen.at ? read_fen_tag(parser, fen)
                        : mntb_read_start_position(parser, (mntb_span){text.end, text.end});
    if (status != MNTB_OK)
        return status;
    if (parser->game)
        parser->game->from_first_position = !fen.at;
    return read_movetext(parser, text, !fen.at || parser->options.game_end);
}

/* Takes a comment in braces, or a tag that only describes the game. Those are free text. */
static bool take_free_text(mntb_span *text, bool wants_stipulation)
{
    if (span_first(*text) == '{') {
        mntb_span_take_until(text, "}");
        return true;
    }
    if (wants_stipulation || !mntb_is_pgn_tag(*text))
        return false;
    mntb_span name = *text;
    span_skip(&name, "[ ");
    if (mntb_span_is_among(mntb_span_take_name(&name), "fen variant"))
        return false;
    take_tag(text, &name);
    return true;
}

/* Makes all but the free text plain: in a comment, "[%cal" is no escape and "&#125;" no end. */
static mntb_span make_pgn_plain(mntb_span text, bool wants_stipulation, mntb_buffer *plain)
{
    while (!span_is_empty(text)) {
        const char *start = text.at;
        if (take_free_text(&text, wants_stipulation)) {
            mntb_buffer_append(plain, start, (size_t)(text.at - start));
            continue;
        }
        text.at++;
        do
            mntb_span_take_until(&text, "{[");
        while (text.at[-1] == '\x1b' && span_take_char(&text, '[')); /* a colour code */
        mntb_put_plain(plain, (mntb_span){start, text.at});
    }
    return span_of_buffer(plain);
}

mntb_status mntb_read_pgn(mntb_parser *parser, mntb_span text)
{
    mntb_buffer plain = {0};
    if (!mntb_is_plain(text))
        text = make_pgn_plain(text, !parser->options.game_end, &plain);
    mntb_status status =
        plain.failed ? mntb_no_memory(parser->error, "a game") : read_plain_pgn(parser, text);
    mntb_buffer_free(&plain);
    return status;
}
