#include "notation/records/game.h"

#include "notation/forms.h"

static bool is_tag_named(mntb_span text, const char *name)
{
    if (!mntb_is_pgn_tag(text))
        return false;
    span_skip(&text, "[ ");
    return mntb_span_is(mntb_span_take_name(&text), name);
}

static bool ends_with_result(mntb_span text)
{
    mntb_span word = {text.end, text.end};
    while (word.at > text.at && !is_one_of(word.at[-1], " \t})]#!?+"))
        word.at--;
    return mntb_is_pgn_result(word);
}

/* Whether the text is a piece list or a FEN, legal or not. */
static bool is_position(const mntb_read_options *options, mntb_span text)
{
    mntb_reading reading;
    mntb_status status = mntb_read_position(text.at, span_length(text), options, &reading, NULL);
    return status == MNTB_OK ||
           (status == MNTB_ILLEGAL_POSITION && mntb_count_kings(&reading.position) == 2);
}

/* Moves need no numbers, and "Ka2 Kc2 Rb2" then looks much like a piece list. */
static bool starts_movetext(const mntb_read_options *options, mntb_span text)
{
    mntb_span rest = text;
    int32_t number;
    if (span_length(text) > MNTB_MAX_TEXT || is_one_of(span_first(text), "{($") ||
        ends_with_result(text) ||
        (mntb_span_take_number(&rest, &number) && span_first(rest) == '.'))
        return true;
    mntb_span first = mntb_span_take_word(&rest);
    bool may_be_move = mntb_span_is_among(first, "-- z0") || mntb_span_find(first, "-o") ||
                       mntb_span_find(first, "-0");
    for (const char *at = first.at; at + 1 < first.end; at++)
        may_be_move |= is_lower(at[0]) && is_digit(at[1]);
    return may_be_move && !is_position(options, text);
}

bool mntb_continues_game(const mntb_open_game *game, const mntb_read_options *options,
                         const mntb_alphabet *alphabet, mntb_span line)
{
    bool fen = is_tag_named(line, "fen"), event = is_tag_named(line, "event");
    if (game->in_comment)
        return !fen && !event;
    if (mntb_is_pgn_tag(line))
        return !game->in_moves && !(fen && game->has_fen) &&
               !(event && (game->has_event || game->past_tags));
    mntb_span rest = line;
    return (game->in_moves || starts_movetext(options, line)) &&
           !mntb_holds_fen(alphabet, mntb_span_take_until(&rest, "{;"));
}

bool mntb_ends_game(mntb_open_game *game, mntb_span line)
{
    if (!game->in_comment && mntb_is_pgn_tag(line)) {
        game->has_fen |= is_tag_named(line, "fen");
        game->has_event |= is_tag_named(line, "event");
        return ends_with_result(line) && line.end[-1] != ']';
    }
    game->in_moves = true;
    if (span_length(line) > MNTB_MAX_TEXT) { /* it was cut, so its comment may well have closed */
        game->in_comment = false;
        return false;
    }
    for (const char *at = line.at; at < line.end; at++) {
        if (!game->in_comment && *at == ';')
            line.end = at;
        else
            game->in_comment = game->in_comment ? *at != '}' : *at == '{';
    }
    return !game->in_comment && ends_with_result(mntb_span_trim(line));
}
