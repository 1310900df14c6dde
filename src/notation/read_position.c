/* Tells which form a text has, and hands it to that form's reader. */
#include "notation/forms.h"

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

    bool sure;
    mntb_span placement = mntb_find_placement(text, &sure);
    const char *start = sure ? NULL : mntb_span_find(text, "startpos");
    if (start)
        return mntb_read_start_position(parser, (mntb_span){start + strlen("startpos"), text.end});
    if (span_is_empty(placement))
        return mntb_read_piece_list(parser, text);
    /* A list that ends in "Kk5 b" looks like a FEN of one rank. */
    if (!memchr(placement.at, '/', span_length(placement))) {
        mntb_reading as_list = *parser->reading;
        if (mntb_read_piece_list(&(mntb_parser){parser->options, &as_list, NULL}, text) ==
            MNTB_OK) {
            *parser->reading = as_list;
            return MNTB_OK;
        }
    }
    return mntb_read_fen(parser, text, placement);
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
