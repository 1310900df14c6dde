/* The public calls that are made here. Unlike the rest, they check what they are given. */
#include "base/error.h"
#include "notation/notation.h"

#include <stdio.h>

mntb_status mntb_parse_variant_position(const mntb_variant *variant, const char *text,
                                        const mntb_board *board, mntb_position *position,
                                        mntb_error *error)
{
    if (!text || !position)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the text or the position is NULL");
    mntb_status status = board ? mntb_check_board(board->files, board->ranks, error) : MNTB_OK;
    if (status != MNTB_OK)
        return status;
    mntb_read_options options = {.board = board ? *board : (mntb_board){0}, .variant = variant};
    mntb_reading reading;
    status = mntb_read_position(text, strnlen(text, MNTB_MAX_TEXT + 1), &options, &reading, error);
    if (status == MNTB_OK)
        *position = reading.position;
    return status;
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
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "a pointer that is needed is NULL");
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
