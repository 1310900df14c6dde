/* Coding a whole block of KRvK. One loop serves the encoder and the decoder, so they visit the
 * same slices in the same order, with the same model. */
#ifndef MNTB_TABLE_CODEC_KRK_SLICES_H
#define MNTB_TABLE_CODEC_KRK_SLICES_H

#include "table/codec/krk/model.h"

/* How the encoder gives a slice. Returns its matrix's number, counted from 1, or else 0. */
typedef uint16_t mntb_slice_giver(void *context, uint32_t slice, given_slice *given);

/* Encodes a block, or decodes it if `give` is NULL. False if memory ran out, or the model is now
 * malformed. */
bool mntb_code_slices(mntb_model *model, mntb_slice_giver *give, void *context);

#endif
