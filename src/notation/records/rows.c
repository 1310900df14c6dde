#include "notation/records/rows.h"

#include "base/error.h"

#include <csv.h>

enum {
    MOST_LINES = 1000, /* in one row */
    LONGEST_NAME = 16  /* of a column that is looked for */
};

typedef enum quoting {
    SOUND,
    OPEN, /* the text ends inside a quote */
    STRAY /* a quote stands where CSV allows none */
} quoting;

static void add_cell(void *bytes, size_t size, void *context)
{
    mntb_row *row = context;
    const char *start = size ? bytes : "";
    mntb_span cell = mntb_span_trim((mntb_span){start, start + size});
    mntb_buffer_append(&row->starts, &row->cells.size, sizeof row->cells.size);
    mntb_buffer_append(&row->cells, cell.at, span_length(cell));
    mntb_buffer_put(&row->cells, '\0');
    row->count++;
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

/* Splits the row's text into cells. `strictness` is CSV_STRICT, or 0 to allow stray quotes. */
static quoting split(mntb_row *row, unsigned char quote, unsigned char strictness)
{
    mntb_span text = span_of_buffer(&row->text);
    if (!row->delimiter)
        row->delimiter = delimiter_of(text);
    row->count = row->cells.size = row->starts.size = 0;
    struct csv_parser parser;
    csv_init(&parser, strictness);
    csv_set_delim(&parser, row->delimiter ? (unsigned char)row->delimiter : '\t');
    csv_set_quote(&parser, quote);
    csv_set_blk_size(&parser, span_length(text) + 2);
    size_t parsed = csv_parse(&parser, text.at, span_length(text), add_cell, NULL, row);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    quoting found = parsed < span_length(text)               ? STRAY
                    : csv_fini(&parser, add_cell, NULL, row) ? OPEN
                                                             : SOUND;
    row->cells.failed |= found == STRAY && csv_error(&parser) != CSV_EPARSE;
    csv_free(&parser);
    if (!row->delimiter && found == SOUND)
        row->delimiter = '\t';
    return found;
}

/* One line has no line feed, so with that for the quote nothing is quoted. */
static void split_without_quotes(mntb_row *row)
{
    split(row, '\n', 0);
}

static quoting start_row(mntb_row *row, mntb_line line)
{
    row->line = line.number;
    row->text.size = 0;
    mntb_buffer_append(&row->text, line.text, line.length);
    return split(row, '"', 0);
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
    if (start_row(row, line) != SOUND)
        split_without_quotes(row);
    return check_memory(row, error);
}

mntb_status mntb_finish_row(mntb_lines *lines, mntb_line first, mntb_row *row, mntb_error *error)
{
    quoting state = start_row(row, first) == SOUND ? SOUND : split(row, '"', CSV_STRICT);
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
            state = split(row, '"', CSV_STRICT);
    }
    if (state != SOUND && row->text.size > first.length) {
        mntb_span text = span_of_buffer(&row->text);
        mntb_unread_lines(lines, (mntb_span){text.at + first.length + 1, text.end});
        row->text.size = first.length;
    }
    if (state != SOUND)
        split_without_quotes(row);
    return check_memory(row, error);
}

/* An empty row, a comment or Excel's "sep=". A row that starts with #N/A is no comment. */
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
    for (size_t column = 0; column < row->count; column++) {
        char name[LONGEST_NAME + 1];
        size_t length = 0;
        for (mntb_span cell = mntb_cell(row, column); !span_is_empty(cell) && length < sizeof name;
             cell.at++)
            if (!is_one_of(*cell.at, " \n_-."))
                name[length++] = *cell.at;
        if (mntb_span_is_among((mntb_span){name, name + length}, names))
            return column;
    }
    return MNTB_NO_COLUMN;
}

void mntb_free_row(mntb_row *row)
{
    mntb_buffer_free(&row->text);
    mntb_buffer_free(&row->cells);
    mntb_buffer_free(&row->starts);
}
