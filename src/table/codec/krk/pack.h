/* Packing the slices of a block that has just been decoded into the compact form that the cache
 * keeps (block.h). The result holds no pointer into the model. */
#ifndef MNTB_TABLE_CODEC_KRK_PACK_H
#define MNTB_TABLE_CODEC_KRK_PACK_H

#include "table/codec/codec.h"
#include "table/codec/krk/model.h"

/* Makes an mntb_block of the slices that a model has decoded. False if memory ran out. */
bool mntb_pack_block(const mntb_model *model, mntb_decoded *decoded);

#endif
