/* The header and the index of a table file, as docs/format.md specifies them. */
#ifndef MNTB_CODEC_KRK_HEADER_H
#define MNTB_CODEC_KRK_HEADER_H

#include "base/bytes.h"
#include "codec/krk/layout.h"

enum {
    MNTB_PREAMBLE_BYTES = 8, /* the magic number and the header's size */
    MNTB_INDEX_ENTRY_BYTES = 12,
    MNTB_CHECKSUM_BYTES = 8
};

typedef struct mntb_header {
    mntb_layout layout;
    uint64_t index_checksum;
    mntb_statistics statistics;
    uint64_t *counts; /* holds the statistics' arrays; the caller frees it */
} mntb_header;

uint64_t mntb_checksum(const void *bytes, size_t size);

/* Appends the header of a table with this index. */
void mntb_header_write(mntb_buffer *out, const mntb_layout *layout,
                       const mntb_statistics *statistics, const mntb_buffer *index);

/* `name` is the file's, for messages. */
mntb_status mntb_header_size(const char *name, const uint8_t preamble[MNTB_PREAMBLE_BYTES],
                             size_t *size, mntb_error *error);
mntb_status mntb_header_read(const char *name, const uint8_t *bytes, size_t size,
                             mntb_header *header, mntb_error *error);

#endif
