/* Reading codec 1, which holds KRvK. Its layout is an mntb_layout, and a decoded block is an
 * mntb_block. Whatever the file's bytes were, that block's cuts rise and lie on the board, so a
 * probe never reads outside it. */
#ifndef MNTB_TABLE_CODEC_KRK_DECODE_H
#define MNTB_TABLE_CODEC_KRK_DECODE_H

#include "table/codec/codec.h"
#include "table/codec/krk/block.h"
#include "table/codec/krk/layout.h"

extern const mntb_codec mntb_krk_codec;

#endif
