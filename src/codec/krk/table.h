/* Reading a table file (docs/format.md). A table and its blocks never change once made, so any
 * number of threads may use them. */
#ifndef MNTB_CODEC_KRK_TABLE_H
#define MNTB_CODEC_KRK_TABLE_H

#include "codec/krk/block.h"
#include "codec/krk/layout.h"

/* Where a table's bytes come from. `read` fills all of `bytes` or fails, is never asked for bytes
 * past `size`, and may be called from several threads at once. */
typedef struct mntb_source {
    const char *name; /* for messages */
    uint64_t size;
    void *context;
    mntb_status (*read)(void *context, uint64_t offset, void *bytes, size_t size,
                        mntb_error *error);
} mntb_source;

typedef struct mntb_table mntb_table;

/* Reads and checks the header. The source's name and context must outlive the table. */
mntb_status mntb_table_open(const mntb_source *source, mntb_table **table, mntb_error *error);
void mntb_table_close(mntb_table *table);

const mntb_layout *mntb_table_layout(const mntb_table *table);
const mntb_statistics *mntb_table_statistics(const mntb_table *table);

/* The block is one allocation, which the caller frees. */
mntb_status mntb_table_read_block(const mntb_table *table, uint32_t number, mntb_block **block,
                                  mntb_error *error);

/* Tests the checksum of every byte. */
mntb_status mntb_table_check(const mntb_table *table, mntb_error *error);

#endif
