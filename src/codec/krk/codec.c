#include "codec/krk/codec.h"

#include "codec/krk/dictionary.h"
#include "codec/krk/model.h"

/* What the encoder is to write: each slice's record, and the matrices that it has met. */
typedef struct block_input {
    const mntb_record **records;
    mntb_dictionary matrices;
} block_input;

/* A matrix is its shape and its cells. Returns its number, counted from 1; or else 0. */
static uint16_t number_matrix(block_input *input, const mntb_record *record)
{
    const uint8_t *start = (const uint8_t *)record + offsetof(mntb_record, columns);
    size_t size = (size_t)((const uint8_t *)mntb_record_components(record) - start);
    return (uint16_t)(mntb_dictionary_add(&input->matrices, start, size) + 1);
}

/* `input` is NULL when decoding. */
static bool code_plane(mntb_model *model, mntb_square black_king, block_input *input)
{
    mntb_box white = model->extent.white;
    for (int rank = 0; rank < white.size.ranks; rank++)
        for (int file = 0; file < white.size.files; file++) {
            mntb_square white_king =
                mntb_square_at(white.corner.file + file, white.corner.rank + rank);
            uint32_t slice = model->number++;
            if (mntb_touch(white_king, black_king))
                continue;
            model->given = input ? input->records[slice] : NULL;
            uint16_t matrix = input ? number_matrix(input, model->given) : 1;
            if (!matrix || !mntb_code_slice(model, white_king, black_king, matrix) ||
                model->coder.in.failed)
                return false;
        }
    return true;
}

static bool code_block(mntb_model *model, block_input *input)
{
    mntb_extent extent = model->extent;
    for (int32_t plane = 0; plane < mntb_area(extent.black.size); plane++) {
        mntb_square black_king = mntb_box_square(extent.black, plane);
        model->number = (uint32_t)(plane * mntb_area(extent.white.size));
        if (!mntb_symmetry_home(model->board, black_king) && !code_plane(model, black_king, input))
            return false;
    }
    return true;
}

static void list_records(const mntb_piece_draft *piece, const mntb_record **records)
{
    for (size_t at = 0; at < piece->size;) {
        const mntb_record *record = (const mntb_record *)(piece->records + at);
        records[record->slice] = record;
        at = (size_t)((const uint8_t *)mntb_record_next(record) - piece->records);
    }
}

bool mntb_encode_block(const mntb_layout *layout, uint32_t number, const mntb_piece_draft *pieces,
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
        for (; pieces; pieces = pieces->older)
            list_records(pieces, input.records);
        coded = code_block(model, &input);
        mntb_encoder_finish(&model->coder);
    }
    free(input.records);
    mntb_dictionary_free(&input.matrices);
    mntb_model_destroy(model);
    return coded && !out->failed;
}

static mntb_block *block_from(const mntb_model *model)
{
    uint32_t slices = mntb_extent_slices(model->extent);
    size_t slices_size = slices * sizeof(mntb_slice);
    size_t size = sizeof(mntb_block) + slices_size + model->words.size;
    mntb_block *block = malloc(size);
    if (!block)
        return NULL;
    block->size = (uint32_t)size;
    block->slice_count = slices;
    memcpy(block->slices, model->slices + 1, slices_size);
    memcpy(block->slices + slices, model->words.bytes, model->words.size);
    return block;
}

mntb_status mntb_decode_block(const mntb_layout *layout, uint32_t number, const uint8_t *bytes,
                              size_t size, mntb_block **block)
{
    mntb_model *model = mntb_model_create(layout->board, mntb_block_extent(layout, number),
                                          mntb_decoder(bytes, size));
    if (!model)
        return MNTB_OUT_OF_MEMORY;
    bool coded = !size || code_block(model, NULL);
    const mntb_cursor *in = &model->coder.in;
    bool corrupt = size && (model->malformed || in->failed || (coded && mntb_bytes_left(in)));
    *block = coded && !corrupt ? block_from(model) : NULL;
    mntb_model_destroy(model);
    return *block ? MNTB_OK : corrupt ? MNTB_CORRUPT_FILE : MNTB_OUT_OF_MEMORY;
}
