#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct words {
    char text[32];
} words;

mntb_status verify_fail(mntb_error *error, mntb_status status, const char *format, ...)
{
    if (!error)
        return status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error->status = status;
}

/* Files run a to z, aa, ab and so on. */
static words square_words(mntb_square square)
{
    char letters[8] = "";
    int first = sizeof letters - 1;
    for (int file = square.file; file >= 0; file = file / 26 - 1)
        letters[--first] = (char)('a' + file % 26);
    words name;
    snprintf(name.text, sizeof name.text, "%s%d", letters + first, square.rank + 1);
    return name;
}

static words value_words(int32_t plies, int side_to_move)
{
    if (plies == MNTB_SLICE_DRAW)
        return (words){"a draw"};
    if (plies == MNTB_SLICE_ILLEGAL)
        return (words){"illegal"};
    words value;
    snprintf(value.text, sizeof value.text, "a %s in %d %s",
             side_to_move == MNTB_WHITE ? "win" : "loss", plies, plies == 1 ? "ply" : "plies");
    return value;
}

mntb_status verify_fail_at(mntb_error *error, const verify_fault *fault)
{
    int side = fault->side_to_move;
    return verify_fail(error, MNTB_CORRUPT_FILE,
                       "K%s R%s against K%s with %s to move is stored as %s, but the rules make "
                       "it %s",
                       square_words(fault->white_king).text, square_words(fault->rook).text,
                       square_words(fault->black_king).text, side == MNTB_WHITE ? "White" : "Black",
                       value_words(fault->stored, side).text,
                       value_words(fault->derived, side).text);
}
