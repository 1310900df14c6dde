#include "table/codec/krk/model.h"

mntb_model *mntb_model_create(mntb_board board, mntb_extent extent, mntb_coder coder)
{
    static const uint16_t zeros[3];
    static const matrix_notes absent = {.cells = 2, .columns = 1, .rows = 1};
    mntb_model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    model->coder = coder;
    model->board = board;
    model->extent = extent;
    size_t slices = mntb_extent_slices(extent) + 1;
    model->slices = calloc(slices, sizeof *model->slices);
    model->notes = calloc(slices, sizeof *model->notes);
    /* Room for a usual block spares dozens of reallocations. */
    mntb_buffer_grow(&model->words, 48 * slices);
    mntb_buffer_grow(&model->duplicates, 8 * slices);
    mntb_buffer_grow(&model->matrices, 12 * slices);
    mntb_buffer_append(&model->words, zeros, sizeof zeros);
    mntb_buffer_append(&model->duplicates, zeros, sizeof zeros);
    mntb_buffer_append(&model->matrices, &absent, sizeof absent);
    if (!model->slices || !model->notes || model->words.failed || model->duplicates.failed ||
        model->matrices.failed) {
        mntb_model_destroy(model);
        return NULL;
    }
    for (size_t slice = 0; slice < slices; slice++)
        model->slices[slice] = (coded_slice){.cells = absent.cells, .columns = 1, .rows = 1};
    return model;
}

void mntb_model_destroy(mntb_model *model)
{
    if (!model)
        return;
    free(model->slices);
    free(model->notes);
    mntb_buffer_free(&model->words);
    mntb_buffer_free(&model->duplicates);
    mntb_buffer_free(&model->matrices);
    mntb_buffer_free(&model->scratch);
    free(model);
}

int mntb_expected_base(const mntb_model *model, int otherwise)
{
    const uint16_t *around = model->around;
    for (int first = 0; first < SINGLE_STEPS; first++)
        for (int second = first + 1; around[first] && second < SINGLE_STEPS; second++) {
            int corner = around[second] ? around[second] - model->strides[first] : 0;
            if (model->notes[corner].matrix)
                return model->slices[around[first]].base + model->slices[around[second]].base -
                       model->slices[corner].base;
        }
    return otherwise;
}
