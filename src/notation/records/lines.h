/* A file as lines of UTF-8, whatever its encoding and line endings. Memory is bounded, and a line
 * is given out as soon as its end has come. */
#ifndef MNTB_RECORDS_LINES_H
#define MNTB_RECORDS_LINES_H

#include "notation/records/encoding.h"
#include "notation/text.h"

#include <stdio.h>

enum {
    /* A line or a record that is too long is skipped, but only so far: it may never end. */
    MNTB_MAX_SKIPPED = 1 << 26
};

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

static inline mntb_span span_of_line(mntb_line line)
{
    return (mntb_span){line.text, line.text + line.length};
}

/* Start from mntb_open_lines or mntb_open_bytes, or from all zeros but the stream. */
typedef struct mntb_lines {
    mntb_stream stream;
    const char *name; /* for messages */
    FILE *answers;    /* if set, flushed before each read, for a program that waits for them */
    uint64_t limit;   /* if set, a file of more bytes fails with MNTB_OVER_LIMIT */
    int descriptor;
    mntb_span bytes; /* what is left of those in memory */
    mntb_decoder decoder;
    mntb_buffer raw, decoded, line, unread;
    size_t taken, reread; /* bytes of `decoded` and of `unread` */
    uint64_t size;        /* bytes read so far */
    size_t skipped;       /* bytes of the last line */
    bool ended;
    bool after_return; /* a line feed now belongs to the last line */
    bool cut;          /* the rest of the last line is still to be skipped */
    uint64_t number;
} mntb_lines;

/* "-" is standard input. The path must last, and `lines` must not move. */
mntb_status mntb_open_lines(mntb_lines *lines, const char *path, mntb_error *error);

/* Reads a file that is in memory. The bytes must last, and `lines` must not move. */
void mntb_open_bytes(mntb_lines *lines, const void *bytes, size_t size);

mntb_status mntb_next_line(mntb_lines *lines, mntb_line *line, mntb_error *error);

/* Gives back the last lines, joined by line feeds, to be read again. */
void mntb_unread_lines(mntb_lines *lines, mntb_span text);

/* Also closes the file. */
void mntb_free_lines(mntb_lines *lines);

#endif
