/* Codec 1. Its layout is an mntb_layout, and its decoded block an mntb_block, whose cuts rise
 * and lie on the board whatever the bytes were. */
#ifndef MNTB_CODEC_KRK_DECODE_H
#define MNTB_CODEC_KRK_DECODE_H

#include "table/codec/codec.h"
#include "table/codec/krk/block.h"
#include "table/codec/krk/layout.h"

extern const mntb_codec mntb_krk_codec;

#endif
