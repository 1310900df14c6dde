#include "codec/krk/header.h"

#include "base/error.h"
#include "codec/krk/counts.h"

#include <string.h>
#include <xxhash.h>

enum {
    FORMAT_VERSION = 1,
    CODEC_SLICES = 1,
    MATERIAL_BYTES = 8,
    MAX_HEADER_BYTES = 1 << 22
};
enum {
    MIN_HEADER_BYTES = MNTB_PREAMBLE_BYTES + 2 + MNTB_CHECKSUM_BYTES
};

static const char MAGIC[4] = {'M', 'N', 'T', 'B'};
static const char MATERIAL[MATERIAL_BYTES] = "KRvK";

uint64_t mntb_checksum(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

void mntb_header_write(mntb_buffer *out, const mntb_layout *layout,
                       const mntb_statistics *statistics, const mntb_buffer *index)
{
    mntb_buffer body = {0};
    mntb_put_number(&body, FORMAT_VERSION, 2);
    mntb_put_number(&body, CODEC_SLICES, 2);
    mntb_buffer_append(&body, MATERIAL, sizeof MATERIAL);
    mntb_put_number(&body, (uint64_t)layout->board.files, 2);
    mntb_put_number(&body, (uint64_t)layout->board.ranks, 2);
    mntb_put_number(&body, (uint64_t)layout->part.files, 2);
    mntb_put_number(&body, (uint64_t)layout->part.ranks, 2);
    mntb_put_number(&body, mntb_checksum(index->bytes, index->size), MNTB_CHECKSUM_BYTES);
    mntb_put_statistics(&body, statistics);

    size_t start = out->size;
    mntb_buffer_append(out, MAGIC, sizeof MAGIC);
    mntb_put_number(out, MNTB_PREAMBLE_BYTES + body.size + MNTB_CHECKSUM_BYTES, 4);
    mntb_buffer_append(out, body.bytes, body.size);
    out->failed |= body.failed || index->failed;
    if (!out->failed)
        mntb_put_number(out, mntb_checksum(out->bytes + start, out->size - start),
                        MNTB_CHECKSUM_BYTES);
    mntb_buffer_free(&body);
}

static mntb_status damaged(const char *name, const char *fault, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s: the header is damaged: %s", name, fault);
}

mntb_status mntb_header_size(const char *name, const uint8_t preamble[MNTB_PREAMBLE_BYTES],
                             size_t *size, mntb_error *error)
{
    if (memcmp(preamble, MAGIC, sizeof MAGIC) != 0)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "%s: not a table: the header does not start with \"MNTB\"", name);
    mntb_cursor in = mntb_cursor_over(preamble + sizeof MAGIC, 4);
    *size = (size_t)mntb_take_number(&in, 4);
    if (*size < MIN_HEADER_BYTES || *size > MAX_HEADER_BYTES)
        return damaged(name, "its size is impossible", error);
    return MNTB_OK;
}

static mntb_status take_kind(const char *name, mntb_cursor *in, mntb_error *error)
{
    int version = (int)mntb_take_number(in, 2), codec = (int)mntb_take_number(in, 2);
    if (version > FORMAT_VERSION || (version == FORMAT_VERSION && codec > CODEC_SLICES))
        return MNTB_FAIL(error, MNTB_NEWER_FORMAT,
                         "%s: format %d, codec %d, needs a newer release of mntb", name, version,
                         codec);
    if (!version || !codec)
        return damaged(name, "it names no format", error);
    for (int i = 0; i < MATERIAL_BYTES; i++)
        if (mntb_take_byte(in) != (uint8_t)MATERIAL[i])
            return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                             "%s: the table is for other material than KRvK", name);
    return MNTB_OK;
}

mntb_status mntb_header_read(const char *name, const uint8_t *bytes, size_t size,
                             mntb_header *header, mntb_error *error)
{
    /* The checksum comes first, so that a damaged version number is not taken for a newer one. */
    *header = (mntb_header){0};
    size_t checked = size - MNTB_CHECKSUM_BYTES;
    mntb_cursor in = mntb_cursor_over(bytes + checked, MNTB_CHECKSUM_BYTES);
    if (mntb_take_number(&in, MNTB_CHECKSUM_BYTES) != mntb_checksum(bytes, checked))
        return damaged(name, "its checksum is wrong", error);

    in = mntb_cursor_over(bytes + MNTB_PREAMBLE_BYTES, checked - MNTB_PREAMBLE_BYTES);
    mntb_status status = take_kind(name, &in, error);
    if (status != MNTB_OK)
        return status;
    mntb_board board, part;
    board.files = (int32_t)mntb_take_number(&in, 2);
    board.ranks = (int32_t)mntb_take_number(&in, 2);
    part.files = (int32_t)mntb_take_number(&in, 2);
    part.ranks = (int32_t)mntb_take_number(&in, 2);
    if (mntb_check_board(board.files, board.ranks, NULL) != MNTB_OK || board.files > board.ranks ||
        !mntb_layout_from(board, part, &header->layout))
        return damaged(name, "its board or its blocks are impossible", error);
    header->index_checksum = mntb_take_number(&in, MNTB_CHECKSUM_BYTES);
    status = mntb_take_statistics(&in, board, &header->statistics, &header->counts);
    if (status == MNTB_CORRUPT_FILE)
        return damaged(name, "its statistics are malformed", error);
    return status == MNTB_OK ? MNTB_OK : mntb_no_memory(error, "a table's statistics");
}
