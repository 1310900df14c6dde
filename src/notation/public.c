/* libmntb's public calls for text and pictures. Unlike the rest of this folder, they check their
 * arguments. */
#include "base/error.h"
#include "notation/notation.h"

#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(mntb_move_text) <= MNTB_MOVE_TEXT_SIZE, "a move's text must fit");

#define FAIL_NULL(error)                                                                           \
    MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "%s: a required argument is NULL", __func__)

mntb_status mntb_parse_position_with_warning(const mntb_variant *variant, mntb_rule rule,
                                             const char *text, const mntb_board *board,
                                             mntb_position *position,
                                             char warning[MNTB_WARNING_TEXT_SIZE],
                                             mntb_error *error)
{
    if (!text || !position || !warning)
        return FAIL_NULL(error);
    mntb_status status = board ? mntb_check_board(board->files, board->ranks, error) : MNTB_OK;
    if (status != MNTB_OK)
        return status;
    mntb_read_options options = {
        .board = board ? *board : (mntb_board){0}, .variant = variant, .rule = rule};
    mntb_reading reading;
    status = mntb_read_position(text, strnlen(text, MNTB_MAX_TEXT + 1), &options, &reading, error);
    if (status == MNTB_OK) {
        *position = reading.position;
        memcpy(warning, reading.warning, strlen(reading.warning) + 1);
    }
    return status;
}

mntb_status mntb_parse_variant_position(const mntb_variant *variant, const char *text,
                                        const mntb_board *board, mntb_position *position,
                                        mntb_error *error)
{
    char warning[MNTB_WARNING_TEXT_SIZE];
    return mntb_parse_position_with_warning(variant, MNTB_OWN_RULE, text, board, position, warning,
                                            error);
}

mntb_status mntb_parse_position(const char *text, const mntb_board *board, mntb_position *position,
                                mntb_error *error)
{
    return mntb_parse_variant_position(NULL, text, board, position, error);
}

mntb_status mntb_parse_move(const mntb_position *position, const char *text, mntb_move *move,
                            mntb_error *error)
{
    if (!position || !text || !move)
        return FAIL_NULL(error);
    mntb_status status = mntb_check_position(position, error);
    return status ? status
                  : mntb_read_move(position, text, strnlen(text, MNTB_MAX_TEXT + 1), move, error);
}

mntb_status mntb_format_move(const mntb_position *position, mntb_move move, mntb_move_style style,
                             char text[MNTB_MOVE_TEXT_SIZE], mntb_error *error)
{
    if (!position || !text)
        return FAIL_NULL(error);
    if (style != MNTB_UCI && style != MNTB_SAN)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the style is not MNTB_UCI or MNTB_SAN");
    mntb_status status = mntb_check_position(position, error);
    if (status)
        return status;
    if (!mntb_is_legal_move(position, move))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the move is not legal");
    mntb_move_text written =
        style == MNTB_UCI ? mntb_move_to_uci(position, move) : mntb_move_san(position, move);
    memcpy(text, written.text, strlen(written.text) + 1);
    return MNTB_OK;
}

mntb_status mntb_format_fen(const mntb_position *position, char *text, size_t capacity,
                            size_t *length, mntb_error *error)
{
    if (!position || (!text && capacity) || !length)
        return FAIL_NULL(error);
    mntb_status status = mntb_check_position(position, error);
    if (status)
        return status;
    mntb_buffer fen = {0};
    mntb_write_fen(&fen, position);
    if (fen.failed) {
        mntb_buffer_free(&fen);
        return mntb_no_memory(error, "a FEN");
    }
    *length = fen.size;
    if (capacity) {
        size_t kept = fen.size < capacity ? fen.size : capacity - 1;
        memcpy(text, fen.bytes, kept);
        text[kept] = '\0';
    }
    mntb_buffer_free(&fen);
    return MNTB_OK;
}

static mntb_status check_diagram(const mntb_diagram *diagram, mntb_error *error)
{
    const mntb_position *position = diagram->position;
    const mntb_move *arrow = diagram->arrow;
    mntb_status status = mntb_check_position(position, error);
    if (status != MNTB_OK)
        return status;
    if (arrow && !mntb_is_legal_move(position, *arrow))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the arrow is not a legal move");
    if (diagram->plies && (diagram->lifted < 0 || diagram->lifted >= position->piece_count))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the position has no piece number %d",
                         (int)diagram->lifted);
    return MNTB_OK;
}

mntb_status mntb_format_diagram(const mntb_diagram *diagram, mntb_diagram_style style, char *text,
                                size_t capacity, size_t *length, mntb_error *error)
{
    if (!diagram || !diagram->position || (!text && capacity) || !length)
        return FAIL_NULL(error);
    if (style != MNTB_SVG && style != MNTB_LATEX)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the style is not MNTB_SVG or MNTB_LATEX");
    mntb_status status = check_diagram(diagram, error);
    if (status != MNTB_OK)
        return status;
    mntb_buffer picture = {0};
    mntb_write_picture(&picture, diagram, style);
    if (picture.failed)
        status = mntb_no_memory(error, "a diagram");
    else
        *length = (size_t)snprintf(text, capacity, "%s", (const char *)picture.bytes);
    mntb_buffer_free(&picture);
    return status;
}
