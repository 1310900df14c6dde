#ifndef MNTB_CODEC_KRK_PACK_H
#define MNTB_CODEC_KRK_PACK_H

#include "table/codec/codec.h"
#include "table/codec/krk/model.h"

/* Makes an mntb_block of the slices that a model has decoded. False if memory ran out. */
bool mntb_pack_block(const mntb_model *model, mntb_decoded *decoded);

#endif
