#include "notation/parser.h"

#include <stdarg.h>
#include <stdio.h>

void mntb_warn(mntb_parser *parser, const char *format, ...)
{
    char *warning = parser->reading->warning;
    size_t size = sizeof parser->reading->warning, used = strlen(warning);
    char addition[sizeof parser->reading->warning];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(addition, sizeof addition, format, arguments);
    va_end(arguments);
    if (used + strlen(addition) + sizeof "; " <= size)
        stpcpy(stpcpy(warning + used, used ? "; " : ""), addition);
}

mntb_status mntb_add_piece(mntb_parser *parser, mntb_square square, int colour, int kind)
{
    mntb_position *position = &parser->reading->position;
    if (position->piece_count == MNTB_MAX_PIECES)
        return MNTB_FAIL(parser->error, MNTB_OVER_LIMIT, "the position has more than %d pieces",
                         MNTB_MAX_PIECES);
    position->pieces[position->piece_count++] =
        (mntb_piece){square, (uint8_t)colour, (uint8_t)kind};
    return MNTB_OK;
}
