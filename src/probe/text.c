/* The public face of the notation and the rules. Unlike them, it checks what it is given. */
#include "notation/notation.h"
#include "probe/arguments.h"

#include <string.h>

_Static_assert(sizeof(mntb_move_text) <= MNTB_MOVE_TEXT_SIZE, "a move's text must fit");

/* Stops early in a text that is too long in any case. */
static size_t bounded_length(const char *text)
{
    return strnlen(text, (size_t)MNTB_MAX_TEXT + 1);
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
        return MNTB_FAIL_NULL(error);
    mntb_status status = mntb_check_position(position, error);
    return status ? status : mntb_read_move(position, text, bounded_length(text), move, error);
}

static mntb_status check_move(const mntb_position *position, mntb_move move, mntb_error *error)
{
    mntb_status status = mntb_check_position(position, error);
    if (status || mntb_is_legal_move(position, move))
        return status;
    if (!mntb_on_board(position->board, move.from) || !mntb_on_board(position->board, move.to))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the move has a square off the board");
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the move from %s to %s is not legal",
                     mntb_square_name(move.from).text, mntb_square_name(move.to).text);
}

mntb_status mntb_play_move(mntb_position *position, mntb_move move, mntb_error *error)
{
    if (!position)
        return MNTB_FAIL_NULL(error);
    mntb_status status = check_move(position, move, error);
    if (!status)
        mntb_make_move(position, move);
    return status;
}

mntb_status mntb_format_move(const mntb_position *position, mntb_move move, mntb_move_style style,
                             char text[MNTB_MOVE_TEXT_SIZE], mntb_error *error)
{
    if (!position || !text)
        return MNTB_FAIL_NULL(error);
    if (style != MNTB_UCI && style != MNTB_SAN)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the style is not MNTB_UCI or MNTB_SAN");
    mntb_status status = check_move(position, move, error);
    if (status)
        return status;
    mntb_move_text written =
        style == MNTB_UCI ? mntb_move_to_uci(position, move) : mntb_move_san(position, move);
    memcpy(text, written.text, strlen(written.text) + 1);
    return MNTB_OK;
}

mntb_status mntb_format_fen(const mntb_position *position, char *text, size_t capacity,
                            size_t *length, mntb_error *error)
{
    if (!position || (!text && capacity) || !length)
        return MNTB_FAIL_NULL(error);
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
