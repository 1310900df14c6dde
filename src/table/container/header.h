/* The header of a table file (docs/format.md). It says which ending the file holds and which codec
 * wrote it, and carries two runs of bytes whose meaning is the codec's. */
#ifndef MNTB_TABLE_CONTAINER_HEADER_H
#define MNTB_TABLE_CONTAINER_HEADER_H

#include "chess/ending.h"

enum {
    MNTB_FORMAT_VERSION = 1,
    MNTB_PREAMBLE_BYTES = 8, /* the magic number and the header's size */
    MNTB_MATERIAL_BYTES = 8,
    MNTB_PARAMETER_BYTES = 4,
    MNTB_MAX_HEADER_BYTES = 1 << 22,
    MNTB_CHECKSUM_BYTES = 8,
    MNTB_BLOCK_SIZE_BYTES = 4,
    MNTB_INDEX_ENTRY_BYTES = MNTB_BLOCK_SIZE_BYTES + MNTB_CHECKSUM_BYTES
};

#define MNTB_MAGIC "MNTB"

/* What a codec keeps in a header. */
typedef struct mntb_codec_fields {
    int codec;
    uint32_t parameters; /* bytes 24 to 27, little-endian */
    mntb_cursor rest;    /* from byte 36 to the header's checksum */
} mntb_codec_fields;

/* The board has passed mntb_check_board. The codec checks the material. */
typedef struct mntb_header {
    char material[MNTB_MATERIAL_BYTES + 1];
    mntb_board board;
    uint64_t index_checksum;
    mntb_codec_fields fields; /* its `rest` lies in the bytes that were read */
} mntb_header;

/* `name` is the file's, for messages. */
mntb_status mntb_read_header_size(const char *name, const uint8_t preamble[MNTB_PREAMBLE_BYTES],
                                  size_t *size, mntb_error *error);
mntb_status mntb_read_header(const char *name, const uint8_t *bytes, size_t size,
                             mntb_header *header, mntb_error *error);

mntb_status mntb_damaged_header(const char *name, const char *fault, mntb_error *error);

#endif
