/* A table file, read by the codec that it names. It never changes once it is open, so any number
 * of threads may use it. */
#ifndef MNTB_TABLE_CODEC_TABLE_H
#define MNTB_TABLE_CODEC_TABLE_H

#include "table/codec/codec.h"
#include "table/container/container.h"

typedef struct mntb_table {
    mntb_container container;
    const mntb_codec *codec;
    mntb_contents contents;
} mntb_table;

/* Reads and checks the header and the index. The source must outlive the table. An unproven table
 * fails with MNTB_MISSING_TABLE, so that no answer comes from it. */
mntb_status mntb_table_open(const mntb_source *source, mntb_table **table, mntb_error *error);

/* The same, but it opens an unproven table too. */
mntb_status mntb_table_open_unproven(const mntb_source *source, mntb_table **table,
                                     mntb_error *error);
mntb_status mntb_refuse_unproven(const char *name, mntb_error *error);

void mntb_table_close(mntb_table *table);

mntb_status mntb_table_read_block(const mntb_table *table, uint32_t number, mntb_decoded *decoded,
                                  mntb_error *error);

/* Tests the checksum of every byte. */
mntb_status mntb_table_check(const mntb_table *table, mntb_error *error);

#endif
