/* Every read is tested against the file's size before anything is allocated for it, and no bytes
 * are passed on until their checksum holds. */
#include "table/container/container.h"

#include "base/error.h"
#include "table/container/checksum.h"

/* The caller frees the bytes, also after a failure. */
static mntb_status read_part(const mntb_source *source, const char *part, uint64_t offset,
                             uint64_t size, uint8_t **bytes, mntb_error *error)
{
    *bytes = NULL;
    if (size > source->size || offset > source->size - size)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "%s: the file is cut short: it ends at byte %llu, in the %s", source->name,
                         (unsigned long long)source->size, part);
    if (size >= SIZE_MAX || !(*bytes = malloc((size_t)size + 1)))
        return mntb_no_memory(error, "reading a table");
    return size ? source->read(source->context, offset, *bytes, (size_t)size, error) : MNTB_OK;
}

mntb_status mntb_container_read_header(mntb_container *container, mntb_error *error)
{
    const mntb_source *source = container->source;
    if (!source->size)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s: the file is empty", source->name);
    uint8_t *preamble;
    size_t *size = &container->header_size;
    mntb_status status = read_part(source, "header", 0, MNTB_PREAMBLE_BYTES, &preamble, error);
    if (!status)
        status = mntb_read_header_size(source->name, preamble, size, error);
    free(preamble);
    if (status || (status = read_part(source, "header", 0, *size, &container->header_bytes, error)))
        return status;
    return mntb_read_header(source->name, container->header_bytes, *size, &container->header,
                            error);
}

static mntb_status parse_index(mntb_container *container, uint32_t blocks, mntb_cursor in,
                               mntb_error *error)
{
    const mntb_source *source = container->source;
    if (mntb_checksum(in.next, mntb_bytes_left(&in)) != container->header.index_checksum)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "%s: the index is damaged: its checksum is wrong", source->name);
    if (!(container->index = calloc((size_t)blocks + 1, sizeof *container->index)))
        return mntb_no_memory(error, "a table's index");
    uint64_t offset = (uint64_t)container->header_size + mntb_bytes_left(&in);
    for (uint32_t block = 0; block < blocks; block++) {
        container->index[block].offset = offset;
        offset += mntb_take_number(&in, MNTB_BLOCK_SIZE_BYTES);
        container->index[block].checksum = mntb_take_number(&in, MNTB_CHECKSUM_BYTES);
    }
    container->index[blocks].offset = offset;
    if (offset != source->size)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "%s: the file %s: it ends at byte %llu, and its last block at byte %llu",
                         source->name,
                         offset > source->size ? "is cut short" : "has bytes appended",
                         (unsigned long long)source->size, (unsigned long long)offset);
    return MNTB_OK;
}

mntb_status mntb_container_read_index(mntb_container *container, uint32_t blocks, mntb_error *error)
{
    free(container->header_bytes);
    container->header_bytes = NULL;
    uint64_t size = (uint64_t)blocks * MNTB_INDEX_ENTRY_BYTES;
    uint8_t *bytes;
    mntb_status status =
        read_part(container->source, "index", container->header_size, size, &bytes, error);
    if (!status)
        status = parse_index(container, blocks, mntb_cursor_over(bytes, (size_t)size), error);
    free(bytes);
    return status;
}

mntb_status mntb_damaged_block(const mntb_container *container, uint32_t number, const char *fault,
                               mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s: block %lu, at byte %llu, is damaged: %s",
                     container->source->name, (unsigned long)number,
                     (unsigned long long)container->index[number].offset, fault);
}

mntb_status mntb_container_read_block(const mntb_container *container, uint32_t number,
                                      uint8_t **bytes, size_t *size, mntb_error *error)
{
    const mntb_index_entry *entry = &container->index[number];
    *size = (size_t)(entry[1].offset - entry->offset);
    mntb_status status = read_part(container->source, "blocks", entry->offset, *size, bytes, error);
    if (!status && mntb_checksum(*bytes, *size) != entry->checksum)
        return mntb_damaged_block(container, number, "its checksum is wrong", error);
    return status;
}

void mntb_container_free(mntb_container *container)
{
    free(container->header_bytes);
    free(container->index);
}
