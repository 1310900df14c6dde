#ifndef MNTB_CODEC_KRK_MATRIX_H
#define MNTB_CODEC_KRK_MATRIX_H

#include "table/codec/krk/model.h"

/* The rest of a slice, whose matrix has been seen or has not. */
bool mntb_code_known_matrix(mntb_model *model, unsigned ways_with_it);
bool mntb_code_new_matrix(mntb_model *model);

#endif
