/* Undoing what web pages, links and word processors do to plain text. */
#ifndef MNTB_NOTATION_UNICODE_H
#define MNTB_NOTATION_UNICODE_H

#include "notation/text.h"

/* Takes a character from a span that is not empty. A byte that is not UTF-8 is read as
 * Windows-1252, as far as spaces, dashes and quotes go, and otherwise as Latin-1. */
uint32_t mntb_take_utf8(mntb_span *span);

/* Writes up to four bytes, and returns how many. */
size_t mntb_encode_utf8(uint32_t code, char *out);

/* Whether mntb_make_plain would leave the text as it is. */
bool mntb_is_plain(mntb_span text);

/* Decodes percent signs, HTML entities and escapes such as \/ and \_, drops invisible characters
 * and colour codes, and turns typographic spaces, dashes, quotes, slashes and figurines into ASCII.
 * Returns the buffer's text.
 */
mntb_span mntb_make_plain(mntb_span text, mntb_buffer *plain);

/* The start of a user's text, made fit for a message: short, valid UTF-8, and free of controls. */
typedef struct mntb_excerpt {
    char text[48];
} mntb_excerpt;
mntb_excerpt mntb_excerpt_of(mntb_span span);

#endif
