/* A growing array of bytes. Failure is sticky, so that a run of appends needs one check. */
#ifndef MNTB_BASE_BUFFER_H
#define MNTB_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct mntb_buffer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed; /* an allocation failed, and the contents are incomplete */
} mntb_buffer;

bool mntb_buffer_grow(mntb_buffer *buffer, size_t extra);
void mntb_buffer_append(mntb_buffer *buffer, const void *bytes, size_t size);

/* Fills an empty buffer, with no room to spare. False if memory has run out. */
bool mntb_buffer_copy(mntb_buffer *empty, const void *bytes, size_t size);
void mntb_buffer_free(mntb_buffer *buffer);

/* Appends text, and keeps a NUL after it that `size` does not count. */
void mntb_buffer_format(mntb_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Makes room for `extra` more bytes and returns where they start, or NULL. */
static inline void *mntb_buffer_reserve(mntb_buffer *buffer, size_t extra)
{
    if (buffer->capacity - buffer->size <= extra && !mntb_buffer_grow(buffer, extra))
        return NULL;
    return buffer->bytes + buffer->size;
}

static inline void mntb_buffer_put(mntb_buffer *buffer, uint8_t byte)
{
    if (mntb_buffer_reserve(buffer, 1))
        buffer->bytes[buffer->size++] = byte;
}

#endif
