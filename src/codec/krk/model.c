/* Finding a slice's neighbours, and coding which matrix it has. */
#include "codec/krk/model.h"

/* How far each way moves White's file and rank, and Black's. Matrices alternate with the colour of
 * the squares, and those of close kings recur when both move, hence the last four ways. */
static const mntb_lanes WHITE_FILES = {1, 0, 0, 0, 2, 0, 1, 0};
static const mntb_lanes WHITE_RANKS = {0, 1, 0, 0, 0, 2, 0, 1};
static const mntb_lanes BLACK_FILES = {0, 0, 1, 0, 0, 0, 1, 0};
static const mntb_lanes BLACK_RANKS = {0, 0, 0, 1, 0, 0, 0, 1};

static mntb_lanes strides_in(mntb_extent extent)
{
    mntb_lanes planes = BLACK_FILES + BLACK_RANKS * (int16_t)extent.black.size.files;
    return WHITE_FILES + WHITE_RANKS * (int16_t)extent.white.size.files +
           planes * (int16_t)mntb_area(extent.white.size);
}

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
    model->strides = strides_in(extent);
    size_t slices = mntb_extent_slices(extent) + 1;
    model->slices = calloc(slices, sizeof *model->slices);
    model->notes = calloc(slices, sizeof *model->notes);
    /* Room for a usual block spares dozens of reallocations. */
    mntb_buffer_grow(&model->words, 48 * slices);
    mntb_buffer_grow(&model->twins, 8 * slices);
    mntb_buffer_grow(&model->matrices, 12 * slices);
    mntb_buffer_append(&model->words, zeros, sizeof zeros);
    mntb_buffer_append(&model->twins, zeros, sizeof zeros);
    mntb_buffer_append(&model->matrices, &absent, sizeof absent);
    if (!model->slices || !model->notes || model->words.failed || model->twins.failed ||
        model->matrices.failed) {
        mntb_model_destroy(model);
        return NULL;
    }
    for (size_t slice = 0; slice < slices; slice++)
        model->slices[slice] = (mntb_slice){.cells = absent.cells, .columns = 1, .rows = 1};
    return model;
}

void mntb_model_destroy(mntb_model *model)
{
    if (!model)
        return;
    free(model->slices);
    free(model->notes);
    mntb_buffer_free(&model->words);
    mntb_buffer_free(&model->twins);
    mntb_buffer_free(&model->matrices);
    mntb_buffer_free(&model->scratch);
    free(model);
}

/* Fills in `around`, and returns the neighbours' matrices. One that was not coded is absent. */
static mntb_lanes find_neighbours(mntb_model *model, mntb_square white_king, mntb_square black_king)
{
    mntb_square white = model->extent.white.corner, black = model->extent.black.corner;
    mntb_lanes outside = (WHITE_FILES > (int16_t)(white_king.file - white.file)) |
                         (WHITE_RANKS > (int16_t)(white_king.rank - white.rank)) |
                         (BLACK_FILES > (int16_t)(black_king.file - black.file)) |
                         (BLACK_RANKS > (int16_t)(black_king.rank - black.rank));
    mntb_lanes around = ((int16_t)model->number - model->strides) & ~outside, matrices = {0};
#pragma GCC unroll 8
    for (int way = 0; way < WAYS; way++)
        matrices[way] = (int16_t)model->notes[(uint16_t)around[way]].matrix;
    mntb_lanes_store(model->around, around & (matrices != 0));
    return matrices;
}

static uint16_t code_matrix_number(mntb_model *model, mntb_lanes neighbours, uint16_t matrix,
                                   uint16_t next_new)
{
    matrix_notes *matrices = (matrix_notes *)model->matrices.bytes;
    uint16_t *followers[WAYS];
    mntb_lanes guesses = {0};
#pragma GCC unroll 8
    for (int way = 0; way < WAYS; way++) {
        followers[way] = &matrices[(uint16_t)neighbours[way]].followers[way];
        guesses[way] = (int16_t)*followers[way];
    }
    guesses |= (guesses == 0) | (neighbours == 0); /* become MNTB_NO_GUESS */

    mntb_coder *coder = &model->coder;
    if (!mntb_code_guess(coder, model->odds.matrix, guesses, &matrix)) {
        bool is_new = mntb_code_bit(coder, &model->odds.is_new, matrix == next_new);
        uint32_t age =
            is_new ? 0
                   : 1 + mntb_code_number(coder, &model->odds.matrix_age, next_new - 1U - matrix);
        model->malformed |= age >= next_new;
        matrix = (uint16_t)(next_new - age);
    }
#pragma GCC unroll 8
    for (int way = 0; way < WAYS; way++)
        *followers[way] = matrix;
    return matrix;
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

bool mntb_code_slice(mntb_model *model, mntb_square white_king, mntb_square black_king,
                     uint16_t matrix)
{
    uint16_t next_new = (uint16_t)(model->matrices.size / sizeof(matrix_notes));
    mntb_lanes neighbours = find_neighbours(model, white_king, black_king);
    matrix = code_matrix_number(model, neighbours, matrix, next_new);
    model->notes[model->number] = (slice_notes){
        matrix, {white_king.file, white_king.rank}, {black_king.file, black_king.rank}};
    unsigned ways_with_it = mntb_lanes_set(neighbours == (int16_t)matrix);
    if (model->malformed || !(matrix == next_new ? mntb_code_new_matrix(model)
                                                 : mntb_code_known_matrix(model, ways_with_it)))
        return false;
    mntb_model_matrix(model, model->number)->last_use[WAYS] = (uint16_t)model->number;
    return true;
}
