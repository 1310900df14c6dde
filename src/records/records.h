/* A file as a series of texts for mntb_read_position: lines, cells of a spreadsheet's column, or
 * PGN games, in any mixture. What is plainly not meant as a position is skipped. */
#ifndef MNTB_RECORDS_RECORDS_H
#define MNTB_RECORDS_RECORDS_H

#include "records/lines.h"

typedef struct mntb_open_game {
    uint64_t first_line; /* 0 if no game is open */
    bool has_fen, has_event, past_tags, in_moves, in_comment;
} mntb_open_game;

/* Start from all zeros but lines.stream. */
typedef struct mntb_records {
    mntb_lines lines;
    mntb_line held; /* read, but belongs to the next record */
    mntb_buffer plain, game_text;
    mntb_open_game game;
    char delimiter; /* of a spreadsheet whose heading has been seen */
    size_t column;
    bool in_cell; /* the last line left a quote open */
} mntb_records;

/* A record has the number of its first line. */
mntb_status mntb_next_record(mntb_records *records, mntb_line *record, mntb_error *error);
void mntb_free_records(mntb_records *records);

#endif
