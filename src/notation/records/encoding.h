/* Bytes as UTF-8: uchardet names their encoding, and iconv converts them.
 *
 * UTF-16 and UTF-32 are converted as a stream, since their line endings are not bytes. Any other
 * file is converted line by line: a pipe cannot be read ahead, and collections of games are often
 * joined from files in several encodings. */
#ifndef MNTB_RECORDS_ENCODING_H
#define MNTB_RECORDS_ENCODING_H

#include "notation/text.h"

#include <iconv.h>

enum {
    MNTB_SIGNATURE = 4 /* bytes in the longest byte-order mark */
};

/* Start from all zeros. */
typedef struct mntb_decoder {
    struct uchardet *detector;
    size_t unit;       /* 1, 2 or 4 bytes; 0 until the decoder is started */
    iconv_t converter; /* if the unit is more than 1 */
    mntb_buffer scratch;
} mntb_decoder;

/* `first` holds the start of the input. Archives and documents are refused by name. */
mntb_status mntb_start_decoder(mntb_decoder *decoder, const mntb_buffer *first, mntb_error *error);

/* Moves the whole units from `raw` to the end of `text`, where lines then end as in ASCII. */
void mntb_decode_stream(mntb_decoder *decoder, mntb_buffer *raw, mntb_buffer *text);

/* One of those lines as UTF-8, valid until the next call. The caller checks `scratch.failed`. */
mntb_span mntb_decode_line(mntb_decoder *decoder, mntb_span line);

void mntb_free_decoder(mntb_decoder *decoder);

#endif
