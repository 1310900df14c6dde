#include "codec/krk/encode.h"

#include "codec/krk/dictionary.h"
#include "codec/krk/slices.h"

/* What the encoder is to write: each slice's record, and the matrices that it has met. */
typedef struct block_input {
    const mntb_record **records;
    mntb_dictionary matrices;
} block_input;

/* A matrix is its shape and its cells. */
static uint16_t give_slice(void *context, uint32_t slice, const mntb_record **record)
{
    block_input *input = context;
    *record = input->records[slice];
    const uint8_t *start = (const uint8_t *)*record + offsetof(mntb_record, columns);
    size_t size = (size_t)((const uint8_t *)mntb_record_components(*record) - start);
    return (uint16_t)(mntb_dictionary_add(&input->matrices, start, size) + 1);
}

static void list_records(const mntb_chunk *chunk, const mntb_record **records)
{
    for (size_t at = 0; at < chunk->size;) {
        const mntb_record *record = (const mntb_record *)(chunk->records + at);
        records[record->slice] = record;
        at = (size_t)((const uint8_t *)mntb_record_next(record) - chunk->records);
    }
}

bool mntb_encode_block(const mntb_layout *layout, uint32_t number, const mntb_chunk *chunks,
                       mntb_buffer *out)
{
    static const uint16_t draws[8] = {0, 1, 1, true}; /* a record of one cell */
    mntb_extent extent = mntb_block_extent(layout, number);
    uint32_t slices = mntb_extent_slices(extent);
    block_input input = {.records = calloc(slices, sizeof(const mntb_record *))};
    mntb_model *model = mntb_model_create(layout->board, extent, mntb_encoder(out));
    bool coded = input.records && model &&
                 mntb_buffer_grow(&input.matrices.text, (size_t)16 * slices) &&
                 mntb_buffer_grow(&input.matrices.ends, slices);
    if (coded) {
        for (uint32_t slice = 0; slice < slices; slice++)
            input.records[slice] = (const mntb_record *)draws;
        for (; chunks; chunks = chunks->older)
            list_records(chunks, input.records);
        coded = mntb_code_slices(model, give_slice, &input);
        mntb_encoder_finish(&model->coder);
    }
    free(input.records);
    mntb_dictionary_free(&input.matrices);
    mntb_model_destroy(model);
    return coded && !out->failed;
}
