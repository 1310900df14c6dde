/* Bytes as UTF-8, whichever of Unicode's encodings they come in. */
#ifndef MNTB_RECORDS_ENCODING_H
#define MNTB_RECORDS_ENCODING_H

#include "base/buffer.h"

#include <iconv.h>
#include <mntb/mntb.h>

enum {
    MNTB_SIGNATURE = 4 /* bytes that tell the encoding */
};

typedef struct mntb_decoder {
    size_t unit;       /* 1, 2 or 4 bytes; 0 until the decoder is started */
    iconv_t converter; /* if the unit is more than 1 */
} mntb_decoder;

/* `first` holds the start of the input. Archives and documents are refused by name. */
mntb_status mntb_start_decoder(mntb_decoder *decoder, const mntb_buffer *first, mntb_error *error);

/* Takes the whole characters from `raw`, and appends them to `text`. */
void mntb_decode(mntb_decoder *decoder, mntb_buffer *raw, mntb_buffer *text);

void mntb_free_decoder(mntb_decoder *decoder);

#endif
