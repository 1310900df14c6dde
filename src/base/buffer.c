#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool mntb_buffer_grow(mntb_buffer *buffer, size_t extra)
{
    size_t needed, capacity;
    bool overflow = __builtin_add_overflow(buffer->size, extra, &needed) ||
                    __builtin_add_overflow(needed, needed / 4 + 64, &capacity);
    uint8_t *bytes = overflow || buffer->failed ? NULL : realloc(buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void mntb_buffer_append(mntb_buffer *buffer, const void *bytes, size_t size)
{
    void *end = size ? mntb_buffer_reserve(buffer, size) : NULL;
    if (!end)
        return;
    memcpy(end, bytes, size);
    buffer->size += size;
}

bool mntb_buffer_copy(mntb_buffer *empty, const void *bytes, size_t size)
{
    if (!size)
        return true;
    if (!(empty->bytes = malloc(size)))
        return false;
    memcpy(empty->bytes, bytes, size);
    empty->size = empty->capacity = size;
    return true;
}

void mntb_buffer_format(mntb_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = length < 0 ? NULL : mntb_buffer_reserve(buffer, (size_t)length + 1);
    if (!end) {
        buffer->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(end, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)length;
}

void mntb_buffer_free(mntb_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (mntb_buffer){0};
}
