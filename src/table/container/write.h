/* A table file is its header, an index entry for each block, and the blocks. The header holds the
 * index's checksum, so it is made last. Failure is left in the buffers. */
#ifndef MNTB_TABLE_CONTAINER_WRITE_H
#define MNTB_TABLE_CONTAINER_WRITE_H

#include "table/container/header.h"

void mntb_put_index_entry(mntb_buffer *index, const void *block, size_t size);

/* Appends the header of a stored ending's table. */
void mntb_put_header(mntb_buffer *out, const mntb_ending *ending, mntb_codec_fields fields,
                     const mntb_buffer *index);

#endif
