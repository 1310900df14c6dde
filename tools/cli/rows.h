/* The one writer of results for programs to read. A command puts each row's values by name, and the
 * writer prints them on standard output as TSV or as JSON.
 *
 *     cli_rows rows = cli_start_rows(format, "files ranks moves");
 *     cli_put_board(&rows, board);
 *     cli_put_optional(&rows, "moves", moves > 0, moves);
 *     cli_end_row(&rows);
 *     return cli_finish_rows(&rows);
 *
 * TSV has the listed columns in their order, and a column without a value is empty. JSON is an
 * array with one object a row, which has every value that was put, listed or not.
 *
 * Text stays text: no value can leave its cell, or pass for a formula in a spreadsheet. In any
 * other format the writer prints nothing. Running out of memory is reported at the finish. */
#ifndef MNTB_CLI_ROWS_H
#define MNTB_CLI_ROWS_H

#include "base/buffer.h"
#include "cli/options.h"

#include <jansson.h>

typedef struct cli_column {
    const char *name;
    size_t name_length;
    size_t start, length; /* of this row's value in `values` */
} cli_column;

typedef struct cli_rows {
    cli_format format;
    bool is_object;          /* JSON is one object, not an array */
    struct cli_rows *parent; /* whose present row holds these, or NULL */
    uint64_t count;          /* of rows printed */
    cli_column *columns;     /* of TSV */
    int column_count, next_column;
    mntb_buffer values, line;
} cli_rows;

/* Prints the heading. `columns` is names separated by single spaces, and outlives the rows. */
cli_rows cli_start_rows(cli_format format, const char *columns);

/* The same for a result of at most one row, whose JSON is that row's object alone. */
cli_rows cli_start_object(cli_format format, const char *columns);

/* Rows whose JSON array is a value in the present row of `parent`. Put nothing else there until
 * they are finished. */
cli_rows cli_start_member(cli_rows *parent, const char *name);

void cli_put_null(cli_rows *rows, const char *name);
void cli_put_number(cli_rows *rows, const char *name, int64_t number);
void cli_put_optional(cli_rows *rows, const char *name, bool exists, int64_t number);
void cli_put_real(cli_rows *rows, const char *name, double number);
void cli_put_flag(cli_rows *rows, const char *name, bool flag); /* TSV has yes or no */
void cli_put_board(cli_rows *rows, mntb_board board);           /* files and ranks; null if 0 */

/* NULL gives null. In JSON, text that is not UTF-8 has question marks past ASCII, and such a path
 * is null. */
void cli_put_text(cli_rows *rows, const char *name, const char *text);
void cli_put_path(cli_rows *rows, const char *name, const char *path);
void cli_put_fen(cli_rows *rows, const char *name, const mntb_position *position);

/* A nested value, which only JSON has. It is released; NULL stands for a failed allocation. */
void cli_put_json(cli_rows *rows, const char *name, json_t *value);

/* Prints the row. False if there is no use in going on: memory or the output has failed. */
bool cli_end_row(cli_rows *rows);

/* Ends the output, frees the rows, and returns the exit code. */
int cli_finish_rows(cli_rows *rows);

/* Frees the rows and leaves the JSON open, so that no reader takes a part for the whole. */
void cli_abandon_rows(cli_rows *rows);

/* Prints a path in text output, as safely as in a cell. */
void cli_print_path(const char *path);

#endif
