/* The answer to one position, in each of probe's formats. */
#ifndef MNTB_PROBE_OUTPUT_H
#define MNTB_PROBE_OUTPUT_H

#include "notation/notation.h"
#include "query_tables.h"

#include <jansson.h>

typedef struct probe_answer {
    uint64_t line;               /* in the file, or 0 */
    const mntb_reading *reading; /* NULL if the text could not be read */
    const mntb_error *failure;   /* NULL if there is a ranking */
    const query_ranking *ranking;
    mntb_tablebase *tablebase; /* which judges the rule */
    mntb_rule rule;
} probe_answer;

void probe_write_text(mntb_buffer *out, const probe_answer *answer);

const char *probe_tsv_heading(mntb_rule rule);
void probe_write_tsv(mntb_buffer *out, const probe_answer *answer);

/* NULL if memory runs out. */
json_t *probe_json(const probe_answer *answer);

#endif
