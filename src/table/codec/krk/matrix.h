/* The two ways to code the rest of a slice, once its matrix has been named. Both return false if
 * memory ran out or the block is malformed. */
#ifndef MNTB_TABLE_CODEC_KRK_MATRIX_H
#define MNTB_TABLE_CODEC_KRK_MATRIX_H

#include "table/codec/krk/model.h"

/* `ways_with_it` has a bit for each neighbour that has the same matrix. */
bool mntb_code_known_matrix(mntb_model *model, unsigned ways_with_it);
bool mntb_code_new_matrix(mntb_model *model);

#endif
