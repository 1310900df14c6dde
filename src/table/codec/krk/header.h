/* Writing the header of a KRvK table: the reverse of decode.c and counts.c. */
#ifndef MNTB_TABLE_CODEC_KRK_HEADER_H
#define MNTB_TABLE_CODEC_KRK_HEADER_H

#include "table/codec/krk/layout.h"
#include "table/container/write.h"

/* Appends the header of a table with this index. */
void mntb_header_write(mntb_buffer *out, const mntb_layout *layout,
                       const mntb_statistics *statistics, const mntb_buffer *index);

#endif
