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

/* A piece list that ends in "Kk5 b" looks like a FEN of one rank, so the list is tried first. */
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

static mntb_status read_any_form(mntb_parser *parser, mntb_span text, mntb_span as_given)
{
    text = mntb_span_trim(text);
    if (span_is_empty(text))
        return MNTB_BAD_TEXT(parser, "the position is empty");
    if (memchr(text.at, '\0', span_length(text)))
        return MNTB_BAD_TEXT(parser, "this holds a NUL byte: it is not text, or it is UTF-16 "
                                     "without a byte-order mark, and should be saved as UTF-8");
    if (mntb_is_pgn(text))
        return mntb_read_pgn(parser, as_given);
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

static mntb_status read_text(mntb_parser *parser, const char *text, size_t length)
{
    mntb_reading *reading = parser->reading;
    *reading = (mntb_reading){.position = {.move_number = 1, .rule = parser->options.rule}};
    if (length > MNTB_MAX_TEXT)
        return MNTB_FAIL(parser->error, MNTB_OVER_LIMIT,
                         "the text is too long: the limit for a position or a game is %d bytes",
                         MNTB_MAX_TEXT);
    mntb_use_variant(parser, parser->options.variant);
    mntb_buffer buffer = {0};
    mntb_span as_given = {text, text + length};
    mntb_span plain = mntb_is_plain(as_given) ? as_given : mntb_make_plain(as_given, &buffer);
    mntb_status status = buffer.failed ? mntb_no_memory(parser->error, "a position's text")
                                       : read_any_form(parser, plain, as_given);
    mntb_buffer_free(&buffer);

    mntb_board asked = parser->options.board, found = reading->position.board;
    if (status == MNTB_OK && asked.files && !mntb_same_board(asked, found))
        return MNTB_FAIL(parser->error, MNTB_INVALID_ARGUMENT,
                         "the position's board is %dx%d, but %dx%d was asked for", (int)found.files,
                         (int)found.ranks, (int)asked.files, (int)asked.ranks);
    return status;
}

mntb_status mntb_read_position(const char *text, size_t length, const mntb_read_options *options,
                               mntb_reading *reading, mntb_error *error)
{
    mntb_parser parser = {.reading = reading, .error = error};
    if (options)
        parser.options = *options;
    return read_text(&parser, text, length);
}

mntb_status mntb_read_game(const char *text, size_t length, const mntb_read_options *options,
                           mntb_pgn_game *game, mntb_error *error)
{
    mntb_reading reading;
    mntb_parser parser = {.reading = &reading, .error = error, .game = game};
    if (options)
        parser.options = *options;
    parser.options.game_end = true;
    parser.options.problem = false;
    *game = (mntb_pgn_game){0};
    mntb_status status = read_text(&parser, text, length);
    if (!game->count)
        game->start = reading.position;
    memcpy(game->warning, reading.warning, sizeof game->warning);
    return mntb_finish_game(game) ? status : mntb_no_memory(error, "a game");
}

mntb_status mntb_play_moves(mntb_position *position, const char *text, size_t length,
                            mntb_error *error)
{
    mntb_reading reading = {.position = *position};
    mntb_parser parser = {.reading = &reading, .error = error};
    mntb_buffer buffer = {0};
    mntb_span plain = mntb_make_plain((mntb_span){text, text + length}, &buffer);
    mntb_status status =
        buffer.failed ? mntb_no_memory(error, "the moves") : mntb_play_list(&parser, plain);
    mntb_buffer_free(&buffer);
    *position = reading.position;
    return status;
}
