/* Writing the blocks and the header of a table of any ending but KRvK. Blocks are independent,
 * so threads may encode them in any order, each with its own encoder. */
#ifndef MNTB_TABLE_CODEC_GENERAL_ENCODER_H
#define MNTB_TABLE_CODEC_GENERAL_ENCODER_H

#include "table/codec/general/kernel.h"

/* Working space for one thread. NULL if memory has run out. */
typedef struct mntb_general_encoder mntb_general_encoder;
mntb_general_encoder *mntb_general_encoder_create(const mntb_general_layout *layout,
                                                  const mntb_block_kernel *kernel);
void mntb_general_encoder_destroy(mntb_general_encoder *encoder); /* accepts NULL */

/* Fills an empty buffer with a block of these rows. A value is plies or MNTB_SLICE_DRAW, or
 * MNTB_SLICE_ILLEGAL where any will do. False if memory has run out. */
bool mntb_general_encode(mntb_general_encoder *encoder, const int16_t *values, uint32_t rows,
                         mntb_buffer *block);

/* Appends all that comes before the blocks: the header and the index. */
void mntb_put_general_front(mntb_buffer *out, const mntb_general_layout *layout,
                            const mntb_statistics *statistics, const mntb_buffer *index);

#endif
