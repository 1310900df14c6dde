/* What the reader and the writer of games share. */
#include "notation/pgn.h"

#include "chess/counting.h"
#include "notation/unicode.h"

void mntb_free_game(mntb_pgn_game *game)
{
    mntb_buffer_free(&game->memory.moves);
    mntb_buffer_free(&game->memory.marks);
    mntb_buffer_free(&game->memory.notes);
    mntb_buffer_free(&game->memory.tags);
    mntb_buffer_free(&game->memory.tag_text);
    *game = (mntb_pgn_game){0};
}

const char *mntb_game_tag(const mntb_pgn_game *game, const char *name)
{
    for (size_t i = 0; i < game->tag_count; i++) {
        const char *a = game->tags[i].name, *b = name;
        while (*a && to_lower(*a) == to_lower(*b))
            a++, b++;
        if (!*a && !*b)
            return game->tags[i].value;
    }
    return NULL;
}

void mntb_play_ply(mntb_position *position, mntb_move move)
{
    if (!mntb_is_null_move(move)) {
        mntb_make_move(position, move);
        return;
    }
    position->en_passant = (mntb_square){0};
    position->side_to_move = (uint8_t)mntb_opponent(position->side_to_move);
    mntb_advance_clocks(position, false);
}

const char *mntb_game_result(mntb_outcome outcome, int side)
{
    if (outcome == MNTB_DRAW)
        return "1/2-1/2";
    return (outcome == MNTB_WIN) == (side == MNTB_WHITE) ? "1-0" : "0-1";
}

const char *mntb_known_result(mntb_span word)
{
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2"};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        if (mntb_span_is(word, results[i]))
            return results[i];
    return "*";
}

const char *mntb_glyph_sign(int glyph)
{
    static const char *const signs[] = {"", "!", "?", "!!", "??", "!?", "?!"};
    return signs[glyph <= MNTB_DUBIOUS_MOVE ? glyph : 0];
}

void mntb_put_comment(mntb_buffer *out, const char *text, size_t length)
{
    mntb_put_text(out, "{");
    for (mntb_span rest = {text, text + length}; !span_is_empty(rest);) {
        mntb_put_printable(out, mntb_span_take_until(&rest, "{}"));
        if (!span_is_empty(rest))
            mntb_put_text(out, *rest.at++ == '{' ? "(" : ")");
    }
    mntb_put_text(out, "}");
}
