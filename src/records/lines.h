/* A stream of bytes as lines of UTF-8, whatever its encoding and line endings. Memory is bounded,
 * and a line is given out as soon as its end has come. */
#ifndef MNTB_RECORDS_LINES_H
#define MNTB_RECORDS_LINES_H

#include "notation/notation.h"

typedef struct mntb_stream {
    /* Gives at least one byte, or none at the end. */
    mntb_status (*read)(void *context, void *bytes, size_t capacity, size_t *size,
                        mntb_error *error);
    void *context;
} mntb_stream;

typedef struct mntb_line {
    const char *text; /* NULL at the end of the stream; valid until the next call */
    size_t length;    /* longer lines are cut at MNTB_MAX_TEXT + 1, so readers refuse them */
    uint64_t number;  /* from 1 */
} mntb_line;

/* Start from all zeros but the stream. */
typedef struct mntb_lines {
    mntb_stream stream;
    mntb_buffer raw, decoded, line;
    size_t taken; /* of the decoded bytes */
    size_t unit;  /* 1, 2 or 4 bytes; 0 until the first have been seen */
    bool big_endian, ended;
    bool after_return; /* a line feed now belongs to the last line */
    bool cut;          /* the rest of the last line is still to be skipped */
    uint64_t number;
} mntb_lines;

mntb_status mntb_next_line(mntb_lines *lines, mntb_line *line, mntb_error *error);
void mntb_free_lines(mntb_lines *lines);

#endif
