/* What the reader of any form works on: the reading that it fills, and where it complains. */
#ifndef MNTB_NOTATION_PARSER_H
#define MNTB_NOTATION_PARSER_H

#include "base/error.h"
#include "notation/unicode.h"

typedef struct mntb_parser {
    mntb_read_options options;
    mntb_reading *reading;
    mntb_error *error;
} mntb_parser;

#define MNTB_BAD_TEXT(parser, ...) MNTB_FAIL((parser)->error, MNTB_BAD_SYNTAX, __VA_ARGS__)

void mntb_warn(mntb_parser *parser, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));
mntb_status mntb_add_piece(mntb_parser *parser, mntb_square square, int colour, int kind);

#endif
