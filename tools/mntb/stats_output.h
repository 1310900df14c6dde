/* A table's statistics in each of the formats of `stats`. */
#ifndef MNTB_STATS_OUTPUT_H
#define MNTB_STATS_OUTPUT_H

#include "cli/rules.h"
#include "inspect/positions/view.h"

/* One for each metric. */
typedef struct stats_writer {
    const char *columns;
    bool (*print_text)(const table_view *view); /* false if memory runs out */
    void (*put_tsv_rows)(cli_rows *rows, const table_view *view, const cli_rules *rules);
    void (*put_json)(cli_rows *rows, const table_view *view); /* what only this metric has */
} stats_writer;

extern const stats_writer stats_dtm_writer, stats_dtz_writer;

/* The values that name the table. */
void stats_put_table(cli_rows *rows, const table_view *view, const cli_rules *rules);

/* The FEN of a side's longest win: null if it has none, and NULL if memory runs out. */
json_t *stats_longest_fen(const table_view *view, int winner);

static inline const char *stats_colour(int colour)
{
    return colour == MNTB_WHITE ? "white" : "black";
}

#endif
