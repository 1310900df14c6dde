#include "table/container/write.h"

#include "table/container/checksum.h"

#include <string.h>

enum {
    FIXED_BYTES = 36
};

void mntb_put_index_entry(mntb_buffer *index, const void *block, size_t size)
{
    mntb_put_number(index, size, MNTB_BLOCK_SIZE_BYTES);
    mntb_put_number(index, mntb_checksum(block, size), MNTB_CHECKSUM_BYTES);
}

void mntb_put_header(mntb_buffer *out, const mntb_ending *ending, mntb_codec_fields fields,
                     const mntb_buffer *index)
{
    mntb_material_letters letters = mntb_table_material(ending);
    char material[MNTB_MATERIAL_BYTES] = {0};
    memcpy(material, letters.text, strlen(letters.text));
    size_t start = out->size, rest = mntb_bytes_left(&fields.rest);

    mntb_buffer_append(out, MNTB_MAGIC, 4);
    mntb_put_number(out, FIXED_BYTES + rest + MNTB_CHECKSUM_BYTES, 4);
    mntb_put_number(out, MNTB_FORMAT_VERSION, 2);
    mntb_put_number(out, (uint64_t)fields.codec, 2);
    mntb_buffer_append(out, material, sizeof material);
    mntb_put_number(out, (uint64_t)ending->board.files, 2);
    mntb_put_number(out, (uint64_t)ending->board.ranks, 2);
    mntb_put_number(out, fields.parameters, MNTB_PARAMETER_BYTES);
    mntb_put_number(out, mntb_checksum(index->bytes, index->size), MNTB_CHECKSUM_BYTES);
    mntb_buffer_append(out, fields.rest.next, rest);
    out->failed |= index->failed;
    if (!out->failed)
        mntb_put_number(out, mntb_checksum(out->bytes + start, out->size - start),
                        MNTB_CHECKSUM_BYTES);
}
