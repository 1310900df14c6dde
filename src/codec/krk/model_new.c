/* Coding a slice with a new matrix, by likeness to its neighbours: its base, its cuts, which lines
 * repeat others, and the other cells. */
#include "codec/krk/model.h"

enum {
    GUIDES = 4,    /* neighbours whose cuts are consulted */
    LIKENESSES = 2 /* the first of them, whose cells are too */
};

/* A neighbour, with its cuts carried to the present kings. The board's edge ends each list. */
typedef struct guide {
    uint32_t number;
    const uint16_t *cuts[2];
} guide;

/* The first neighbours that are present, taken round again if there are too few. */
static bool find_guides(mntb_model *model, guide guides[GUIDES])
{
    unsigned present = mntb_lanes_set(mntb_lanes_load(model->around) != 0), left = present;
    size_t words = 0;
    for (guide *next = guides; next < guides + GUIDES; next++) {
        next->number = present ? model->around[__builtin_ctz(left)] : 0;
        left = left & (left - 1) ? left & (left - 1) : present;
        words += (size_t)model->slices[next->number].columns + model->slices[next->number].rows;
    }
    uint16_t *end = mntb_buffer_reserve(&model->scratch, words * sizeof *end);
    if (!end)
        return false;
    slice_notes here = model->notes[model->number];
    for (guide *next = guides; next < guides + GUIDES; next++) {
        const mntb_slice *slice = &model->slices[next->number];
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

static uint16_t code_base(mntb_model *model, const guide *guides)
{
    int a = model->slices[guides[0].number].base, b = model->slices[guides[1].number].base;
    mntb_lanes guesses = mntb_guess(mntb_expected_base(model, a), a, b, a + 1, a - 1, b + 1, b - 1,
                                    model->slices[guides[2].number].base);
    const mntb_record *given = model->given;
    uint16_t base = given ? mntb_record_components(given)[given->columns + given->rows] : 0;
    if (mntb_code_guess(&model->coder, model->odds.base, guesses, &base))
        return base;
    return mntb_code_near(&model->coder, &model->odds.far_base, a, base);
}

/* The first cut past `line`. Most calls take no step or one, so that one has no branch. */
static inline const uint16_t *cut_past(const uint16_t *cut, int line)
{
    do
        cut += *cut <= line;
    while (*cut <= line);
    return cut;
}

/* Writes the starts, and returns their number. The board's edge is coded as one more. */
static int code_cuts(mntb_model *model, const guide *guides, int axis, uint16_t *starts)
{
    const mntb_record *given = model->given;
    int given_count = !given ? 0 : axis == FILES ? given->columns : given->rows;
    const uint16_t *given_starts =
        given ? mntb_record_components(given) + (axis == FILES ? 0 : given->columns) : NULL;
    const uint16_t *next[GUIDES];
    for (int i = 0; i < GUIDES; i++)
        next[i] = guides[i].cuts[axis];
    int side = mntb_model_side(model, axis), count = 0;
    for (int last = 0; last < side;) {
        starts[count++] = (uint16_t)last;
        if (last == side - 1)
            break;
#pragma GCC unroll 4
        for (int i = 0; i < GUIDES; i++)
            next[i] = cut_past(next[i], last);
        int first = *next[0];
        mntb_lanes guesses =
            mntb_guess(first, *next[1], *next[2], *next[3], side, last + 1, first + 1, first - 1);
        guesses |= (guesses == (int16_t)last) | (guesses > (int16_t)side); /* MNTB_NO_GUESS */
        uint16_t cut = count < given_count ? given_starts[count] : (uint16_t)side;
        int coded = mntb_code_guess(&model->coder, model->odds.cut, guesses, &cut)
                        ? cut
                        : last + 1 +
                              (int)mntb_code_number(&model->coder, &model->odds.far_cut,
                                                    (uint32_t)(cut - last - 1));
        model->malformed |= coded > side;
        last = coded;
    }
    return count;
}

/* One of the slices that the matrix is compared with. */
typedef struct likeness {
    const uint16_t *cells, *twins[2];
    int columns, base_above;
    uint16_t *line_at[2]; /* for each of the new matrix's lines, its line at that line's middle */
    uint16_t *latest;     /* room for a word for each of its lines */
} likeness;

typedef struct new_matrix {
    int counts[2];
    uint16_t *cells;    /* the encoder has them all from the start */
    uint16_t *twins[2]; /* for each line, the first one that equals it */
    likeness like[LIKENESSES];
} new_matrix;

static likeness liken(const mntb_model *model, const guide *other, uint16_t *room)
{
    const mntb_slice *own = &model->slices[model->number], *slice = &model->slices[other->number];
    const uint16_t *twins =
        (uint16_t *)model->twins.bytes + mntb_model_matrix(model, other->number)->twins;
    likeness like = {mntb_model_words(model) + slice->cells,
                     {twins, twins + slice->columns},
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

static uint16_t find_twin(const new_matrix *matrix, int axis, int line)
{
    const uint16_t *twins = matrix->twins[axis];
    ptrdiff_t columns = matrix->counts[FILES];
    ptrdiff_t along = axis == FILES ? columns : 1, across = axis == FILES ? 1 : columns;
    int length = matrix->counts[!axis];
    for (int twin = 0; twin < line - 1; twin++)
        if (twins[twin] == twin &&
            same_lines(matrix->cells + twin * across, matrix->cells + line * across, length, along))
            return (uint16_t)twin;
    return (uint16_t)line;
}

/* Lines that are twins in a like slice are likely to be twins here. `latest` holds, for each of
 * its lines, the twin of the last line here that maps to it or to one of its twins. */
static inline int like_twin(const likeness *like, int axis, const uint16_t *twins, int line)
{
    const uint16_t *at = like->line_at[axis], *theirs = like->twins[axis];
    like->latest[theirs[at[line - 2]]] = twins[line - 2];
    int twin = like->latest[theirs[at[line]]];
    return twin < line ? twin : line;
}

/* Neighbouring lines always differ. */
static void code_twins(mntb_model *model, new_matrix *matrix, int axis)
{
    uint16_t *twins = matrix->twins[axis];
    for (int line = 0; line < matrix->counts[axis]; line++)
        for (const likeness *like = matrix->like; like < matrix->like + LIKENESSES; like++)
            like->latest[like->twins[axis][like->line_at[axis][line]]] = UINT16_MAX;
    for (int line = 0; line < matrix->counts[axis] && !model->malformed; line++) {
        twins[line] = (uint16_t)line;
        if (line < 2)
            continue;
        int before = twins[line - 1];
        bool repeated = before < line - 1;
        mntb_lanes guesses = mntb_guess(like_twin(&matrix->like[0], axis, twins, line),
                                        like_twin(&matrix->like[1], axis, twins, line), line,
                                        twins[line - 2], twins[line > 2 ? line - 3 : line - 1],
                                        twins[repeated && before ? before - 1 : line - 1],
                                        twins[repeated ? before + 1 : line - 1], 0);
        guesses |= guesses == (int16_t)before; /* becomes MNTB_NO_GUESS */
        uint16_t twin = model->given ? find_twin(matrix, axis, line) : 0;
        if (!mntb_code_guess(&model->coder, model->odds.twin, guesses, &twin))
            twin = (uint16_t)mntb_code_number(&model->coder, &model->odds.far_twin, twin);
        model->malformed |= twin > line;
        twins[line] = twin;
    }
}

typedef struct surroundings {
    int left, above, trend;
} surroundings;

/* Returns the like slice's distance here, on the new base. `by_analogy` becomes the cell that
 * stands to its neighbours as the like slice's does. */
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
    uint16_t cell = model->given ? matrix->cells[at] : 0;
    if (!mntb_code_guess(&model->coder, model->odds.cell, guesses, &cell))
        cell = mntb_code_near(&model->coder, &model->odds.far_cell,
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
        if (matrix->twins[RANKS][row] != row) {
            memcpy(cells, matrix->cells + matrix->twins[RANKS][row] * columns,
                   columns * sizeof *cells);
            continue;
        }
        for (int column = 0; column < (int)columns; column++) {
            int twin = matrix->twins[FILES][column];
            cells[column] = twin == column ? code_cell(model, matrix, column, row) : cells[twin];
        }
    }
}

static bool code_outline(mntb_model *model, const guide *guides, mntb_slice *slice)
{
    size_t most = (size_t)model->board.files + (size_t)model->board.ranks;
    uint16_t *starts = mntb_model_extend(model, most);
    if (!starts)
        return false;
    slice->base = code_base(model, guides);
    slice->columns = (uint16_t)code_cuts(model, guides, FILES, starts);
    slice->rows = (uint16_t)code_cuts(model, guides, RANKS, starts + slice->columns);
    slice->starts = (uint32_t)(starts - mntb_model_words(model));
    slice->cells = slice->starts + slice->columns + slice->rows;
    model->words.size = slice->cells * sizeof *starts;
    return !model->malformed;
}

bool mntb_code_new_matrix(mntb_model *model)
{
    mntb_slice *slice = &model->slices[model->number];
    guide guides[GUIDES];
    if (!find_guides(model, guides) || !code_outline(model, guides, slice))
        return false;
    size_t lines = (size_t)slice->columns + slice->rows;
    matrix_notes notes = {.cells = slice->cells,
                          .twins = (uint32_t)(model->twins.size / sizeof(uint16_t)),
                          .columns = slice->columns,
                          .rows = slice->rows};
    mntb_buffer_append(&model->matrices, &notes, sizeof notes);
    uint16_t *cells = mntb_model_extend(model, (size_t)slice->columns * slice->rows);
    /* The twins are kept. The two likenesses borrow the room after them. */
    size_t room = lines + (size_t)model->board.ranks;
    uint16_t *twins = mntb_buffer_reserve(&model->twins, (lines + 2 * room) * sizeof *twins);
    if (!cells || !twins || model->matrices.failed)
        return false;
    model->twins.size += lines * sizeof *twins;
    if (model->given)
        mntb_record_unpack(model->given, cells);

    new_matrix matrix = {
        {slice->columns, slice->rows},
        cells,
        {twins, twins + slice->columns},
        {liken(model, &guides[0], twins + lines), liken(model, &guides[1], twins + lines + room)}};
    code_twins(model, &matrix, FILES);
    code_twins(model, &matrix, RANKS);
    if (!model->malformed)
        code_cells(model, &matrix);
    return !model->malformed;
}
