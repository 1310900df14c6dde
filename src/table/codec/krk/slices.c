/* Slices are coded in order. The neighbours of a slice are the earlier ones in which the kings
 * stand a step or two away, and its matrix is usually the one that last followed a neighbour's.
 * This file names the matrix, and matrix.h codes the rest. */
#include "table/codec/krk/slices.h"

#include "table/codec/krk/matrix.h"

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
    if (!mntb_code_guess(coder, model->contexts.matrix, guesses, &matrix)) {
        bool is_new = mntb_code_bit(coder, &model->contexts.is_new, matrix == next_new);
        uint32_t age = is_new ? 0
                              : 1 + mntb_code_number(coder, &model->contexts.matrix_age,
                                                     next_new - 1U - matrix);
        model->malformed |= age >= next_new;
        matrix = (uint16_t)(next_new - age);
    }
#pragma GCC unroll 8
    for (int way = 0; way < WAYS; way++)
        *followers[way] = matrix;
    return matrix;
}

static bool code_slice(mntb_model *model, mntb_square white_king, mntb_square black_king,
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

static bool code_plane(mntb_model *model, mntb_square black_king, mntb_slice_giver *give,
                       void *context)
{
    mntb_box white = model->extent.white;
    for (int rank = 0; rank < white.size.ranks; rank++)
        for (int file = 0; file < white.size.files; file++) {
            mntb_square white_king =
                mntb_square_at(white.corner.file + file, white.corner.rank + rank);
            uint32_t slice = model->number++;
            if (mntb_touch(white_king, black_king))
                continue;
            uint16_t matrix = give ? give(context, slice, &model->given) : 1;
            if (!matrix || !code_slice(model, white_king, black_king, matrix) ||
                model->coder.in.failed)
                return false;
        }
    return true;
}

bool mntb_code_slices(mntb_model *model, mntb_slice_giver *give, void *context)
{
    mntb_extent extent = model->extent;
    model->strides = strides_in(extent);
    for (int32_t plane = 0; plane < mntb_area(extent.black.size); plane++) {
        mntb_square black_king = mntb_box_square(extent.black, plane);
        model->number = (uint32_t)(plane * mntb_area(extent.white.size));
        if (!mntb_symmetry_home(model->board, black_king) &&
            !code_plane(model, black_king, give, context))
            return false;
    }
    return true;
}
