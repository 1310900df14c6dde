/* Encoding one block of KRvK from the slices that have been collected for it. The bytes depend
 * on the slices alone, and not on the order in which they came. */
#ifndef MNTB_TABLE_CODEC_KRK_ENCODE_H
#define MNTB_TABLE_CODEC_KRK_ENCODE_H

#include "table/codec/krk/layout.h"
#include "table/codec/krk/pending.h"

/* A slice that has not come is all draws. False if memory ran out. */
bool mntb_encode_block(const mntb_layout *layout, uint32_t number, const mntb_pending *pending,
                       mntb_buffer *out);

#endif
