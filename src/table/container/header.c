/* No field of a header is used before its checksum holds, but for its size, which is bounded. */
#include "table/container/header.h"

#include "base/error.h"
#include "table/container/checksum.h"

#include <string.h>

enum {
    MIN_HEADER_BYTES = MNTB_PREAMBLE_BYTES + 2 + MNTB_CHECKSUM_BYTES
};

mntb_status mntb_damaged_header(const char *name, const char *fault, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s: the header is damaged: %s", name, fault);
}

mntb_status mntb_read_header_size(const char *name, const uint8_t preamble[MNTB_PREAMBLE_BYTES],
                                  size_t *size, mntb_error *error)
{
    if (memcmp(preamble, MNTB_MAGIC, 4) != 0)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "%s: not a table: the header does not start with \"MNTB\"", name);
    mntb_cursor in = mntb_cursor_over(preamble + 4, 4);
    *size = (size_t)mntb_take_number(&in, 4);
    if (*size < MIN_HEADER_BYTES || *size > MNTB_MAX_HEADER_BYTES)
        return mntb_damaged_header(name, "its size is impossible", error);
    return MNTB_OK;
}

static bool take_fields(mntb_cursor *in, mntb_header *header)
{
    header->fields.codec = (int)mntb_take_number(in, 2);
    for (int i = 0; i < MNTB_MATERIAL_BYTES; i++)
        header->material[i] = (char)mntb_take_byte(in);
    header->board.files = (int32_t)mntb_take_number(in, 2);
    header->board.ranks = (int32_t)mntb_take_number(in, 2);
    header->fields.parameters = (uint32_t)mntb_take_number(in, MNTB_PARAMETER_BYTES);
    header->index_checksum = mntb_take_number(in, MNTB_CHECKSUM_BYTES);
    header->fields.rest = *in;
    return !in->failed && !mntb_check_board(header->board.files, header->board.ranks, NULL);
}

mntb_status mntb_read_header(const char *name, const uint8_t *bytes, size_t size,
                             mntb_header *header, mntb_error *error)
{
    /* The checksum comes first, so that a damaged version number is not taken for a newer one. */
    *header = (mntb_header){0};
    size_t checked = size - MNTB_CHECKSUM_BYTES;
    mntb_cursor in = mntb_cursor_over(bytes + checked, MNTB_CHECKSUM_BYTES);
    if (mntb_take_number(&in, MNTB_CHECKSUM_BYTES) != mntb_checksum(bytes, checked))
        return mntb_damaged_header(name, "its checksum is wrong", error);

    in = mntb_cursor_over(bytes + MNTB_PREAMBLE_BYTES, checked - MNTB_PREAMBLE_BYTES);
    int version = (int)mntb_take_number(&in, 2);
    if (version > MNTB_FORMAT_VERSION)
        return MNTB_FAIL(error, MNTB_NEWER_FORMAT, "%s: format %d needs a newer release of mntb",
                         name, version);
    if (!take_fields(&in, header))
        return mntb_damaged_header(name, "its board is impossible", error);
    if (!version || !header->fields.codec)
        return mntb_damaged_header(name, "it names no format", error);
    return MNTB_OK;
}
