/* A file as a series of texts for mntb_read_position: lines, cells of a spreadsheet's column, PGN
 * games or Popeye's problems, in any mixture. What is plainly not meant as a position is skipped.
 */
#ifndef MNTB_RECORDS_RECORDS_H
#define MNTB_RECORDS_RECORDS_H

#include "notation/records/game.h"
#include "notation/records/sheet.h"

/* Start from all zeros but the lines and the options. */
typedef struct mntb_records {
    mntb_lines lines;
    mntb_read_options options; /* those that the records will be read with */
    mntb_alphabet alphabet;
    mntb_buffer plain;
    mntb_buffer text;    /* of a record that is put together from lines or cells */
    uint64_t first_line; /* of an open game or problem; otherwise 0 */
    uint64_t length;     /* of that game or problem, even if `text` has been cut */
    mntb_open_game game;
    const char *opening; /* between Popeye's BeginProblem and EndProblem: the first of those */
    mntb_sheet sheet;
} mntb_records;

/* A record has the number of its first line. One of more than MNTB_MAX_TEXT bytes is cut to a
 * length that its reader still refuses. If it runs on past MNTB_MAX_SKIPPED, this call fails. */
mntb_status mntb_next_record(mntb_records *records, mntb_line *record, mntb_error *error);
void mntb_free_records(mntb_records *records);

#endif
