/* Games as PGN. A comment is never broken over lines, so no line of it can pass for a tag. */
#include "notation/pgn.h"
#include "notation/unicode.h"

#include <stdio.h>

enum {
    LINE_WIDTH = 79
};

/* ---- Tags ---- */

static void put_tag(mntb_buffer *out, const char *name, const char *value)
{
    mntb_put_text(out, "[");
    mntb_put_text(out, is_letter(*name) ? "" : "X");
    for (; *name; name++)
        mntb_buffer_put(out, is_word_char(*name) ? *name : '_');
    mntb_put_text(out, " \"");
    for (mntb_span rest = span_of_string(value); !span_is_empty(rest);) {
        mntb_put_printable(out, mntb_span_take_until(&rest, "\"\\"));
        if (!span_is_empty(rest))
            mntb_put_text(out, *rest.at++ == '"' ? "\\\"" : "\\\\");
    }
    mntb_put_text(out, "\"]\n");
}

static void put_start(mntb_buffer *out, const mntb_pgn_game *game)
{
    mntb_position start = game->start;
    const mntb_variant *variant = mntb_variant_of(&start);
    if (variant->name && strcmp(variant->name, "chess") != 0)
        put_tag(out, "Variant", variant->name);
    if (!mntb_same_board(start.board, (mntb_board){8, 8}))
        mntb_buffer_format(out, "[BoardSize \"%dx%d\"]\n", (int)start.board.files,
                           (int)start.board.ranks);
    if (game->from_first_position)
        return;
    /* Other programs read a count in a FEN only in the variants that have one. */
    if (start.count_limit && variant->count_rule.counting == MNTB_COUNT_NONE)
        start.count_limit = start.halfmove_clock = 0;
    mntb_put_text(out, "[SetUp \"1\"]\n[FEN \"");
    mntb_write_fen(out, &start);
    mntb_put_text(out, "\"]\n");
}

static void put_tags(mntb_buffer *out, const mntb_pgn_game *game, const char *result)
{
    static const mntb_tag required[] = {{"Event", "?"}, {"Site", "?"},  {"Date", "????.??.??"},
                                        {"Round", "-"}, {"White", "?"}, {"Black", "?"}};
    for (size_t i = 0; i < sizeof required / sizeof *required; i++) {
        const char *value = mntb_game_tag(game, required[i].name);
        put_tag(out, required[i].name, value ? value : required[i].value);
    }
    put_tag(out, "Result", result);
    for (size_t i = 0; i < game->tag_count; i++)
        if (!mntb_span_is_among(span_of_string(game->tags[i].name),
                                "event site date round white black result variant boardsize "
                                "setup fen plycount"))
            put_tag(out, game->tags[i].name, game->tags[i].value);
    put_start(out, game);
    mntb_buffer_format(out, "[PlyCount \"%zu\"]\n\n", game->count);
}

/* ---- Moves ---- */

typedef struct paragraph {
    mntb_buffer *out;
    size_t column;
    bool needs_number; /* even Black's move has its number at the start, and after a comment */
} paragraph;

/* Writes the space or the line break that comes before a word. */
static void start_word(paragraph *text, size_t length)
{
    if (text->column) {
        bool full = text->column + 1 + length > LINE_WIDTH;
        mntb_put_text(text->out, full ? "\n" : " ");
        text->column = full ? 0 : text->column + 1;
    }
    text->column += length;
}

static void put_word(paragraph *text, mntb_span word)
{
    start_word(text, span_length(word));
    mntb_put_printable(text->out, word);
}

static void put_move(paragraph *text, const mntb_position *position, mntb_move move, int glyph)
{
    char number[24] = "", word[64];
    bool white = position->side_to_move == MNTB_WHITE;
    if (white || text->needs_number)
        snprintf(number, sizeof number, "%d%s ",
                 position->move_number > 0 ? (int)position->move_number : 1, white ? "." : "...");
    mntb_move_text san =
        mntb_is_null_move(move) ? (mntb_move_text){"--"} : mntb_move_san(position, move);
    snprintf(word, sizeof word, "%s%s%s", number, san.text, mntb_glyph_sign(glyph));
    put_word(text, span_of_string(word));
    if (glyph > MNTB_DUBIOUS_MOVE) {
        snprintf(word, sizeof word, "$%d", glyph);
        put_word(text, span_of_string(word));
    }
    text->needs_number = false;
}

static void put_variation(paragraph *text, mntb_position position, const mntb_mark *mark)
{
    put_word(text, span_of_string("("));
    text->needs_number = true;
    for (size_t i = 0; i < mark->variation_length; i++) {
        put_move(text, &position, mark->variation[i], 0);
        mntb_play_ply(&position, mark->variation[i]);
    }
    put_word(text, span_of_string(")"));
}

/* Glyphs that were read stay next to the move. The mark's comment comes before any variation. */
static void put_annotations(paragraph *text, const mntb_position *before, const mntb_mark *mark)
{
    mntb_span rest = span_of_string(mark->as_read ? mark->as_read : "");
    bool any = mark->comment || mark->variation_length || !span_is_empty(rest);
    for (; is_one_of(span_first(rest), "${"); span_take_char(&rest, '\n'))
        put_word(text, mntb_span_take_until(&rest, "\n"));
    if (mark->comment) {
        start_word(text, strlen(mark->comment) + 2);
        mntb_put_comment(text->out, mark->comment, strlen(mark->comment));
    }
    if (mark->variation_length)
        put_variation(text, *before, mark);
    for (; !span_is_empty(rest); span_take_char(&rest, '\n'))
        put_word(text, mntb_span_take_until(&rest, "\n"));
    text->needs_number = any;
}

void mntb_write_game(mntb_buffer *out, const mntb_pgn_game *game)
{
    const char *result = mntb_known_result(span_of_string(game->result ? game->result : ""));
    put_tags(out, game, result);
    if (game->comment) {
        mntb_put_comment(out, game->comment, strlen(game->comment));
        mntb_put_text(out, "\n");
    }
    paragraph text = {.out = out, .needs_number = true};
    mntb_position position = game->start;
    for (size_t i = 0; i < game->count; i++) {
        mntb_mark mark = game->marks ? game->marks[i] : (mntb_mark){0};
        put_move(&text, &position, game->moves[i], mark.glyph);
        put_annotations(&text, &position, &mark);
        mntb_play_ply(&position, game->moves[i]);
    }
    put_word(&text, span_of_string(result));
    mntb_put_text(out, "\n");
}
