#include "table/migrate.h"

#include "base/error.h"
#include "table/codec/general/encoder.h"

/* The index and the blocks are copied as they lie, and the blocks keep their checksums. */
mntb_status mntb_migrate_table(const mntb_table *unproven, mntb_buffer *bytes, mntb_error *error)
{
    const mntb_container *container = &unproven->container;
    const mntb_source *source = container->source;
    const mntb_contents *contents = &unproven->contents;
    mntb_buffer index = {0};
    for (const mntb_index_entry *entry = container->index;
         entry < container->index + contents->blocks; entry++) {
        mntb_put_number(&index, entry[1].offset - entry->offset, MNTB_BLOCK_SIZE_BYTES);
        mntb_put_number(&index, entry->checksum, MNTB_CHECKSUM_BYTES);
    }
    mntb_put_general_front(bytes, contents->layout, &contents->statistics, &index);
    mntb_buffer_free(&index);
    uint64_t first = container->index->offset, size = source->size - first;
    void *blocks =
        bytes->failed || size >= SIZE_MAX ? NULL : mntb_buffer_reserve(bytes, (size_t)size);
    if (!blocks)
        return mntb_no_memory(error, "a table");
    bytes->size += (size_t)size;
    return size ? source->read(source->context, first, blocks, (size_t)size, error) : MNTB_OK;
}
