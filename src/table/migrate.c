#include "table/migrate.h"

#include "base/error.h"
#include "table/codec/general/encoder.h"

mntb_status mntb_migrate_table(const mntb_table *unproven, mntb_buffer *bytes, mntb_error *error)
{
    const mntb_contents *contents = &unproven->contents;
    mntb_buffer *blocks = calloc(contents->blocks, sizeof *blocks);
    if (!blocks)
        return mntb_no_memory(error, "a table");
    mntb_status status = MNTB_OK;
    for (uint32_t i = 0; !status && i < contents->blocks; i++)
        status = mntb_container_read_block(&unproven->container, i, &blocks[i].bytes,
                                           &blocks[i].size, error);
    if (!status)
        mntb_put_general_front(bytes, contents->layout, &contents->statistics, blocks);
    for (uint32_t i = 0; i < contents->blocks; i++) {
        if (!status)
            mntb_buffer_append(bytes, blocks[i].bytes, blocks[i].size);
        free(blocks[i].bytes);
    }
    free(blocks);
    return !status && bytes->failed ? mntb_no_memory(error, "a table") : status;
}
