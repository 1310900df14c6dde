/* The public reader. Unlike mntb_read_position, it checks what it is given. */
#include "base/error.h"
#include "notation/notation.h"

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
