/* Little-endian numbers and varints, at any alignment. */
#ifndef MNTB_BASE_BYTES_H
#define MNTB_BASE_BYTES_H

#include "base/buffer.h"

static inline void mntb_put_number(mntb_buffer *buffer, uint64_t number, int size)
{
    for (int i = 0; i < size; i++)
        mntb_buffer_put(buffer, (uint8_t)(number >> 8 * i));
}

/* Seven bits a byte, low bits first; the top bit says that more follow. */
static inline void mntb_put_varint(mntb_buffer *buffer, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        mntb_buffer_put(buffer, (uint8_t)(number | 0x80));
    mntb_buffer_put(buffer, (uint8_t)number);
}

/* Reading past the end gives zeros and sets `failed`, so a run of reads needs one check. */
typedef struct mntb_cursor {
    const uint8_t *next, *end;
    bool failed;
} mntb_cursor;

static inline mntb_cursor mntb_cursor_over(const void *bytes, size_t size)
{
    return (mntb_cursor){bytes, (const uint8_t *)bytes + size, false};
}

static inline size_t mntb_bytes_left(const mntb_cursor *cursor)
{
    return (size_t)(cursor->end - cursor->next);
}

static inline uint8_t mntb_take_byte(mntb_cursor *cursor)
{
    if (cursor->next != cursor->end)
        return *cursor->next++;
    cursor->failed = true;
    return 0;
}

static inline uint64_t mntb_take_number(mntb_cursor *cursor, int size)
{
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint64_t)mntb_take_byte(cursor) << 8 * i;
    return number;
}

static inline uint64_t mntb_take_varint(mntb_cursor *cursor)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = mntb_take_byte(cursor);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    cursor->failed = true;
    return 0;
}

#endif
