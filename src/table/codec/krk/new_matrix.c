/* Coding a slice whose matrix is new to the block. Its base, its cuts, which of its lines repeat
 * earlier ones, and the remaining cells are coded in that order, each with guesses taken from
 * the neighbouring slices. Every guess uses only what the decoder already has. */
#include "table/codec/krk/matrix.h"

enum {
    PREDICTORS = 4, /* neighbours whose cuts are consulted */
    LIKENESSES = 2  /* the first of them, whose cells are too */
};

/* A neighbour, with its cuts carried to the present kings. The board's edge ends each list. */
typedef struct predictor {
    uint32_t number;
    const uint16_t *cuts[2];
} predictor;

/* Takes the first neighbours that are present, and repeats them if there are too few. */
static bool find_predictors(mntb_model *model, predictor predictors[PREDICTORS])
{
    unsigned present = mntb_lanes_set(mntb_lanes_load(model->around) != 0), left = present;
    size_t words = 0;
    for (predictor *next = predictors; next < predictors + PREDICTORS; next++) {
        next->number = present ? model->around[__builtin_ctz(left)] : 0;
        left = left & (left - 1) ? left & (left - 1) : present;
        words += (size_t)model->slices[next->number].columns + model->slices[next->number].rows;
    }
    uint16_t *end = mntb_buffer_reserve(&model->scratch, words * sizeof *end);
    if (!end)
        return false;
    slice_notes here = model->notes[model->number];
    for (predictor *next = predictors; next < predictors + PREDICTORS; next++) {
        const coded_slice *slice = &model->slices[next->number];
        const uint16_t *starts = mntb_model_words(model) + slice->starts;
        slice_notes there = model->notes[next->number];
        for (int axis = FILES; axis <= RANKS; axis++) {
            int count = axis == FILES ? slice->columns : slice->rows;
            next->cuts[axis] = end;
            for (int i = 1; i < count; i++)
                *end++ = (uint16_t)mntb_carry_cut(starts[i], axis, &there, &here);
            *end++ = (uint16_t)mntb_model_side(model, axis);
            starts += count;
        }
    }
    return true;
}

static uint16_t code_base(mntb_model *model, const predictor *predictors)
{
    int a = model->slices[predictors[0].number].base, b = model->slices[predictors[1].number].base;
    mntb_lanes guesses = mntb_guess(mntb_expected_base(model, a), a, b, a + 1, a - 1, b + 1, b - 1,
                                    model->slices[predictors[2].number].base);
    given_slice given = model->given;
    uint16_t base = given.components ? given.components[given.columns + given.rows] : 0;
    if (mntb_code_guess(&model->coder, model->contexts.base, guesses, &base))
        return base;
    return mntb_code_near(&model->coder, &model->contexts.far_base, a, base);
}

/* The first cut past `line`. Most calls move on by one cut at most, without a branch. */
static inline const uint16_t *cut_past(const uint16_t *cut, int line)
{
    do
        cut += *cut <= line;
    while (*cut <= line);
    return cut;
}

/* Writes the starts, and returns their number. The board's edge is coded as one more. */
static int code_cuts(mntb_model *model, const predictor *predictors, int axis, uint16_t *starts)
{
    given_slice given = model->given;
    int given_count = axis == FILES ? given.columns : given.rows;
    int first_given = axis == FILES ? 0 : given.columns;
    const uint16_t *next[PREDICTORS];
    for (int i = 0; i < PREDICTORS; i++)
        next[i] = predictors[i].cuts[axis];
    int side = mntb_model_side(model, axis), count = 0;
    for (int last = 0; last < side;) {
        starts[count++] = (uint16_t)last;
        if (last == side - 1)
            break;
#pragma GCC unroll 4
        for (int i = 0; i < PREDICTORS; i++)
            next[i] = cut_past(next[i], last);
        int first = *next[0];
        mntb_lanes guesses =
            mntb_guess(first, *next[1], *next[2], *next[3], side, last + 1, first + 1, first - 1);
        guesses |= (guesses == (int16_t)last) | (guesses > (int16_t)side); /* MNTB_NO_GUESS */
        uint16_t cut = count < given_count ? given.components[first_given + count] : (uint16_t)side;
        int coded = mntb_code_guess(&model->coder, model->contexts.cut, guesses, &cut)
                        ? cut
                        : last + 1 +
                              (int)mntb_code_number(&model->coder, &model->contexts.far_cut,
                                                    (uint32_t)(cut - last - 1));
        model->malformed |= coded > side;
        last = coded;
    }
    return count;
}

/* One of the slices that the matrix is compared with. */
typedef struct likeness {
    const uint16_t *cells, *duplicates[2];
    int columns, base_above;
    uint16_t *line_at[2]; /* for each of the new matrix's lines, its line at that line's middle */
    uint16_t *latest;     /* room for a word for each of its lines */
} likeness;

typedef struct new_matrix {
    int counts[2];
    uint16_t *cells;         /* the encoder has them all from the start */
    uint16_t *duplicates[2]; /* for each line, the first one that equals it */
    likeness like[LIKENESSES];
} new_matrix;

static likeness liken(const mntb_model *model, const predictor *other, uint16_t *room)
{
    const coded_slice *own = &model->slices[model->number], *slice = &model->slices[other->number];
    const uint16_t *duplicates =
        (uint16_t *)model->duplicates.bytes + mntb_model_matrix(model, other->number)->duplicates;
    likeness like = {mntb_model_words(model) + slice->cells,
                     {duplicates, duplicates + slice->columns},
                     slice->columns,
                     slice->base - own->base,
                     {room, room + own->columns},
                     room + own->columns + own->rows};
    const uint16_t *starts = mntb_model_words(model) + own->starts;
    for (int axis = FILES; axis <= RANKS; axis++) {
        int count = axis == FILES ? own->columns : own->rows;
        const uint16_t *cut = other->cuts[axis];
        for (int line = 0; line < count; line++) {
            int end = line + 1 < count ? starts[line + 1] : mntb_model_side(model, axis);
            cut = cut_past(cut, (starts[line] + end - 1) / 2);
            like.line_at[axis][line] = (uint16_t)(cut - other->cuts[axis]);
        }
        starts += count;
    }
    return like;
}

static bool same_lines(const uint16_t *a, const uint16_t *b, int length, ptrdiff_t stride)
{
    unsigned difference = 0;
    for (int i = 0; i < length; i++)
        difference |= a[i * stride] ^ b[i * stride];
    return !difference;
}

static uint16_t find_duplicate(const new_matrix *matrix, int axis, int line)
{
    const uint16_t *duplicates = matrix->duplicates[axis];
    ptrdiff_t columns = matrix->counts[FILES];
    ptrdiff_t along = axis == FILES ? columns : 1, across = axis == FILES ? 1 : columns;
    int length = matrix->counts[!axis];
    for (int duplicate = 0; duplicate < line - 1; duplicate++)
        if (duplicates[duplicate] == duplicate &&
            same_lines(matrix->cells + duplicate * across, matrix->cells + line * across, length,
                       along))
            return (uint16_t)duplicate;
    return (uint16_t)line;
}

/* Lines that are duplicates in a like slice are likely to be duplicates here. `latest` holds, for
 * each of its lines, the duplicate of the last line here that maps to it or to one of its
 * duplicates. */
static inline int like_duplicate(const likeness *like, int axis, const uint16_t *duplicates,
                                 int line)
{
    const uint16_t *at = like->line_at[axis], *theirs = like->duplicates[axis];
    like->latest[theirs[at[line - 2]]] = duplicates[line - 2];
    int duplicate = like->latest[theirs[at[line]]];
    return duplicate < line ? duplicate : line;
}

/* Codes the first line that each line equals. That is never the one just before it, or the solver
 * would have joined the two. */
static void code_duplicates(mntb_model *model, new_matrix *matrix, int axis)
{
    uint16_t *duplicates = matrix->duplicates[axis];
    for (int line = 0; line < matrix->counts[axis]; line++)
        for (const likeness *like = matrix->like; like < matrix->like + LIKENESSES; like++)
            like->latest[like->duplicates[axis][like->line_at[axis][line]]] = UINT16_MAX;
    for (int line = 0; line < matrix->counts[axis] && !model->malformed; line++) {
        duplicates[line] = (uint16_t)line;
        if (line < 2)
            continue;
        int before = duplicates[line - 1];
        bool repeated = before < line - 1;
        mntb_lanes guesses =
            mntb_guess(like_duplicate(&matrix->like[0], axis, duplicates, line),
                       like_duplicate(&matrix->like[1], axis, duplicates, line), line,
                       duplicates[line - 2], duplicates[line > 2 ? line - 3 : line - 1],
                       duplicates[repeated && before ? before - 1 : line - 1],
                       duplicates[repeated ? before + 1 : line - 1], 0);
        guesses |= guesses == (int16_t)before; /* becomes MNTB_NO_GUESS */
        uint16_t duplicate = model->given.cells ? find_duplicate(matrix, axis, line) : 0;
        if (!mntb_code_guess(&model->coder, model->contexts.duplicate, guesses, &duplicate))
            duplicate = (uint16_t)mntb_code_number(&model->coder, &model->contexts.far_duplicate,
                                                   duplicate);
        model->malformed |= duplicate > line;
        duplicates[line] = duplicate;
    }
}

typedef struct surroundings {
    int left, above, trend;
} surroundings;

/* Makes two guesses from a like slice. The result is its distance at this place, less the new base.
 * `by_analogy` differs from the cells to the left or above as the like slice's cell does. */
static inline int consult(const likeness *like, int column, int row, surroundings near,
                          int *by_analogy)
{
    const uint16_t *columns = like->line_at[FILES], *rows = like->line_at[RANKS];
    const uint16_t *line = like->cells + (ptrdiff_t)rows[row] * like->columns;
    int here = line[columns[column]], left = column ? line[columns[column - 1]] : 0;
    int above = row ? like->cells[rows[row - 1] * like->columns + columns[column]] : 0;
    int as_left = mntb_pick(here == above, near.trend, near.left);
    int sloped = row ? near.above + here - above : near.left + here - left;
    *by_analogy = mntb_pick(here == left, as_left, sloped);
    return here + like->base_above;
}

static inline uint16_t code_cell(mntb_model *model, const new_matrix *matrix, int column, int row)
{
    int columns = matrix->counts[FILES], at = row * columns + column;
    int left = column ? matrix->cells[at - 1] : 0, above = row ? matrix->cells[at - columns] : 0;
    int corner = column && row ? matrix->cells[at - columns - 1] : 0;
    surroundings near = {left, above, mntb_cell_trend(left, above, corner)};
    int analogy[2], direct[2];
    for (int i = 0; i < 2; i++)
        direct[i] = consult(&matrix->like[i], column, row, near, &analogy[i]);

    uint64_t key = (uint64_t)left + ((uint64_t)corner << 8) + ((uint64_t)above << 16) +
                   ((uint64_t)(uint16_t)direct[0] << 32) + ((uint64_t)direct[1] << 48);
    uint16_t *remembered = &model->cell_memory[key * 0x9e3779b97f4a7c15 >> (64 - CELL_MEMORY_BITS)];
    mntb_lanes guesses =
        mntb_guess(*remembered - 1, analogy[0], analogy[1], direct[0], direct[0] + 1, direct[1],
                   column ? left : MNTB_NO_GUESS, row ? above : MNTB_NO_GUESS);
    uint16_t cell = model->given.cells ? matrix->cells[at] : 0;
    if (!mntb_code_guess(&model->coder, model->contexts.cell, guesses, &cell))
        cell = mntb_code_near(&model->coder, &model->contexts.far_cell,
                              direct[0] > 0   ? direct[0]
                              : direct[1] > 0 ? direct[1]
                                              : left,
                              cell);
    *remembered = (uint16_t)(cell + 1);
    return cell;
}

static void code_cells(mntb_model *model, const new_matrix *matrix)
{
    size_t columns = (size_t)matrix->counts[FILES];
    for (int row = 0; row < matrix->counts[RANKS]; row++) {
        uint16_t *cells = matrix->cells + (size_t)row * columns;
        if (matrix->duplicates[RANKS][row] != row) {
            memcpy(cells, matrix->cells + matrix->duplicates[RANKS][row] * columns,
                   columns * sizeof *cells);
            continue;
        }
        for (int column = 0; column < (int)columns; column++) {
            int duplicate = matrix->duplicates[FILES][column];
            cells[column] =
                duplicate == column ? code_cell(model, matrix, column, row) : cells[duplicate];
        }
    }
}

static bool code_outline(mntb_model *model, const predictor *predictors, coded_slice *slice)
{
    size_t most = (size_t)model->board.files + (size_t)model->board.ranks;
    uint16_t *starts = mntb_model_extend(model, most);
    if (!starts)
        return false;
    slice->base = code_base(model, predictors);
    slice->columns = (uint16_t)code_cuts(model, predictors, FILES, starts);
    slice->rows = (uint16_t)code_cuts(model, predictors, RANKS, starts + slice->columns);
    slice->starts = (uint32_t)(starts - mntb_model_words(model));
    slice->cells = slice->starts + slice->columns + slice->rows;
    model->words.size = slice->cells * sizeof *starts;
    return !model->malformed;
}

bool mntb_code_new_matrix(mntb_model *model)
{
    coded_slice *slice = &model->slices[model->number];
    predictor predictors[PREDICTORS];
    if (!find_predictors(model, predictors) || !code_outline(model, predictors, slice))
        return false;
    size_t lines = (size_t)slice->columns + slice->rows;
    matrix_notes notes = {.cells = slice->cells,
                          .duplicates = (uint32_t)(model->duplicates.size / sizeof(uint16_t)),
                          .columns = slice->columns,
                          .rows = slice->rows};
    mntb_buffer_append(&model->matrices, &notes, sizeof notes);
    uint16_t *cells = mntb_model_extend(model, (size_t)slice->columns * slice->rows);
    /* The duplicates are kept. The two likenesses borrow the room after them. */
    size_t room = lines + (size_t)model->board.ranks;
    uint16_t *duplicates =
        mntb_buffer_reserve(&model->duplicates, (lines + 2 * room) * sizeof *duplicates);
    if (!cells || !duplicates || model->matrices.failed)
        return false;
    model->duplicates.size += lines * sizeof *duplicates;
    if (model->given.cells)
        memcpy(cells, model->given.cells, (size_t)slice->columns * slice->rows * sizeof *cells);

    new_matrix matrix = {{slice->columns, slice->rows},
                         cells,
                         {duplicates, duplicates + slice->columns},
                         {liken(model, &predictors[0], duplicates + lines),
                          liken(model, &predictors[1], duplicates + lines + room)}};
    code_duplicates(model, &matrix, FILES);
    code_duplicates(model, &matrix, RANKS);
    if (!model->malformed)
        code_cells(model, &matrix);
    return !model->malformed;
}
