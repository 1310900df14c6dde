/* Blocks to bytes and back. A block of no bytes is all draws. */
#ifndef MNTB_CODEC_KRK_CODEC_H
#define MNTB_CODEC_KRK_CODEC_H

#include "codec/krk/block.h"
#include "codec/krk/layout.h"
#include "codec/krk/piece.h"

/* A slice that is in none of the pieces is all draws. False if memory ran out. */
bool mntb_encode_block(const mntb_layout *layout, uint32_t number, const mntb_piece_draft *pieces,
                       mntb_buffer *out);

/* Whatever the bytes, a decoded block's starts rise from 0 and lie on the board. */
mntb_status mntb_decode_block(const mntb_layout *layout, uint32_t number, const uint8_t *bytes,
                              size_t size, mntb_block **block);

#endif
