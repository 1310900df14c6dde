#include "table/codec/general/block.h"
#include "table/codec/general/statistics.h"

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
    if (!header->fields.parameters || mntb_is_krk(&contents->ending))
        return MNTB_CORRUPT_FILE;
    status = mntb_general_layout_init(&table->layout, &contents->ending, header->fields.parameters);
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

const mntb_codec mntb_general_codec = {open_header, mntb_general_decode, close_table};
