/* Reading the positions that a command is asked about. */
#ifndef MNTB_QUERY_H
#define MNTB_QUERY_H

#include "cli/rules.h"
#include "notation/records/records.h"

cli_option query_board_option(mntb_read_options *options);
cli_option query_game_end_option(mntb_read_options *options);

/* Loads the rules, and has positions read under them. Free the rules even if this fails. */
mntb_status query_load_rules(cli_rules *rules, mntb_read_options *options, mntb_error *error);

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

/* The next position's or game's text. False at the end. */
bool query_next_record(query_file *file, mntb_line *record);

/* False at the end. Otherwise `error->status` says whether the text was a position. Warnings and
 * errors have been printed, with the line's number. */
bool query_next_position(query_file *file, mntb_reading *reading, mntb_error *error);

/* These report in the same way on the last record. An empty warning is not printed. */
void query_warn(const query_file *file, const char *warning);
void query_blame(query_file *file, const mntb_error *error);

/* Returns the exit code. */
int query_close_file(query_file *file);

#endif
