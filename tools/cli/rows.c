#include "cli/rows.h"

#include "cli/json.h"
#include "cli/report.h"
#include "notation/notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Inline, so that a constant text costs a store or two. */
static inline void append_bytes(mntb_buffer *out, const void *bytes, size_t size)
{
    uint8_t *end = mntb_buffer_reserve(out, size);
    if (end && size) {
        memcpy(end, bytes, size);
        out->size += size;
    }
}

static inline void append(mntb_buffer *out, const char *text)
{
    append_bytes(out, text, strlen(text));
}

static cli_rows start(cli_format format, const char *columns, bool is_object)
{
    cli_rows rows = {.format = format, .is_object = is_object};
    mntb_buffer list = {0};
    for (const char *name = columns; format == FORMAT_TSV && *name;) {
        size_t length = strcspn(name, " ");
        mntb_buffer_append(&list, &(cli_column){name, length, 0, 0}, sizeof(cli_column));
        printf("%.*s%c", (int)length, name, name[length] ? '\t' : '\n');
        name += length + (name[length] == ' ');
    }
    rows.columns = (cli_column *)list.bytes;
    rows.column_count = (int)(list.size / sizeof(cli_column));
    rows.values.failed = list.failed;
    if (format == FORMAT_JSON && !is_object)
        putchar('[');
    return rows;
}

cli_rows cli_start_rows(cli_format format, const char *columns)
{
    return start(format, columns, false);
}

cli_rows cli_start_object(cli_format format, const char *columns)
{
    return start(format, columns, true);
}

/* ---- Cells ---- */

/* A value ends where the next one begins. */
static void end_value(cli_rows *rows)
{
    cli_column *last = rows->next_column ? &rows->columns[rows->next_column - 1] : NULL;
    if (last)
        last->length = rows->values.size - last->start;
}

static bool has_name(const cli_column *column, const char *name)
{
    for (size_t i = 0; i < column->name_length; i++)
        if (column->name[i] != name[i])
            return false;
    return !name[column->name_length];
}

/* Values mostly come in the columns' order, so the search starts after the last one. */
static bool begin_cell(cli_rows *rows, const char *name)
{
    for (int tried = 0, i = rows->next_column; tried < rows->column_count; tried++, i++) {
        i = i < rows->column_count ? i : 0;
        cli_column *column = &rows->columns[i];
        if (has_name(column, name)) {
            end_value(rows);
            column->start = rows->values.size;
            rows->next_column = i + 1;
            return true;
        }
    }
    return false;
}

/* Says whether the format has this value. If so, the caller appends it to `values`. */
static bool begin_value(cli_rows *rows, const char *name)
{
    if (rows->format != FORMAT_JSON)
        return rows->format == FORMAT_TSV && begin_cell(rows, name);
    if (rows->is_object)
        append(&rows->values, rows->values.size ? ",\n  " : "\n  ");
    else if (rows->values.size)
        append(&rows->values, ", ");
    append(&rows->values, "\"");
    append(&rows->values, name);
    append(&rows->values, "\": ");
    return true;
}

cli_rows cli_start_member(cli_rows *parent, const char *name)
{
    if (parent->format != FORMAT_JSON)
        return (cli_rows){0};
    begin_value(parent, name);
    append(&parent->values, "[");
    return (cli_rows){.format = FORMAT_JSON, .parent = parent};
}

static bool starts_formula(const char *text)
{
    while (*text == ' ')
        text++;
    return *text == '=' || *text == '+' || *text == '-' || *text == '@' || *text == '"';
}

static char harmless(char c)
{
    return (char)((unsigned char)c < ' ' || c == '\x7f' ? '?' : c);
}

static void append_cell(mntb_buffer *out, const char *text, const char *formula_guard)
{
    if (starts_formula(text))
        append(out, formula_guard);
    size_t length = strlen(text);
    char *cell = mntb_buffer_reserve(out, length);
    for (size_t i = 0; cell && i < length; i++)
        cell[i] = harmless(text[i]);
    out->size += cell ? length : 0;
}

static bool needs_escapes(const char *text)
{
    for (; *text; text++)
        if (*text < ' ' || *text > '~' || *text == '"' || *text == '\\')
            return true;
    return false;
}

static int append_piece(const char *text, size_t size, void *out)
{
    mntb_buffer_append(out, text, size);
    return 0;
}

/* Releases the value. */
static void append_json(mntb_buffer *out, json_t *value)
{
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(6);
    out->failed |= !value || json_dump_callback(value, append_piece, out, flags) != 0;
    json_decref(value);
}

static void put_string(cli_rows *rows, const char *name, const char *text, bool is_path)
{
    if (!text) {
        cli_put_null(rows, name);
    } else if (!begin_value(rows, name)) {
        return;
    } else if (rows->format == FORMAT_TSV) {
        append_cell(&rows->values, text, is_path ? "./" : "'");
    } else if (!needs_escapes(text)) {
        append(&rows->values, "\"");
        append(&rows->values, text);
        append(&rows->values, "\"");
    } else {
        json_t *string = is_path ? json_string(text) : cli_json_text(text);
        append_json(&rows->values, is_path && !string ? json_null() : string);
    }
}

/* ---- Values ---- */

void cli_put_null(cli_rows *rows, const char *name)
{
    if (rows->format == FORMAT_JSON && begin_value(rows, name))
        append(&rows->values, "null");
}

/* printf would take a fifth of the time of a row of `probe --file`. */
void cli_put_number(cli_rows *rows, const char *name, int64_t number)
{
    char digits[20], *end = digits + sizeof digits, *first = end;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--first = '-';
    if (begin_value(rows, name))
        append_bytes(&rows->values, first, (size_t)(end - first));
}

void cli_put_optional(cli_rows *rows, const char *name, bool exists, int64_t number)
{
    if (exists)
        cli_put_number(rows, name, number);
    else
        cli_put_null(rows, name);
}

void cli_put_real(cli_rows *rows, const char *name, double number)
{
    if (begin_value(rows, name))
        append_json(&rows->values, json_real(number));
}

void cli_put_flag(cli_rows *rows, const char *name, bool flag)
{
    static const char *const words[2][2] = {{"no", "yes"}, {"false", "true"}};
    if (begin_value(rows, name))
        append(&rows->values, words[rows->format == FORMAT_JSON][flag]);
}

void cli_put_board(cli_rows *rows, mntb_board board)
{
    cli_put_optional(rows, "files", board.files, board.files);
    cli_put_optional(rows, "ranks", board.ranks, board.ranks);
}

void cli_put_text(cli_rows *rows, const char *name, const char *text)
{
    put_string(rows, name, text, false);
}

void cli_put_path(cli_rows *rows, const char *name, const char *path)
{
    put_string(rows, name, path, true);
}

/* A FEN has nothing that either format must escape. */
void cli_put_fen(cli_rows *rows, const char *name, const mntb_position *position)
{
    size_t quotes = rows->format == FORMAT_JSON;
    if (!position) {
        cli_put_null(rows, name);
    } else if (begin_value(rows, name)) {
        append_bytes(&rows->values, "\"", quotes);
        mntb_write_fen(&rows->values, position);
        append_bytes(&rows->values, "\"", quotes);
    }
}

void cli_put_json(cli_rows *rows, const char *name, json_t *value)
{
    if (rows->format == FORMAT_JSON && begin_value(rows, name))
        append_json(&rows->values, value);
    else
        json_decref(value);
}

/* ---- Rows ---- */

static void join_cells(cli_rows *rows)
{
    end_value(rows);
    for (int i = 0; i < rows->column_count; i++) {
        cli_column *column = &rows->columns[i];
        if (column->length)
            append_bytes(&rows->line, rows->values.bytes + column->start, column->length);
        mntb_buffer_put(&rows->line, i + 1 < rows->column_count ? '\t' : '\n');
        column->length = 0;
    }
    rows->next_column = 0;
}

static void wrap_object(cli_rows *rows)
{
    append(&rows->line, rows->count ? "," : "");
    append(&rows->line, rows->is_object           ? "{"
                        : !rows->parent           ? "\n  {"
                        : rows->parent->is_object ? "\n    {"
                                                  : "{");
    mntb_buffer_append(&rows->line, rows->values.bytes, rows->values.size);
    append(&rows->line, rows->is_object ? "\n}\n" : "}");
}

static bool has_failed(const cli_rows *rows)
{
    return rows->values.failed || rows->line.failed;
}

bool cli_end_row(cli_rows *rows)
{
    if (rows->format == FORMAT_TSV)
        join_cells(rows);
    else if (rows->format == FORMAT_JSON)
        wrap_object(rows);
    if (rows->parent)
        mntb_buffer_append(&rows->parent->values, rows->line.bytes, rows->line.size);
    else if (rows->line.size && !has_failed(rows))
        fwrite(rows->line.bytes, 1, rows->line.size, stdout);
    rows->values.size = rows->line.size = 0;
    rows->count++;
    return !has_failed(rows) && !ferror(stdout);
}

void cli_abandon_rows(cli_rows *rows)
{
    free(rows->columns);
    rows->columns = NULL;
    mntb_buffer_free(&rows->values);
    mntb_buffer_free(&rows->line);
}

int cli_finish_rows(cli_rows *rows)
{
    int code = EXIT_DONE;
    if (rows->parent) {
        append(&rows->parent->values, rows->count && rows->parent->is_object ? "\n  ]" : "]");
        rows->parent->values.failed |= has_failed(rows);
    } else if (has_failed(rows)) {
        code = cli_no_memory();
    } else if (rows->format == FORMAT_JSON && !rows->is_object) {
        puts(rows->count ? "\n]" : "]");
    }
    cli_abandon_rows(rows);
    return code;
}

void cli_print_path(const char *path)
{
    fputs(starts_formula(path) ? "./" : "", stdout);
    for (; *path; path++)
        putchar(harmless(*path));
}
