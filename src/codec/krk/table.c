#include "codec/krk/table.h"

#include "base/error.h"
#include "codec/krk/codec.h"
#include "codec/krk/header.h"

typedef struct index_entry {
    uint64_t offset, checksum;
} index_entry;

struct mntb_table {
    mntb_source source;
    mntb_header header;
    index_entry *index; /* and one more, for the end of the file */
};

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

static mntb_status read_header(mntb_table *table, size_t *size, mntb_error *error)
{
    const mntb_source *source = &table->source;
    if (!source->size)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s: the file is empty", source->name);
    uint8_t *preamble, *bytes = NULL;
    mntb_status status = read_part(source, "header", 0, MNTB_PREAMBLE_BYTES, &preamble, error);
    if (status == MNTB_OK)
        status = mntb_header_size(source->name, preamble, size, error);
    if (status == MNTB_OK)
        status = read_part(source, "header", 0, *size, &bytes, error);
    if (status == MNTB_OK)
        status = mntb_header_read(source->name, bytes, *size, &table->header, error);
    free(preamble);
    free(bytes);
    return status;
}

static mntb_status parse_index(mntb_table *table, mntb_cursor in, uint64_t offset,
                               mntb_error *error)
{
    const mntb_source *source = &table->source;
    if (mntb_checksum(in.next, mntb_bytes_left(&in)) != table->header.index_checksum)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "%s: the index is damaged: its checksum is wrong", source->name);
    uint32_t blocks = table->header.layout.blocks;
    if (!(table->index = calloc((size_t)blocks + 1, sizeof *table->index)))
        return mntb_no_memory(error, "a table's index");
    for (uint32_t block = 0; block < blocks; block++) {
        table->index[block].offset = offset;
        offset += mntb_take_number(&in, 4);
        table->index[block].checksum = mntb_take_number(&in, MNTB_CHECKSUM_BYTES);
    }
    table->index[blocks].offset = offset;
    if (offset != source->size)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "%s: the file %s: it ends at byte %llu, and its last block at byte %llu",
                         source->name,
                         offset > source->size ? "is cut short" : "has bytes appended",
                         (unsigned long long)source->size, (unsigned long long)offset);
    return MNTB_OK;
}

static mntb_status read_index(mntb_table *table, uint64_t offset, mntb_error *error)
{
    uint64_t size = (uint64_t)table->header.layout.blocks * MNTB_INDEX_ENTRY_BYTES;
    uint8_t *bytes;
    mntb_status status = read_part(&table->source, "index", offset, size, &bytes, error);
    if (status == MNTB_OK)
        status = parse_index(table, mntb_cursor_over(bytes, (size_t)size), offset + size, error);
    free(bytes);
    return status;
}

mntb_status mntb_table_open(const mntb_source *source, mntb_table **table, mntb_error *error)
{
    if (!(*table = calloc(1, sizeof **table)))
        return mntb_no_memory(error, "a table");
    (*table)->source = *source;
    size_t header_size = 0;
    mntb_status status = read_header(*table, &header_size, error);
    if (status == MNTB_OK)
        status = read_index(*table, header_size, error);
    if (status != MNTB_OK) {
        mntb_table_close(*table);
        *table = NULL;
    }
    return status;
}

void mntb_table_close(mntb_table *table)
{
    if (!table)
        return;
    free(table->header.counts);
    free(table->index);
    free(table);
}

const mntb_layout *mntb_table_layout(const mntb_table *table)
{
    return &table->header.layout;
}

const mntb_statistics *mntb_table_statistics(const mntb_table *table)
{
    return &table->header.statistics;
}

static mntb_status damaged_block(const mntb_table *table, uint32_t number, const char *fault,
                                 mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s: block %lu, at byte %llu, is damaged: %s",
                     table->source.name, (unsigned long)number,
                     (unsigned long long)table->index[number].offset, fault);
}

/* Decodes the block too, unless `block` is NULL. */
static mntb_status load_block(const mntb_table *table, uint32_t number, mntb_block **block,
                              mntb_error *error)
{
    const index_entry *entry = &table->index[number];
    size_t size = (size_t)(entry[1].offset - entry->offset);
    uint8_t *bytes;
    mntb_status status = read_part(&table->source, "blocks", entry->offset, size, &bytes, error);
    if (status == MNTB_OK && mntb_checksum(bytes, size) != entry->checksum)
        status = damaged_block(table, number, "its checksum is wrong", error);
    if (status == MNTB_OK && block) {
        status = mntb_decode_block(&table->header.layout, number, bytes, size, block);
        if (status == MNTB_CORRUPT_FILE)
            damaged_block(table, number, "it cannot be decoded", error);
        else if (status != MNTB_OK)
            mntb_no_memory(error, "a table's block");
    }
    free(bytes);
    return status;
}

mntb_status mntb_table_read_block(const mntb_table *table, uint32_t number, mntb_block **block,
                                  mntb_error *error)
{
    *block = NULL;
    if (number >= table->header.layout.blocks)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "%s has no block %lu", table->source.name,
                         (unsigned long)number);
    return load_block(table, number, block, error);
}

mntb_status mntb_table_check(const mntb_table *table, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (uint32_t number = 0; status == MNTB_OK && number < table->header.layout.blocks; number++)
        status = load_block(table, number, NULL, error);
    return status;
}
