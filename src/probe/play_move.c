/* The public call that plays a move. Unlike mntb_make_move, it checks its arguments. */
#include "chess/names.h"
#include "chess/rules.h"
#include "probe/arguments.h"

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
