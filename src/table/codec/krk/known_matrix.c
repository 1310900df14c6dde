/* Coding a slice whose matrix has been seen before. As a king walks, the matrix usually stays
 * the same while its components (the starts of its columns and rows, and its base) shift at a
 * steady pace. So the last shift is expected again, and only the components that differ are
 * coded. */
#include "table/codec/krk/matrix.h"

/* A slice with the same matrix, which the present one is expected to come from. */
typedef struct source_slice {
    int way;      /* WAYS if it is only the matrix's last use */
    bool repeats; /* the matrix has come that way before */
    const coded_slice *slice;
    const slice_notes *notes;
    const uint16_t *starts;
} source_slice;

static source_slice find_source(const mntb_model *model, const matrix_notes *matrix,
                                unsigned ways_with_it)
{
    unsigned repeating = ways_with_it & mntb_lanes_set(mntb_lanes_load(matrix->last_use) != 0);
    int way = __builtin_ctz(repeating ? repeating : ways_with_it | 1U << WAYS);
    uint32_t number = way < WAYS ? model->around[way] : matrix->last_use[WAYS];
    const coded_slice *slice = &model->slices[number];
    return (source_slice){way, repeating, slice, &model->notes[number],
                          mntb_model_words(model) + slice->starts};
}

static void expect_same_move(const mntb_model *model, const matrix_notes *matrix,
                             const source_slice *source, uint16_t *expected)
{
    typedef uint16_t wrapping __attribute__((vector_size(sizeof(mntb_lanes))));
    const coded_slice *after = &model->slices[matrix->last_use[source->way]];
    const coded_slice *before = after - model->strides[source->way];
    const uint16_t *words = mntb_model_words(model);
    int count = matrix->columns + matrix->rows;
    for (int i = 0; i < count; i += MNTB_LANES) {
        wrapping move = (wrapping)mntb_lanes_load(words + after->starts + i) -
                        (wrapping)mntb_lanes_load(words + before->starts + i);
        mntb_lanes_store(expected + i,
                         (mntb_lanes)((wrapping)mntb_lanes_load(source->starts + i) + move));
    }
    expected[count] = (uint16_t)(source->slice->base + after->base - before->base);
}

/* A cut is expected to shift as the last cut on the same line did, in any matrix. If there was
 * none, or it is at White's king, it follows the king that it is beside. */
static void expect_first_move(const mntb_model *model, const matrix_notes *matrix,
                              const source_slice *source, uint16_t *expected)
{
    const slice_notes *here = &model->notes[model->number];
    int count = matrix->columns + matrix->rows;
    for (int i = 1; i < count; i++) {
        int axis = i >= matrix->columns, start = source->starts[i];
        cut_pace pace = model->paces[source->way][axis][start % PACE_LINES];
        bool paced = pace.known & !mntb_cut_is_at(start, source->notes->white[axis]);
        int carried = mntb_carry_cut(start, axis, source->notes, here);
        expected[i] = (uint16_t)mntb_pick(paced, start + pace.lines, carried);
    }
    expected[0] = expected[matrix->columns] = 0;
    expected[count] = (uint16_t)mntb_expected_base(model, source->slice->base);
}

enum {
    IS_BASE,
    AT_WHITE_KING,
    NEAR_LANDMARK,
    IN_THE_OPEN
};

static int kind_of_cut(const mntb_model *model, const source_slice *source, int i)
{
    int axis = i >= source->slice->columns, start = source->starts[i];
    bool near_black = mntb_cut_is_near(start, source->notes->black[axis]);
    bool near_edge = start < 3 || start > mntb_model_side(model, axis) - 3;
    return mntb_pick(mntb_cut_is_at(start, source->notes->white[axis]), AT_WHITE_KING,
                     IN_THE_OPEN - (near_black | near_edge));
}

/* Codes how far each component is from what was expected. That is often the same as for the last.
 */
static void code_surprises(mntb_model *model, const matrix_notes *matrix,
                           const source_slice *source, uint16_t *components)
{
    mntb_coder *coder = &model->coder;
    const uint16_t *given = model->given.components ? model->given.components : components;
    int count = matrix->columns + matrix->rows, last = MNTB_NO_GUESS;
    for (int i = 1; i <= count; i++) {
        if (i == matrix->columns)
            continue;
        int kind = i == count ? IS_BASE : kind_of_cut(model, source, i);
        int moved = matrix->reused ? (int)(matrix->moved >> i % 64 & 1) : 2;
        int difference = (uint16_t)(given[i] - components[i] + 32767) - 32767;
        mntb_probability *probability =
            &model->contexts.unchanged[source->repeats][moved][last != MNTB_NO_GUESS][kind];
        if (mntb_code_bit(coder, probability, difference == 0))
            continue;
        uint16_t folded = (uint16_t)mntb_fold_sign(difference);
        mntb_lanes guesses =
            mntb_guess(last, 1, 2, 3, 4, MNTB_NO_GUESS, MNTB_NO_GUESS, MNTB_NO_GUESS);
        if (!mntb_code_guess(coder, model->contexts.surprise[kind == IS_BASE], guesses, &folded))
            folded = (uint16_t)mntb_code_number(coder, &model->contexts.far_surprise, folded);
        components[i] = (uint16_t)(components[i] + mntb_unfold_sign(folded));
        last = folded;
    }
}

static void note_move(mntb_model *model, matrix_notes *matrix, const source_slice *source,
                      const uint16_t *components)
{
    int count = matrix->columns + matrix->rows;
    uint64_t moved = (uint64_t)(components[count] != source->slice->base) << count % 64;
    for (int i = 1; i < count; i++) {
        int start = source->starts[i];
        if (!start)
            continue;
        moved |= (uint64_t)(components[i] != start) << i % 64;
        model->paces[source->way][i >= matrix->columns][start % PACE_LINES] =
            (cut_pace){source->way < WAYS, (uint16_t)(components[i] - start)};
    }
    matrix->moved |= moved;
}

static bool rises_within(const uint16_t *starts, int count, int length)
{
    bool rises = true;
    for (int i = 1; i < count; i++)
        rises &= starts[i - 1] < starts[i];
    return rises && starts[count - 1] < length;
}

bool mntb_code_known_matrix(mntb_model *model, unsigned ways_with_it)
{
    matrix_notes *matrix = mntb_model_matrix(model, model->number);
    size_t count = (size_t)matrix->columns + matrix->rows;
    uint16_t *components = mntb_model_extend(model, count + 1);
    if (!components)
        return false;
    source_slice source = find_source(model, matrix, ways_with_it);
    (source.repeats ? expect_same_move : expect_first_move)(model, matrix, &source, components);
    const uint16_t *given = model->given.components;
    bool as_given = given && !memcmp(components, given, (count + 1) * sizeof *components);
    mntb_probability *probability = &model->contexts.as_expected[source.repeats][source.way];
    bool as_expected = mntb_code_bit(&model->coder, probability, as_given);
    if (!as_expected)
        code_surprises(model, matrix, &source, components);
    if (!as_expected || !source.repeats)
        note_move(model, matrix, &source, components);

    matrix->reused = true;
    matrix->last_use[source.way] = (uint16_t)model->number;
    model->slices[model->number] =
        (coded_slice){(uint32_t)(components - mntb_model_words(model)), matrix->cells,
                      matrix->columns, matrix->rows, components[count]};
    model->words.size -= sizeof *components; /* the base has its own field */
    if (!given)
        model->malformed |=
            !rises_within(components, matrix->columns, model->board.files) ||
            !rises_within(components + matrix->columns, matrix->rows, model->board.ranks);
    return !model->malformed;
}
