/* Reading a square's name from the command line. */
#include "base/error.h"
#include "notation/notation.h"
#include "puzzles.h"

mntb_status read_square_on(mntb_board board, const char *text, size_t length, mntb_square *square,
                           mntb_error *error)
{
    if (mntb_read_square(text, length, square) && mntb_on_board(board, *square))
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                     "'%.*s' is not a square of the %dx%d board, which runs from a1 to %s",
                     length < 64 ? (int)length : 64, text, board.files, board.ranks,
                     mntb_square_name(mntb_square_of(board, mntb_area(board) - 1)).text);
}
