/* Joins the container to the codec that its header names. A table is returned only once its
 * header and index have passed their checks, and a block only once its checksum has. */
#include "table/codec/table.h"

#include "base/error.h"
#include "table/codec/general/block.h"
#include "table/codec/krk/decode.h"

static const mntb_codec *const codecs[] = {[MNTB_KRK_CODEC] = &mntb_krk_codec,
                                           [MNTB_OLD_DTM_CODEC] = &mntb_general_codec,
                                           [MNTB_DTZ_CODEC] = &mntb_general_codec,
                                           [MNTB_DTM_CODEC] = &mntb_general_codec};

static mntb_status read_contents(mntb_table *table, mntb_error *error)
{
    const mntb_header *header = &table->container.header;
    const char *name = table->container.source->name;
    if ((size_t)header->fields.codec >= sizeof codecs / sizeof(const mntb_codec *))
        return MNTB_FAIL(error, MNTB_NEWER_FORMAT, "%s: codec %d needs a newer release of mntb",
                         name, header->fields.codec);
    table->codec = codecs[header->fields.codec];
    mntb_status status = table->codec->open(header, &table->contents);
    if (status == MNTB_OUT_OF_MEMORY)
        return mntb_no_memory(error, "a table's header");
    if (status)
        return mntb_damaged_header(name, "its ending, blocks or statistics are impossible", error);
    return MNTB_OK;
}

mntb_status mntb_table_open_unproven(const mntb_source *source, mntb_table **result,
                                     mntb_error *error)
{
    mntb_table *table = *result = calloc(1, sizeof *table);
    if (!table)
        return mntb_no_memory(error, "a table");
    table->container.source = source;
    mntb_status status = mntb_container_read_header(&table->container, error);
    if (status || (status = read_contents(table, error)) ||
        (status = mntb_container_read_index(&table->container, table->contents.blocks, error))) {
        mntb_table_close(table);
        *result = NULL;
    }
    return status;
}

mntb_status mntb_refuse_unproven(const char *name, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_MISSING_TABLE,
                     "%s is not used, since release 1.1.0 could apply its promotion limit wrongly; "
                     "'mntb verify' checks it and brings it up to date, and 'mntb generate' makes "
                     "it again",
                     name);
}

mntb_status mntb_table_open(const mntb_source *source, mntb_table **table, mntb_error *error)
{
    mntb_status status = mntb_table_open_unproven(source, table, error);
    if (status || !(*table)->contents.unproven)
        return status;
    mntb_table_close(*table);
    *table = NULL;
    return mntb_refuse_unproven(source->name, error);
}

void mntb_table_close(mntb_table *table)
{
    if (!table)
        return;
    if (table->contents.layout)
        table->codec->close(table->contents.layout);
    mntb_container_free(&table->container);
    free(table);
}

mntb_status mntb_table_read_block(const mntb_table *table, uint32_t number, mntb_decoded *decoded,
                                  mntb_error *error)
{
    uint8_t *bytes;
    size_t size;
    mntb_status status = mntb_container_read_block(&table->container, number, &bytes, &size, error);
    if (!status) {
        status = table->codec->decode(table->contents.layout, number, bytes, size, decoded);
        if (status == MNTB_OUT_OF_MEMORY)
            mntb_no_memory(error, "a table's block");
        else if (status)
            mntb_damaged_block(&table->container, number, "it cannot be decoded", error);
    }
    free(bytes);
    return status;
}

mntb_status mntb_table_check(const mntb_table *table, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (uint32_t number = 0; !status && number < table->contents.blocks; number++) {
        uint8_t *bytes;
        size_t size;
        status = mntb_container_read_block(&table->container, number, &bytes, &size, error);
        free(bytes);
    }
    return status;
}
