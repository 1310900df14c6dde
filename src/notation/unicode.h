/* Undoing what web pages, links and word processors do to plain text. All text here is UTF-8, and
 * a byte that is not counts as U+FFFD, the replacement character. */
#ifndef MNTB_NOTATION_UNICODE_H
#define MNTB_NOTATION_UNICODE_H

#include "notation/text.h"

/* Whether mntb_make_plain would leave the text as it is. */
bool mntb_is_plain(mntb_span text);

/* Decodes percent signs, HTML entities and escapes such as \/ and \_, drops invisible characters
 * and colour codes, and turns typographic spaces, dashes, quotes, slashes and figurines into ASCII.
 * The result replaces the buffer's text, and is returned. */
mntb_span mntb_make_plain(mntb_span text, mntb_buffer *plain);

/* The same, but it appends. */
void mntb_put_plain(mntb_buffer *out, mntb_span text);

/* Whether the text has a letter of any script but ASCII's. */
bool mntb_has_foreign_letter(mntb_span text);

/* Appends the text as valid UTF-8, with a space for each control character, and a NUL after it. */
void mntb_put_printable(mntb_buffer *out, mntb_span text);

/* The start of a user's text, made fit for a message: short, valid UTF-8, and free of controls. */
typedef struct mntb_excerpt {
    char text[48];
} mntb_excerpt;
mntb_excerpt mntb_excerpt_of(mntb_span span);

#endif
