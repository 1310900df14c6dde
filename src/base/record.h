/* Records: runs of bytes that carry their length. They are native-endian, so they suit only
 * what one build writes for itself: checkpoints, and messages between ranks. */
#ifndef MNTB_BASE_RECORD_H
#define MNTB_BASE_RECORD_H

#include "base/bytes.h"

#include <stdlib.h>
#include <string.h>

/* Returns a mark for mntb_close_record; what is appended between the two is the contents. */
static inline size_t mntb_open_record(mntb_buffer *out)
{
    mntb_buffer_append(out, &(uint64_t){0}, sizeof(uint64_t));
    return out->size;
}

static inline void mntb_close_record(mntb_buffer *out, size_t mark)
{
    uint64_t size = out->size - mark;
    if (!out->failed)
        memcpy(out->bytes + mark - sizeof size, &size, sizeof size);
}

static inline void mntb_put_record(mntb_buffer *out, const void *bytes, size_t size)
{
    size_t mark = mntb_open_record(out);
    mntb_buffer_append(out, bytes, size);
    mntb_close_record(out, mark);
}

static inline void mntb_take_bytes(mntb_cursor *in, void *bytes, size_t size)
{
    in->failed |= size > mntb_bytes_left(in);
    if (in->failed)
        return;
    memcpy(bytes, in->next, size);
    in->next += size;
}

/* The contents stay where they are. */
static inline mntb_cursor mntb_take_record(mntb_cursor *in)
{
    uint64_t size = 0;
    mntb_take_bytes(in, &size, sizeof size);
    in->failed |= size > mntb_bytes_left(in);
    mntb_cursor contents = mntb_cursor_over(in->next, in->failed ? 0 : (size_t)size);
    in->next = contents.end;
    return contents;
}

/* Copies a record into an empty buffer. False if memory has run out. */
static inline bool mntb_unpack_record(mntb_cursor *in, mntb_buffer *empty)
{
    mntb_cursor contents = mntb_take_record(in);
    return mntb_buffer_copy(empty, contents.next, mntb_bytes_left(&contents));
}

#endif
