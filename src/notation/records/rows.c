#include "notation/records/rows.h"

#include "base/error.h"

enum {
    MOST_LINES = 1000 /* in one row */
};

typedef enum quoting {
    SOUND,
    OPEN, /* the text ends inside a quote */
    STRAY /* a quote that runs over a line's end is followed by more text */
} quoting;

static void skip_padding(mntb_span *text, char delimiter)
{
    while (is_space(span_first(*text)) && *text->at != delimiter)
        text->at++;
}

/* Just past the quote that closes the one at the front, or NULL. */
static const char *end_of_quote(mntb_span text)
{
    for (text.at++; !span_is_empty(text);)
        if (*text.at++ == '"' && !span_take_char(&text, '"'))
            return text.at;
    return NULL;
}

static void add_cell(mntb_row *row, mntb_span cell, bool quoted)
{
    cell = mntb_span_trim(cell);
    mntb_buffer_append(&row->starts, &row->cells.size, sizeof row->cells.size);
    for (const char *at = cell.at; at < cell.end; at += 1 + (quoted && *at == '"'))
        mntb_buffer_put(&row->cells, (uint8_t)*at);
    mntb_buffer_put(&row->cells, '\0');
    row->count++;
}

/* Leaves the text at the next delimiter. */
static quoting take_cell(mntb_row *row, mntb_span *text)
{
    quoting found = SOUND;
    skip_padding(text, row->delimiter);
    if (span_first(*text) == '"') {
        const char *end = end_of_quote(*text);
        mntb_span after = {end ? end : text->end, text->end};
        skip_padding(&after, row->delimiter);
        if (end && (span_is_empty(after) || *after.at == row->delimiter)) {
            add_cell(row, (mntb_span){text->at + 1, end - 1}, true);
            *text = after;
            return SOUND;
        }
        found = !end ? OPEN : memchr(text->at, '\n', (size_t)(end - text->at)) ? STRAY : SOUND;
    }
    add_cell(row, mntb_span_take_until(text, (char[]){row->delimiter, '\0'}), false);
    return found;
}

static char delimiter_of(mntb_span text)
{
    text = mntb_span_trim(text);
    char first = 0;
    for (bool quoted = false; !span_is_empty(text); text.at++) {
        quoted ^= *text.at == '"';
        if (!quoted && (*text.at == '\t' || (!first && is_one_of(*text.at, ",;|"))))
            first = *text.at;
    }
    return first;
}

/* Tells of the first quote that is not sound. */
static quoting split(mntb_row *row)
{
    mntb_span text = span_of_buffer(&row->text);
    if (!row->delimiter)
        row->delimiter = delimiter_of(text);
    row->count = row->cells.size = row->starts.size = 0;
    quoting first = SOUND;
    do {
        quoting found = take_cell(row, &text);
        first = first == SOUND ? found : first;
    } while (span_take_char(&text, row->delimiter));
    if (!row->delimiter && first != OPEN)
        row->delimiter = '\t';
    return first;
}

static quoting start_row(mntb_row *row, mntb_line line)
{
    row->line = line.number;
    row->text.size = 0;
    mntb_buffer_append(&row->text, line.text, line.length);
    return split(row);
}

static mntb_status check_memory(mntb_row *row, mntb_error *error)
{
    if (!row->text.failed && !row->cells.failed && !row->starts.failed)
        return MNTB_OK;
    row->count = 0;
    return mntb_no_memory(error, "a row");
}

mntb_status mntb_split_row(mntb_line line, mntb_row *row, mntb_error *error)
{
    start_row(row, line);
    return check_memory(row, error);
}

mntb_status mntb_finish_row(mntb_lines *lines, mntb_line first, mntb_row *row, mntb_error *error)
{
    quoting state = start_row(row, first);
    while (state == OPEN && row->text.size <= MNTB_MAX_TEXT &&
           lines->number - first.number < MOST_LINES) {
        mntb_line line;
        mntb_status status = mntb_next_line(lines, &line, error);
        if (status != MNTB_OK)
            return status;
        if (!line.text)
            break;
        mntb_buffer_put(&row->text, '\n');
        mntb_buffer_append(&row->text, line.text, line.length);
        if (memchr(line.text, '"', line.length))
            state = split(row);
    }
    if (state != SOUND && row->text.size > first.length) {
        mntb_span text = span_of_buffer(&row->text);
        mntb_unread_lines(lines, (mntb_span){text.at + first.length + 1, text.end});
        row->text.size = first.length;
        split(row);
    }
    return check_memory(row, error);
}

/* A spreadsheet's #N/A is no comment. */
static bool holds_no_row(mntb_span text, char delimiter)
{
    span_skip(&text, " \t\",;|\x1a");
    if (span_take_char(&text, '#'))
        return span_first(text) == ' ' || !delimiter ||
               !memchr(text.at, delimiter, span_length(text));
    return span_is_empty(text) || mntb_span_take_prefix(&text, "sep=");
}

mntb_status mntb_next_row(mntb_lines *lines, mntb_row *row, mntb_error *error)
{
    mntb_line line;
    row->line = row->count = 0;
    do {
        mntb_status status = mntb_next_line(lines, &line, error);
        if (status != MNTB_OK || !line.text)
            return status;
        if (line.length > MNTB_MAX_TEXT)
            return MNTB_FAIL(error, MNTB_OVER_LIMIT, "line %llu has more than %d bytes",
                             (unsigned long long)line.number, MNTB_MAX_TEXT);
    } while (holds_no_row(span_of_line(line), row->delimiter));
    return mntb_finish_row(lines, line, row, error);
}

mntb_span mntb_cell(const mntb_row *row, size_t column)
{
    static const char none[] = "";
    if (column >= row->count)
        return (mntb_span){none, none};
    const size_t *starts = (const size_t *)row->starts.bytes;
    const char *cells = (const char *)row->cells.bytes;
    size_t next = column + 1 < row->count ? starts[column + 1] : row->cells.size;
    return (mntb_span){cells + starts[column], cells + next - 1};
}

size_t mntb_find_column(const mntb_row *row, const char *names)
{
    for (size_t column = 0; column < row->count; column++)
        if (mntb_span_is_among(mntb_cell(row, column), names))
            return column;
    return MNTB_NO_COLUMN;
}

void mntb_free_row(mntb_row *row)
{
    mntb_buffer_free(&row->text);
    mntb_buffer_free(&row->cells);
    mntb_buffer_free(&row->starts);
}
