#include "notation/text.h"

mntb_span mntb_span_trim(mntb_span span)
{
    while (is_space(span_first(span)))
        span.at++;
    while (!span_is_empty(span) && is_space(span.end[-1]))
        span.end--;
    return span;
}

mntb_span mntb_span_take_word(mntb_span *span)
{
    while (is_space(span_first(*span)))
        span->at++;
    const char *start = span->at;
    while (!span_is_empty(*span) && !is_space(*span->at))
        span->at++;
    return (mntb_span){start, span->at};
}

mntb_span mntb_span_take_name(mntb_span *span)
{
    const char *start = span->at;
    while (is_word_char(span_first(*span)))
        span->at++;
    return (mntb_span){start, span->at};
}

mntb_span mntb_span_take_until(mntb_span *span, const char *set)
{
    const char *start = span->at;
    while (!span_is_empty(*span) && !is_one_of(*span->at, set))
        span->at++;
    return (mntb_span){start, span->at};
}

bool mntb_span_take_prefix(mntb_span *span, const char *pattern)
{
    const char *at = span->at;
    for (; *pattern; pattern++, at++)
        if (at == span->end || to_lower(*at) != *pattern)
            return false;
    span->at = at;
    return true;
}

bool mntb_span_take_suffix(mntb_span *span, const char *pattern)
{
    size_t length = strlen(pattern);
    if (span_length(*span) < length ||
        !mntb_span_is((mntb_span){span->end - length, span->end}, pattern))
        return false;
    span->end -= length;
    return true;
}

bool mntb_span_is(mntb_span span, const char *pattern)
{
    return mntb_span_take_prefix(&span, pattern) && span_is_empty(span);
}

bool mntb_span_is_among(mntb_span span, const char *patterns)
{
    while (*patterns) {
        const char *at = span.at;
        for (; at != span.end && *patterns > ' ' && to_lower(*at) == *patterns; patterns++)
            at++;
        if (at == span.end && *patterns <= ' ')
            return true;
        while (*patterns && *patterns++ != ' ')
            continue;
    }
    return false;
}

const char *mntb_span_find(mntb_span span, const char *pattern)
{
    for (; !span_is_empty(span); span.at++) {
        mntb_span rest = span;
        if (mntb_span_take_prefix(&rest, pattern))
            return span.at;
    }
    return NULL;
}

bool mntb_span_take_number(mntb_span *span, int32_t *number)
{
    const char *start = span->at;
    int32_t value = 0;
    for (; is_digit(span_first(*span)); span->at++)
        value = value < MNTB_HUGE_NUMBER / 10 ? value * 10 + (*span->at - '0') : MNTB_HUGE_NUMBER;
    *number = value;
    return span->at != start;
}

bool mntb_span_take_whole_number(mntb_span *span, int32_t *number)
{
    bool found = mntb_span_take_number(span, number);
    if (found && mntb_span_take_prefix(span, ".0"))
        span_skip(span, "0");
    return found;
}

bool mntb_span_take_square(mntb_span *span, mntb_square *square)
{
    mntb_span rest = *span;
    int32_t file = 0, rank;
    for (; is_letter(span_first(rest)) && file <= MNTB_MAX_SIDE; rest.at++)
        file = file * 26 + (to_lower(*rest.at) - 'a' + 1);
    if (file < 1 || file > MNTB_MAX_SIDE || !mntb_span_take_number(&rest, &rank) || rank < 1 ||
        rank > MNTB_MAX_SIDE)
        return false;
    *square = mntb_square_at(file - 1, rank - 1);
    *span = rest;
    return true;
}

bool mntb_read_square(const char *text, size_t length, mntb_square *square)
{
    mntb_span span = {text, text + length};
    return mntb_span_take_square(&span, square) && span_is_empty(span);
}
