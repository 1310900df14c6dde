/* Coding a slice whose matrix has been seen. As White's king walks, a matrix usually stays while
 * its cuts and base move at a steady pace, so the last such move is expected again. */
#include "table/model.h"

#include <string.h>

mntb_model *mntb_model_create(mntb_board board, uint32_t slices, mntb_coder coder)
{
    static const uint16_t zeros[3];
    static const matrix_notes absent = {.cells = 2, .columns = 1, .rows = 1};
    mntb_model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    model->coder = coder;
    model->board = board;
    model->slices = calloc(slices + 1, sizeof *model->slices);
    model->matrix_of = calloc(slices + 1, sizeof *model->matrix_of);
    mntb_buffer_append(&model->words, zeros, sizeof zeros);
    mntb_buffer_append(&model->twins, zeros, sizeof zeros);
    mntb_buffer_append(&model->matrices, &absent, sizeof absent);
    if (!model->slices || !model->matrix_of || model->words.failed || model->twins.failed ||
        model->matrices.failed) {
        mntb_model_destroy(model);
        return NULL;
    }
    for (uint32_t slice = 0; slice <= slices; slice++)
        model->slices[slice] = (mntb_slice){.cells = absent.cells, .columns = 1, .rows = 1};
    return model;
}

void mntb_model_destroy(mntb_model *model)
{
    if (!model)
        return;
    free(model->slices);
    free(model->matrix_of);
    mntb_buffer_free(&model->words);
    mntb_buffer_free(&model->twins);
    mntb_buffer_free(&model->matrices);
    free(model);
}

static int as_guess(uint16_t matrix)
{
    return matrix ? matrix : MNTB_NO_GUESS;
}

static uint16_t code_matrix_number(mntb_model *model, uint16_t matrix, uint16_t next_new)
{
    int near[NEIGHBOURS];
    for (int i = 0; i < NEIGHBOURS; i++)
        near[i] = as_guess(model->matrix_of[model->around[i]]);
    matrix_notes *left = mntb_model_matrix(model, model->around[LEFT]);
    matrix_notes *above = mntb_model_matrix(model, model->around[ABOVE]);
    mntb_guesses guesses = mntb_guess(as_guess(left->to_right), as_guess(above->below), near[0],
                                      near[1], near[2], near[3], near[4], near[5]);

    mntb_coder *coder = &model->coder;
    if (!mntb_code_guess(coder, model->odds.matrix, guesses, &matrix)) {
        bool is_new = mntb_code_bit(coder, &model->odds.is_new, matrix == next_new);
        uint32_t age =
            is_new ? 0
                   : 1 + mntb_code_number(coder, &model->odds.matrix_age, next_new - 1U - matrix);
        model->malformed |= age >= next_new;
        matrix = (uint16_t)(next_new - age);
    }
    return left->to_right = above->below = matrix;
}

/* A slice that uses the same matrix, and where its white king stood. */
typedef struct source_slice {
    int neighbour; /* NEIGHBOURS if it is only the matrix's last use */
    const mntb_slice *slice;
    mntb_square white_king;
} source_slice;

static source_slice find_source(const mntb_model *model, const matrix_notes *notes)
{
    static const mntb_square offsets[NEIGHBOURS] = {{-1, 0},  {-2, 0}, {0, -1},
                                                    {-1, -1}, {1, -1}, {0, -2}};
    for (int i = 0; i < NEIGHBOURS; i++)
        if (model->matrix_of[model->around[i]] == model->matrix_of[model->number])
            return (source_slice){i, &model->slices[model->around[i]],
                                  mntb_square_at(model->white_king.file + offsets[i].file,
                                                 model->white_king.rank + offsets[i].rank)};
    return (source_slice){NEIGHBOURS, &model->slices[notes->last_use[NEIGHBOURS]],
                          notes->last_king};
}

static bool is_at_king(int start, int king)
{
    return (unsigned)(start - king) <= 1;
}

/* A slice's components are its starts and then its base. Fills in the expected ones, and says
 * whether they repeat an earlier move. Without one, the cuts at White's king follow him. */
static bool expect(const mntb_model *model, const matrix_notes *notes, const source_slice *source,
                   uint16_t *restrict expected)
{
    const uint16_t *words = mntb_model_words(model), *from = words + source->slice->starts;
    int count = notes->columns + notes->rows;
    uint32_t earlier = source->neighbour < NEIGHBOURS ? notes->last_use[source->neighbour] : 0;
    if (earlier) {
        const mntb_slice *after = &model->slices[earlier];
        const mntb_slice *before = after - (model->number - model->around[source->neighbour]);
        const uint16_t *new_starts = words + after->starts, *old_starts = words + before->starts;
        for (int i = 0; i < count; i++)
            expected[i] = (uint16_t)(from[i] + new_starts[i] - old_starts[i]);
        expected[count] = (uint16_t)(source->slice->base + after->base - before->base);
        return true;
    }

    for (int i = 0; i < count; i++) {
        bool is_file = i < notes->columns;
        int old_king = is_file ? source->white_king.file : source->white_king.rank;
        int new_king = is_file ? model->white_king.file : model->white_king.rank;
        bool follows = from[i] && is_at_king(from[i], old_king);
        expected[i] = (uint16_t)(from[i] + (follows ? new_king - old_king : 0));
    }
    const uint32_t *around = model->around;
    const mntb_slice *slices = model->slices;
    expected[count] = around[LEFT] && around[ABOVE] && around[ABOVE_LEFT]
                          ? (uint16_t)(slices[around[LEFT]].base + slices[around[ABOVE]].base -
                                       slices[around[ABOVE_LEFT]].base)
                          : source->slice->base;
    return false;
}

enum {
    IS_BASE,
    AT_WHITE_KING,
    NEAR_LANDMARK,
    IN_THE_OPEN
};

static int kind_of_cut(const mntb_model *model, const source_slice *source, int i)
{
    bool is_file = i < source->slice->columns;
    int start = mntb_model_words(model)[source->slice->starts + (uint32_t)i];
    if (is_at_king(start, is_file ? source->white_king.file : source->white_king.rank))
        return AT_WHITE_KING;
    int from_black = start - (is_file ? model->black_king.file : model->black_king.rank);
    int length = is_file ? model->board.files : model->board.ranks;
    bool near = (from_black >= -2 && from_black <= 3) || start < 3 || start > length - 3;
    return near ? NEAR_LANDMARK : IN_THE_OPEN;
}

static uint16_t given_component(const mntb_grid *given, int i)
{
    if (!given)
        return 0;
    if (i < given->columns)
        return given->file_starts[i];
    i -= given->columns;
    return i < given->rows ? given->rank_starts[i] : (uint16_t)given->base;
}

static bool is_given(const mntb_grid *given, const uint16_t *components)
{
    size_t word = sizeof *components;
    return given && components[given->columns + given->rows] == given->base &&
           !memcmp(components, given->file_starts, (size_t)given->columns * word) &&
           !memcmp(components + given->columns, given->rank_starts, (size_t)given->rows * word);
}

/* Corrects the expected components. A surprise is often the same as the one before it. */
static void code_surprises(mntb_model *model, matrix_notes *notes, const source_slice *source,
                           bool repeats, uint16_t *components)
{
    mntb_coder *coder = &model->coder;
    int count = notes->columns + notes->rows, last = MNTB_NO_GUESS;
    for (int i = 1; i <= count; i++) {
        if (i == notes->columns)
            continue;
        int kind = i == count ? IS_BASE : kind_of_cut(model, source, i);
        int moved = notes->reused ? (int)(notes->moved >> i % 64 & 1) : 2;
        int difference =
            (uint16_t)(given_component(model->given, i) - components[i] + 32767) - 32767;
        mntb_odds *odds = &model->odds.unchanged[repeats][moved][last != MNTB_NO_GUESS][kind];
        if (mntb_code_bit(coder, odds, difference == 0))
            continue;
        uint16_t folded = (uint16_t)mntb_fold_sign(difference);
        mntb_guesses guesses =
            mntb_guess(last, 1, 2, 3, 4, MNTB_NO_GUESS, MNTB_NO_GUESS, MNTB_NO_GUESS);
        if (!mntb_code_guess(coder, model->odds.surprise[kind == IS_BASE], guesses, &folded))
            folded = (uint16_t)mntb_code_number(coder, &model->odds.far_surprise, folded);
        components[i] = (uint16_t)(components[i] + mntb_unfold_sign(folded));
        last = folded;
    }
}

static bool rises_within(const uint16_t *starts, int count, int length)
{
    bool rises = true;
    for (int i = 1; i < count; i++)
        rises &= starts[i - 1] < starts[i];
    return rises && starts[count - 1] < length;
}

static bool code_known_matrix(mntb_model *model)
{
    matrix_notes *notes = mntb_model_matrix(model, model->number);
    int count = notes->columns + notes->rows;
    uint16_t *components = mntb_model_extend(model, (size_t)count + 1);
    if (!components)
        return false;
    source_slice source = find_source(model, notes);
    bool repeats = expect(model, notes, &source, components);
    mntb_odds *odds = &model->odds.as_expected[repeats][source.neighbour];
    bool as_expected = mntb_code_bit(&model->coder, odds, is_given(model->given, components));
    if (!as_expected)
        code_surprises(model, notes, &source, repeats, components);

    if (!as_expected || !repeats) {
        const uint16_t *from = mntb_model_words(model) + source.slice->starts;
        for (int i = 0; i <= count; i++)
            notes->moved |= (uint64_t)(components[i] != (i < count ? from[i] : source.slice->base))
                            << i % 64;
    }
    notes->reused = true;
    notes->last_use[source.neighbour] = (uint16_t)model->number;
    model->slices[model->number] =
        (mntb_slice){(uint32_t)(components - mntb_model_words(model)), notes->cells, notes->columns,
                     notes->rows, components[count]};
    model->words.size -= sizeof *components; /* the base has its own field */
    model->malformed |= !rises_within(components, notes->columns, model->board.files) ||
                        !rises_within(components + notes->columns, notes->rows, model->board.ranks);
    return !model->malformed;
}

bool mntb_code_slice(mntb_model *model, uint16_t matrix)
{
    uint16_t next_new = (uint16_t)(model->matrices.size / sizeof(matrix_notes));
    matrix = model->matrix_of[model->number] = code_matrix_number(model, matrix, next_new);
    if (model->malformed ||
        !(matrix == next_new ? mntb_code_new_matrix(model) : code_known_matrix(model)))
        return false;
    matrix_notes *notes = mntb_model_matrix(model, model->number);
    notes->last_use[NEIGHBOURS] = (uint16_t)model->number;
    notes->last_king = model->white_king;
    return true;
}
