#include "codec/general/block.h"
#include "codec/general/statistics.h"

#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef struct open_table {
    mntb_general_layout layout;
    mntb_variant *variant;
    uint64_t *counts;
} open_table;

static mntb_status open_header(const mntb_header *header, mntb_contents *contents)
{
    open_table *table = contents->layout = calloc(1, sizeof *table);
    if (!table)
        return MNTB_OUT_OF_MEMORY;
    mntb_cursor in = header->fields.rest;
    mntb_status status =
        mntb_take_rules(&in, header->material, header->board, &contents->ending, &table->variant);
    if (status != MNTB_OK)
        return status;
    if (header->fields.parameters > MNTB_MAX_ROW_SHIFT || mntb_is_krk(&contents->ending))
        return MNTB_CORRUPT_FILE;
    status =
        mntb_general_layout_init(&table->layout, &contents->ending, (int)header->fields.parameters);
    if (status != MNTB_OK)
        return status == MNTB_OVER_LIMIT ? MNTB_CORRUPT_FILE : status;
    contents->blocks = mntb_general_blocks(&table->layout);
    return mntb_take_general_statistics(&in, &contents->ending, &contents->statistics,
                                        &table->counts);
}

static void close_table(void *layout)
{
    open_table *table = layout;
    mntb_general_layout_free(&table->layout);
    free(table->variant);
    free(table->counts);
    free(table);
}

static mntb_status decode(const void *opened, uint32_t number, const uint8_t *bytes, size_t size,
                          mntb_decoded *decoded)
{
    const mntb_general_layout *layout = opened;
    uint32_t count = mntb_rows_in_block(layout, number) * (uint32_t)layout->area;
    bool wide = size && bytes[0];
    size_t length = (size_t)count << wide;
    mntb_general_block *block = malloc(sizeof *block + length);
    if (!block)
        return MNTB_OUT_OF_MEMORY;
    block->count = count;
    block->wide = wide;
    size_t result = length;
    if (size)
        result = ZSTD_decompress(block->codes, length, bytes + 1, size - 1);
    else
        memset(block->codes, 0, length);
    if (result != length) {
        free(block);
        return ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation ? MNTB_OUT_OF_MEMORY
                                                                         : MNTB_CORRUPT_FILE;
    }
    *decoded = (mntb_decoded){block, sizeof *block + length};
    return MNTB_OK;
}

const mntb_codec mntb_general_codec = {open_header, decode, close_table};
