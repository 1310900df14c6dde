/* A table file as a header and numbered blocks of bytes, each under a checksum. Once its index has
 * been read, any number of threads may use it. */
#ifndef MNTB_TABLE_CONTAINER_CONTAINER_H
#define MNTB_TABLE_CONTAINER_CONTAINER_H

#include "table/container/file.h"
#include "table/container/header.h"

typedef struct mntb_index_entry {
    uint64_t offset, checksum;
} mntb_index_entry;

/* Start from zeros and the source, and call mntb_container_free whatever happens. */
typedef struct mntb_container {
    const mntb_source *source;
    uint8_t *header_bytes; /* until the index has been read */
    size_t header_size;
    mntb_header header;
    mntb_index_entry *index; /* and one more, for the end of the file */
} mntb_container;

/* In this order, because only the codec can tell the number of blocks from the header. */
mntb_status mntb_container_read_header(mntb_container *container, mntb_error *error);
mntb_status mntb_container_read_index(mntb_container *container, uint32_t blocks,
                                      mntb_error *error);

/* The caller frees the bytes, also after a failure. */
mntb_status mntb_container_read_block(const mntb_container *container, uint32_t number,
                                      uint8_t **bytes, size_t *size, mntb_error *error);

mntb_status mntb_damaged_block(const mntb_container *container, uint32_t number, const char *fault,
                               mntb_error *error);

void mntb_container_free(mntb_container *container);

#endif
