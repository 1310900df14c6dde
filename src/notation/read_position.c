/* Tells which form a text has, and hands it to that form's reader. */
#include "chess/builtin.h"
#include "notation/forms.h"

/* Lichess names the variant in the step of the path before the FEN. */
static mntb_status read_variant_of_link(mntb_parser *parser, mntb_span before)
{
    if (span_is_empty(before) || before.end[-1] != '/')
        return MNTB_OK;
    mntb_span step = {before.end - 1, before.end - 1};
    while (step.at > before.at && is_word_char(step.at[-1]))
        step.at--;
    const mntb_variant *variant;
    if (step.at == before.at || step.at[-1] != '/' ||
        mntb_find_variant(mntb_excerpt_of(step).text, &variant, NULL) == MNTB_INVALID_ARGUMENT)
        return MNTB_OK;
    return mntb_use_variant_named(parser, step);
}

/* A list that ends in "Kk5 b" looks like a FEN of one rank. */
static bool try_piece_list(mntb_parser *parser, mntb_span text)
{
    mntb_reading reading = *parser->reading;
    mntb_parser trial = *parser;
    trial.reading = &reading;
    trial.error = NULL;
    if (mntb_read_piece_list(&trial, text) != MNTB_OK)
        return false;
    *parser->reading = reading;
    return true;
}

static mntb_status read_any_form(mntb_parser *parser, mntb_span text)
{
    text = mntb_span_trim(text);
    if (span_is_empty(text))
        return MNTB_BAD_TEXT(parser, "the position is empty");
    if (memchr(text.at, '\0', span_length(text)))
        return MNTB_BAD_TEXT(parser, "this is not text: it holds a NUL byte");
    mntb_span unquoted = text;
    span_skip(&unquoted, "\"'` \t\r\n");
    if (mntb_is_pgn_tag(unquoted) || mntb_is_pgn_opening(unquoted))
        return mntb_read_pgn(parser, unquoted);
    if (mntb_is_popeye(text))
        return mntb_read_popeye(parser, text);

    bool sure;
    mntb_span placement = mntb_find_placement(&parser->alphabet, text, &sure);
    const char *start = sure ? NULL : mntb_span_find(text, "startpos");
    if (start)
        return mntb_read_start_position(parser, (mntb_span){start + strlen("startpos"), text.end});
    if (span_is_empty(placement))
        return mntb_is_data_set_row(text) ? mntb_read_data_set_row(parser, text)
                                          : mntb_read_piece_list(parser, text);
    if (!memchr(placement.at, '/', span_length(placement)) && try_piece_list(parser, text))
        return MNTB_OK;
    mntb_status status = read_variant_of_link(parser, (mntb_span){text.at, placement.at});
    return status == MNTB_OK ? mntb_read_fen(parser, text, placement) : status;
}

static mntb_status read_decorated(mntb_parser *parser, mntb_span text)
{
    mntb_buffer buffer = {0};
    mntb_span plain = mntb_make_plain(text, &buffer);
    mntb_status status = buffer.failed ? mntb_no_memory(parser->error, "a position's text")
                                       : read_any_form(parser, plain);
    mntb_buffer_free(&buffer);
    return status;
}

mntb_status mntb_read_position(const char *text, size_t length, const mntb_read_options *options,
                               mntb_reading *reading, mntb_error *error)
{
    *reading = (mntb_reading){.position.move_number = 1};
    if (length > MNTB_MAX_TEXT)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                         "the text is too long: the limit for a position is %d bytes",
                         MNTB_MAX_TEXT);
    mntb_parser parser = {.reading = reading, .error = error};
    if (options)
        parser.options = *options;
    mntb_use_variant(&parser, parser.options.variant);
    mntb_span span = {text, text + length};
    mntb_status status =
        mntb_is_plain(span) ? read_any_form(&parser, span) : read_decorated(&parser, span);

    mntb_board asked = parser.options.board, found = reading->position.board;
    if (status == MNTB_OK && asked.files && !mntb_same_board(asked, found))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "the position's board is %dx%d, but %dx%d was asked for", (int)found.files,
                         (int)found.ranks, (int)asked.files, (int)asked.ranks);
    return status;
}
