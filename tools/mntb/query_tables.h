/* Asking the tables for a position's value and moves, as probe, line and uci do. */
#ifndef MNTB_QUERY_TABLES_H
#define MNTB_QUERY_TABLES_H

#include "base/buffer.h"
#include "cli/rules.h"

typedef struct query_tables {
    mntb_tablebase *tablebase;
    const cli_rules *rules; /* for the command that a message suggests... */
    const char *dir;        /* ...with the search path, if the user gave one */
    bool solves;            /* whether a question waits while small missing tables are solved */
} query_tables;

/* The options with which `generate` makes a table that this query will find, or NULL if it needs
 * none. A PGN's tag may have chosen the variant. The caller frees `words`, which holds the text. */
const char *query_generate_options(mntb_buffer *words, const cli_rules *rules,
                                   const mntb_variant *variant, const char *dir);

/* Solves in memory what the position lacks, if that is small. */
mntb_status query_solve(const query_tables *tables, const mntb_position *position,
                        mntb_progress progress, mntb_error *error);

/* Start from all zeros, and reuse it for any number of positions. */
typedef struct query_ranking {
    mntb_value value;
    mntb_ranked_move *moves; /* best first */
    size_t count;
    mntb_buffer memory;
} query_ranking;

/* The value, and at most `most` moves. */
mntb_status query_rank(const query_tables *tables, const mntb_position *position, size_t most,
                       query_ranking *ranking, mntb_error *error);

/* The best line of a position whose value is known. The caller frees the moves. */
mntb_status query_line(const query_tables *tables, const mntb_position *position, mntb_value value,
                       mntb_move **moves, size_t *count, mntb_error *error);

const char *query_outcome_name(mntb_outcome outcome);

/* The winner's moves. */
static inline int query_moves_to_mate(mntb_value value)
{
    return (value.plies + 1) / 2;
}

typedef struct query_words {
    char text[96];
} query_words;

query_words query_distance_words(mntb_value value); /* "9 moves (17 plies)" */
query_words query_verdict(const mntb_position *position, mntb_value value); /* a sentence */

#endif
