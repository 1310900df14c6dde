/* Delimited text, as spreadsheets save it. libcsv splits the cells; this finds where a row ends. */
#ifndef MNTB_RECORDS_ROWS_H
#define MNTB_RECORDS_ROWS_H

#include "notation/records/lines.h"

#define MNTB_NO_COLUMN SIZE_MAX

/* Start from all zeros, and reuse it for every row of a file. */
typedef struct mntb_row {
    char delimiter; /* if 0, the row sets it: a tab, or else its first comma, semicolon or bar */
    uint64_t line;  /* the row's first; 0 at the end of the file */
    size_t count;   /* of cells */
    mntb_buffer text, cells, starts;
} mntb_row;

/* Skips empty rows, comments that start with #, and Excel's "sep=". To look for a heading below
 * a title, set the delimiter back to 0 after each row that is not the heading. */
mntb_status mntb_next_row(mntb_lines *lines, mntb_row *row, mntb_error *error);

/* The row that starts with the line just read. A quoted cell may run over further lines. A quote
 * that is never properly closed is plain text, so that it swallows no rows. */
mntb_status mntb_finish_row(mntb_lines *lines, mntb_line first, mntb_row *row, mntb_error *error);

/* One line alone. */
mntb_status mntb_split_row(mntb_line line, mntb_row *row, mntb_error *error);

/* Without its quotes and the spaces around it, and with a NUL after it. Empty past the last. */
mntb_span mntb_cell(const mntb_row *row, size_t column);

/* The first cell that is one of `names`, or MNTB_NO_COLUMN. The names are in lower case, and
 * separated by spaces. A cell may part its words in any way: "To Move" is "tomove". */
size_t mntb_find_column(const mntb_row *row, const char *names);

void mntb_free_row(mntb_row *row);

#endif
