/* A stream over bytes in memory, which gives at most `step` of them a read. */
#ifndef MNTB_TESTS_NOTATION_MEMORY_SOURCE_H
#define MNTB_TESTS_NOTATION_MEMORY_SOURCE_H

#include "notation/records/lines.h"

#include <string.h>

typedef struct memory_source {
    const uint8_t *bytes;
    size_t size, step;
} memory_source;

static inline mntb_status read_memory(void *context, void *bytes, size_t capacity, size_t *size,
                                      mntb_error *error)
{
    (void)error;
    memory_source *from = context;
    *size = from->size < from->step ? from->size : from->step;
    *size = *size < capacity ? *size : capacity;
    memcpy(bytes, from->bytes, *size);
    from->bytes += *size;
    from->size -= *size;
    return MNTB_OK;
}

#endif
