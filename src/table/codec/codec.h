/* A codec turns a header's fields and a block's bytes into values. The container has tested their
 * checksums, but they may still be any bytes. */
#ifndef MNTB_TABLE_CODEC_CODEC_H
#define MNTB_TABLE_CODEC_CODEC_H

#include "table/container/header.h"

enum {
    MNTB_KRK_CODEC = 1,
    MNTB_OLD_DTM_CODEC = 2, /* release 1.1.0's: codec 4 with fewer predictors */
    MNTB_DTZ_CODEC = 3,
    MNTB_DTM_CODEC = 4
};

/* What a header says of its table. The pointers in it last until the layout is closed. */
typedef struct mntb_contents {
    mntb_ending ending; /* a stored one */
    mntb_statistics statistics;
    /* Release 1.1.0 wrote it under a promotion limit, which that release could apply to the wrong
     * pieces. Its values may be wrong. */
    bool unproven;
    uint32_t blocks;
    void *layout; /* the codec's own account of where each position lies */
} mntb_contents;

/* One allocation, which the caller frees. */
typedef struct mntb_decoded {
    void *block;
    size_t size;
} mntb_decoded;

/* The operations fail with MNTB_CORRUPT_FILE or MNTB_OUT_OF_MEMORY, and the caller words the
 * message. Any number of threads may decode at once. */
typedef struct mntb_codec {
    /* `contents` starts as zeros. Its layout is closed after a failure too, unless it is NULL. The
     * header's bytes do not outlast the call. */
    mntb_status (*open)(const mntb_header *header, mntb_contents *contents);
    mntb_status (*decode)(const void *layout, uint32_t number, const uint8_t *bytes, size_t size,
                          mntb_decoded *decoded);
    void (*close)(void *layout);
} mntb_codec;

#endif
