/* A FEN without its side to move. White is to move only where nothing suggests that the FEN goes
 * on, or says otherwise. */
#include "notation/forms.h"

/* HTML's <b> is no word. */
static bool has_word(mntb_span text, const char *words)
{
    while (!span_is_empty(text)) {
        mntb_span word = mntb_span_take_name(&text);
        if (mntb_span_is_among(word, words) && span_first(text) != '>')
            return true;
        text.at += span_is_empty(word);
    }
    return false;
}

mntb_status mntb_assume_side(mntb_parser *parser, mntb_span whole, mntb_span placement)
{
    mntb_span after = {placement.end, whole.end}, rest = after;
    bool black = mntb_span_find(whole, "black to move") || mntb_span_find(whole, "black to play");
    bool white = mntb_span_find(whole, "white to move") || mntb_span_find(whole, "white to play");
    span_skip(&rest, " \\.*+^~!=-");
    bool more_ranks = !span_is_empty(mntb_span_take_name(&rest)) && span_first(rest) == '/';
    rest = after;
    bool hinted = has_word((mntb_span){whole.at, placement.at}, "b black btm schwarz") ||
                  has_word(mntb_span_take_until(&rest, "#{"), "w b black btm schwarz");
    if (more_ranks || (black && white) || (!black && !white && hinted))
        return MNTB_BAD_TEXT(parser,
                             "cannot tell the side to move from '%s': write w or b right after "
                             "the board",
                             mntb_excerpt_of(span_is_empty(after) ? whole : after).text);
    parser->reading->position.side_to_move = black ? MNTB_BLACK : MNTB_WHITE;
    mntb_warn(parser, "the FEN gives no side to move: taking %s", mntb_colour_name(black));
    return MNTB_OK;
}
