#ifndef MNTB_CODEC_KRK_ENCODE_H
#define MNTB_CODEC_KRK_ENCODE_H

#include "table/codec/krk/layout.h"
#include "table/codec/krk/pending.h"

/* A slice that has not come is all draws. False if memory ran out. */
bool mntb_encode_block(const mntb_layout *layout, uint32_t number, const mntb_pending *pending,
                       mntb_buffer *out);

#endif
