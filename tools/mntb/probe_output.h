/* The answer to one position, as probe's text or as its row. */
#ifndef MNTB_PROBE_OUTPUT_H
#define MNTB_PROBE_OUTPUT_H

#include "notation/notation.h"
#include "query_tables.h"

typedef struct probe_report {
    uint64_t line;               /* in the file, or 0 */
    const mntb_reading *reading; /* NULL if the text could not be read */
    const mntb_error *failure;   /* NULL if there is an answer */
    const query_answer *answer;
    const cli_rules *rules;
} probe_report;

void probe_write_text(mntb_buffer *out, const probe_report *report);

const char *probe_columns(const cli_rules *rules);
void probe_put_row(cli_rows *rows, const probe_report *report);

#endif
