/* The end of every certificate: its tables as one zstd frame, and the checksum. */
#ifndef MNTB_PROVE_SEAL_H
#define MNTB_PROVE_SEAL_H

#include "base/buffer.h"

#include <mntb/mntb.h>

enum {
    PROVE_NO_ENTRY = INT8_MAX
};

/* `file` holds the header's lines. Frees `cells`. Either buffer may have failed already. */
mntb_status prove_seal(mntb_buffer *file, mntb_buffer *cells, mntb_error *error);

#endif
