/* Opens the header of a table of codec 2, 3 or 4. The ending is rebuilt from the header's own
 * record of the rules, so a table never depends on a variant's name or on the file's name. */
#include "chess/ending_record.h"
#include "table/codec/general/block.h"
#include "table/codec/general/statistics.h"

typedef struct open_table {
    mntb_general_layout layout;
    mntb_variant *variant;
    uint64_t *counts;
} open_table;

static bool has_promotion_limit(const mntb_variant *variant)
{
    bool limited = false;
    for (int kind = 0; kind < MNTB_KINDS; kind++)
        limited |= variant->pawns.limits[kind] != 0;
    return limited;
}

/* False unless it is a rule under which the ending has a DTZ table of its own. */
static bool take_count_rule(mntb_cursor *in, mntb_ending *ending)
{
    uint64_t moves = mntb_take_varint(in);
    int counting = mntb_take_byte(in);
    if (moves > MNTB_MAX_RULE || counting > MNTB_COUNT_ASEAN ||
        (moves && counting == MNTB_COUNT_MAKRUK))
        return false;
    *ending = mntb_dtz_ending(ending, (mntb_count_rule){(int32_t)moves, (mntb_counting)counting});
    return mntb_is_dtz(ending);
}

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
    contents->unproven = *header->fields.rest.next == MNTB_PLAIN_RECORD &&
                         has_promotion_limit(contents->ending.variant);
    if (header->fields.codec == MNTB_DTZ_CODEC &&
        (contents->unproven || !take_count_rule(&in, &contents->ending)))
        return MNTB_CORRUPT_FILE;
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
