#include "table/codec.h"

#include "table/model.h"

#include <string.h>

/* A pair of touching kings is never coded, so it stays absent. */
static void find_neighbours(mntb_model *model, int rank_in_block)
{
    int file = model->white_king.file;
    uint32_t here = model->number, files = (uint32_t)model->board.files;
    uint32_t *around = model->around;
    around[LEFT] = file > 0 ? here - 1 : 0;
    around[TWO_LEFT] = file > 1 ? here - 2 : 0;
    around[ABOVE] = rank_in_block > 0 ? here - files : 0;
    around[ABOVE_LEFT] = rank_in_block > 0 && file > 0 ? here - files - 1 : 0;
    around[ABOVE_RIGHT] = rank_in_block > 0 && file + 1 < (int)files ? here - files + 1 : 0;
    around[TWO_ABOVE] = rank_in_block > 1 ? here - 2 * files : 0;
    for (int i = 0; i < NEIGHBOURS; i++)
        around[i] = model->matrix_of[around[i]] ? around[i] : 0;
}

/* `reader` is NULL when decoding. */
static bool code_plane(mntb_model *model, mntb_extent extent, mntb_piece_reader *reader)
{
    mntb_grid grid;
    uint32_t slice = 0;
    for (int rank = 0; rank < extent.ranks; rank++)
        for (int file = 0; file < model->board.files; file++, slice++) {
            model->number++;
            model->white_king = mntb_square_at(file, extent.first_rank + rank);
            if (mntb_touch(model->white_king, model->black_king))
                continue;
            find_neighbours(model, rank);
            int32_t matrix = reader ? mntb_piece_read(reader, slice, &grid) : 0;
            model->given = reader ? &grid : NULL;
            bool coded = matrix >= 0 && mntb_code_slice(model, (uint16_t)(matrix + 1));
            model->given = NULL;
            if (!coded || model->coder.in.failed)
                return false;
        }
    return true;
}

static uint32_t slice_count(const mntb_layout *layout, mntb_extent extent)
{
    return (uint32_t)(extent.planes * extent.ranks * layout->board.files);
}

bool mntb_encode_block(const mntb_layout *layout, uint32_t number, mntb_piece_draft *const *pieces,
                       mntb_buffer *out)
{
    mntb_extent extent = mntb_block_extent(layout, number);
    bool all_draws = true;
    for (int32_t i = 0; i < extent.planes; i++)
        all_draws &= !pieces[i];
    if (all_draws)
        return true;

    mntb_model *model =
        mntb_model_create(layout->board, slice_count(layout, extent), mntb_encoder(out));
    mntb_piece_reader reader = {0};
    bool coded = model;
    for (int32_t i = 0; coded && i < extent.planes; i++) {
        model->black_king = mntb_home_square(layout->board, extent.first_plane + i);
        coded = mntb_piece_reader_start(&reader, pieces[i]) && code_plane(model, extent, &reader);
    }
    if (coded)
        mntb_encoder_finish(&model->coder);
    mntb_piece_reader_free(&reader);
    mntb_model_destroy(model);
    return coded && !out->failed;
}

static mntb_block *block_from(const mntb_model *model, uint32_t slices)
{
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
    mntb_extent extent = mntb_block_extent(layout, number);
    uint32_t slices = slice_count(layout, extent);
    mntb_model *model = mntb_model_create(layout->board, slices, mntb_decoder(bytes, size));
    if (!model)
        return MNTB_OUT_OF_MEMORY;
    bool coded = true;
    for (int32_t i = 0; size && coded && i < extent.planes; i++) {
        model->black_king = mntb_home_square(layout->board, extent.first_plane + i);
        coded = code_plane(model, extent, NULL);
    }
    const mntb_cursor *in = &model->coder.in;
    bool corrupt = size && (model->malformed || in->failed || (coded && mntb_bytes_left(in)));
    *block = coded && !corrupt ? block_from(model, slices) : NULL;
    mntb_model_destroy(model);
    return *block ? MNTB_OK : corrupt ? MNTB_CORRUPT_FILE : MNTB_OUT_OF_MEMORY;
}
