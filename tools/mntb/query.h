/* What probe, line and uci share: reading positions, and asking for their values and moves. */
#ifndef MNTB_QUERY_H
#define MNTB_QUERY_H

#include "cli/options.h"
#include "records/records.h"

cli_option query_board_option(mntb_read_options *options);
cli_option query_game_end_option(mntb_read_options *options);

/* The operands together are one position, so that a FEN needs no quotes. Prints any warning. */
mntb_status query_read_operands(const cli_arguments *arguments, const mntb_read_options *options,
                                mntb_reading *reading, mntb_error *error);

/* A file of positions. Standard output is flushed before each read, so that a program which waits
 * for one answer before it sends the next question gets it. */
typedef struct query_file {
    mntb_records records;
    uint64_t line; /* on which the last position starts */
    int code;      /* the gravest exit code so far */
} query_file;

/* "-" is standard input. `file` must not move, and needs no closing if this fails. */
mntb_status query_open_file(query_file *file, const char *path, const mntb_read_options *options,
                            mntb_error *error);

/* False at the end. Otherwise `error->status` says whether the text was a position. Warnings and
 * errors have been printed, with the line's number. */
bool query_next_position(query_file *file, mntb_reading *reading, mntb_error *error);

/* Reports in the same way that the last position could not be answered. */
void query_blame(query_file *file, const mntb_error *error);

/* Returns the exit code. */
int query_close_file(query_file *file);

/* Start from all zeros, and reuse it for any number of positions. */
typedef struct query_ranking {
    mntb_value value;
    mntb_ranked_move *moves; /* best first */
    size_t count;
    mntb_buffer memory;
} query_ranking;

/* The value, and at most `most` moves. A small missing table is solved. */
mntb_status query_rank(mntb_tablebase *tablebase, const mntb_position *position, size_t most,
                       query_ranking *ranking, mntb_error *error);

/* The best line of a position whose value is known. The caller frees the moves. */
mntb_status query_line(mntb_tablebase *tablebase, const mntb_position *position, mntb_value value,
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
