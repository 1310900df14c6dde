/* Strings lie end to end, each with its NUL. `tag_text` has each tag's name and value. `notes` has
 * the opening comment, and then each move's `as_read`, in which a line feed ends every word. */
#include "notation/game_builder.h"

#include "notation/unicode.h"

void mntb_keep_tag(mntb_pgn_game *game, mntb_span name, mntb_span value)
{
    if (!game)
        return;
    mntb_buffer *text = &game->memory.tag_text;
    mntb_put_printable(text, name);
    mntb_buffer_put(text, '\0');
    while (!span_is_empty(value)) {
        mntb_put_printable(text, mntb_span_take_until(&value, "\\"));
        if (span_take_char(&value, '\\'))
            mntb_buffer_put(text, is_one_of(span_first(value), "\"\\") ? *value.at++ : '\\');
    }
    mntb_buffer_put(text, '\0');
    mntb_buffer_append(&game->memory.tags, &(mntb_tag){0}, sizeof(mntb_tag));
    game->tag_count++;
}

void mntb_keep_move(mntb_pgn_game *game, const mntb_position *before, mntb_move move)
{
    if (!game)
        return;
    if (!game->count++)
        game->start = *before;
    mntb_buffer_append(&game->memory.moves, &move, sizeof move);
    mntb_buffer_append(&game->memory.marks, &(mntb_mark){0}, sizeof(mntb_mark));
    mntb_buffer_put(&game->memory.notes, '\0');
}

void mntb_keep_comment(mntb_pgn_game *game, mntb_span text)
{
    text = mntb_span_trim(text);
    if (!game || span_is_empty(text))
        return;
    mntb_buffer *notes = &game->memory.notes;
    if (game->count) {
        mntb_put_comment(notes, text.at, span_length(text));
        mntb_put_text(notes, "\n");
    } else {
        mntb_put_text(notes, notes->size ? " " : "");
        mntb_put_printable(notes, text);
    }
}

void mntb_keep_word(mntb_pgn_game *game, mntb_span word)
{
    if (!game || !game->count)
        return;
    mntb_put_printable(&game->memory.notes, word);
    mntb_put_text(&game->memory.notes, "\n");
}

static int glyph_of(mntb_span sign)
{
    for (int glyph = MNTB_GOOD_MOVE; glyph <= MNTB_DUBIOUS_MOVE; glyph++)
        if (mntb_span_is(sign, mntb_glyph_sign(glyph)) ||
            mntb_span_is(sign, (char[]){'$', (char)('0' + glyph), '\0'}))
            return glyph;
    return 0;
}

void mntb_keep_signs(mntb_pgn_game *game, mntb_span signs)
{
    if (!game || !game->count || game->memory.marks.failed)
        return;
    mntb_mark *mark = (mntb_mark *)(void *)game->memory.marks.bytes + game->count - 1;
    if (span_first(signs) == '$') {
        if (!mark->glyph && glyph_of(signs))
            mark->glyph = (uint8_t)glyph_of(signs);
        else
            mntb_keep_word(game, signs);
        return;
    }
    mntb_span rest = signs;
    if (!mntb_span_take_prefix(&rest, "e.p."))
        mntb_span_take_prefix(&rest, "ep");
    mntb_span evaluation = rest; /* the + of "+-" is no check */
    span_skip(&rest, "+#");
    if (!is_one_of(span_first(rest), "-=/")) {
        mntb_span sign = {rest.at, rest.at};
        span_skip(&rest, "!?");
        sign.end = rest.at;
        mark->glyph = mark->glyph ? mark->glyph : (uint8_t)glyph_of(sign);
        evaluation = rest;
    }
    mntb_keep_comment(game, evaluation);
}

static const char *take_string(const char **strings)
{
    const char *first = *strings;
    *strings += strlen(first) + 1;
    return first;
}

bool mntb_finish_game(mntb_pgn_game *game)
{
    mntb_game_memory *memory = &game->memory;
    mntb_buffer_put(&memory->notes, '\0');
    if (memory->moves.failed || memory->marks.failed || memory->notes.failed ||
        memory->tags.failed || memory->tag_text.failed) {
        game->count = game->tag_count = 0;
        return false;
    }
    mntb_tag *tags = (void *)memory->tags.bytes;
    const char *text = (const char *)memory->tag_text.bytes;
    for (size_t i = 0; i < game->tag_count; i++) {
        tags[i].name = take_string(&text);
        tags[i].value = take_string(&text);
    }
    game->tags = tags;
    game->moves = (void *)memory->moves.bytes;
    game->marks = (void *)memory->marks.bytes;
    text = (const char *)memory->notes.bytes;
    game->comment = *text ? text : NULL;
    take_string(&text);
    for (size_t i = 0; i < game->count; i++)
        game->marks[i].as_read = take_string(&text);
    const char *result = game->result ? game->result : mntb_game_tag(game, "Result");
    game->result = mntb_known_result(result ? span_of_string(result) : (mntb_span){0});
    return true;
}
