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
    while (word.at > text.at && !is_one_of(word.at[-1], " \t})]"))
        word.at--;
    return mntb_is_pgn_result(word);
}

static bool starts_movetext(mntb_span text)
{
    mntb_span rest = text;
    int32_t number;
    if (is_one_of(span_first(text), "{($") || ends_with_result(text))
        return true;
    return mntb_span_take_number(&rest, &number) && span_first(rest) == '.';
}

bool mntb_continues_game(const mntb_open_game *game, const mntb_alphabet *alphabet, mntb_span line)
{
    bool fen = is_tag_named(line, "fen"), event = is_tag_named(line, "event");
    if (game->in_comment)
        return !fen && !event;
    if (mntb_is_pgn_tag(line))
        return !game->in_moves && !(fen && game->has_fen) &&
               !(event && (game->has_event || game->past_tags));
    mntb_span rest = line;
    return (game->in_moves || starts_movetext(line)) &&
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
    for (const char *at = line.at; at < line.end; at++) {
        if (!game->in_comment && *at == ';')
            line.end = at;
        else
            game->in_comment = game->in_comment ? *at != '}' : *at == '{';
    }
    return !game->in_comment && ends_with_result(mntb_span_trim(line));
}
