#include "table/codec/krk/decode.h"

#include "table/codec/krk/counts.h"
#include "table/codec/krk/pack.h"
#include "table/codec/krk/slices.h"

typedef struct krk_table {
    mntb_layout layout; /* first, so that the whole may stand for it */
    uint64_t *counts;   /* holds the statistics' arrays */
} krk_table;

static mntb_status open_table(const mntb_header *header, mntb_contents *contents)
{
    krk_table *table = contents->layout = calloc(1, sizeof *table);
    if (!table)
        return MNTB_OUT_OF_MEMORY;
    mntb_board board = header->board;
    mntb_codec_fields fields = header->fields;
    mntb_board part = {(int32_t)(fields.parameters & UINT16_MAX),
                       (int32_t)(fields.parameters >> 16)};
    if (strcmp(header->material, "KRvK") != 0 || board.files > board.ranks ||
        !mntb_layout_from(board, part, &table->layout))
        return MNTB_CORRUPT_FILE;
    contents->ending = mntb_krk_ending(board);
    contents->blocks = table->layout.blocks;
    return mntb_take_statistics(&fields.rest, board, &contents->statistics, &table->counts);
}

static void close_table(void *layout)
{
    free(((krk_table *)layout)->counts);
    free(layout);
}

/* A block of no bytes is all draws. */
static mntb_status decode_block(const void *context, uint32_t number, const uint8_t *bytes,
                                size_t size, mntb_decoded *decoded)
{
    const mntb_layout *layout = context;
    mntb_model *model = mntb_model_create(layout->board, mntb_block_extent(layout, number),
                                          mntb_decoder(bytes, size));
    if (!model)
        return MNTB_OUT_OF_MEMORY;
    bool coded = !size || mntb_code_slices(model, NULL, NULL);
    const mntb_cursor *in = &model->coder.in;
    bool corrupt = size && (model->malformed || in->failed || (coded && mntb_bytes_left(in)));
    bool taken = coded && !corrupt && mntb_pack_block(model, decoded);
    mntb_model_destroy(model);
    return taken ? MNTB_OK : corrupt ? MNTB_CORRUPT_FILE : MNTB_OUT_OF_MEMORY;
}

const mntb_codec mntb_krk_codec = {open_table, decode_block, close_table};
