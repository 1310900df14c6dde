/* What the readers and writers share: spans of text, and small appends. */
#ifndef MNTB_NOTATION_TEXT_H
#define MNTB_NOTATION_TEXT_H

#include "notation/notation.h"

#include <string.h>

/* Reading a span consumes it from the front. */
typedef struct mntb_span {
    const char *at, *end;
} mntb_span;

static inline mntb_span span_of_buffer(const mntb_buffer *buffer)
{
    const char *start = buffer->size ? (const char *)buffer->bytes : "";
    return (mntb_span){start, start + buffer->size};
}

static inline mntb_span span_of_string(const char *text)
{
    return (mntb_span){text, text + strlen(text)};
}

static inline size_t span_length(mntb_span span)
{
    return (size_t)(span.end - span.at);
}

static inline bool span_is_empty(mntb_span span)
{
    return span.at == span.end;
}

/* NUL at the end. */
static inline char span_first(mntb_span span)
{
    return (char)(span_is_empty(span) ? '\0' : *span.at);
}

/* Unlike <ctype.h>, these do not depend on the host program's locale. */
static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_letter(char c)
{
    return is_lower(c) || is_upper(c);
}

static inline bool is_word_char(char c)
{
    return is_digit(c) || is_letter(c);
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char to_lower(char c)
{
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

static inline bool is_one_of(char c, const char *set)
{
    for (; *set; set++)
        if (*set == c)
            return true;
    return false;
}

static inline void span_skip(mntb_span *span, const char *set)
{
    while (is_one_of(span_first(*span), set))
        span->at++;
}

static inline bool span_take_char(mntb_span *span, char c)
{
    bool found = !span_is_empty(*span) && *span->at == c;
    span->at += found;
    return found;
}

mntb_span mntb_span_trim(mntb_span span);

/* Skips spaces, and takes what comes before the next one. */
mntb_span mntb_span_take_word(mntb_span *span);

/* Takes the letters and digits at the front, which may be none. */
mntb_span mntb_span_take_name(mntb_span *span);

/* Takes what comes before the first character of the set, or all. */
mntb_span mntb_span_take_until(mntb_span *span, const char *set);

/* These ignore case; the pattern is in lower case. */
bool mntb_span_take_prefix(mntb_span *span, const char *pattern);
bool mntb_span_take_suffix(mntb_span *span, const char *pattern);
bool mntb_span_is(mntb_span span, const char *pattern);
bool mntb_span_is_among(mntb_span span, const char *patterns);   /* separated by spaces */
const char *mntb_span_find(mntb_span span, const char *pattern); /* or NULL */

/* A number too large for any use comes back as MNTB_HUGE_NUMBER. */
enum {
    MNTB_HUGE_NUMBER = 1000000000
};
bool mntb_span_take_number(mntb_span *span, int32_t *number);

/* The same, with any ".0" after it: programs save a column of numbers so if it has a gap. */
bool mntb_span_take_whole_number(mntb_span *span, int32_t *number);

bool mntb_span_take_square(mntb_span *span, mntb_square *square);

/* Appends, keeping a NUL after the end. It is inline so that the compiler can measure literals. */
static inline void mntb_put_text(mntb_buffer *out, const char *text)
{
    size_t length = strlen(text);
    char *end = mntb_buffer_reserve(out, length + 1);
    if (!end)
        return;
    memcpy(end, text, length + 1);
    out->size += length;
}

#endif
