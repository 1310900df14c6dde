/* Coding a slice with a new matrix, by likeness to the slices with White's king one square to the
 * left and one rank earlier: its base, its cuts, which lines repeat others, and the other cells. */
#include "table/model.h"

#include <string.h>

enum {
    FILES,
    RANKS
};

typedef struct cut_list {
    const uint16_t *starts;
    int count;
} cut_list;

static cut_list cuts_of(const mntb_model *model, uint32_t number, int axis)
{
    const mntb_slice *slice = &model->slices[number];
    const uint16_t *starts = mntb_model_words(model) + slice->starts;
    return axis == FILES ? (cut_list){starts, slice->columns}
                         : (cut_list){starts + slice->columns, slice->rows};
}

static uint16_t code_base(mntb_model *model)
{
    int left = model->slices[model->around[LEFT]].base;
    int above = model->slices[model->around[ABOVE]].base;
    int corner = model->slices[model->around[ABOVE_LEFT]].base;
    mntb_guesses guesses = mntb_guess(left + above - corner, left, above, left + 1, left - 1,
                                      above + 1, above - 1, corner);
    uint16_t base = model->given ? (uint16_t)model->given->base : 0;
    if (mntb_code_guess(&model->coder, model->odds.base, guesses, &base))
        return base;
    return mntb_code_near(&model->coder, &model->odds.far_base, left > above ? left : above, base);
}

/* Walks through a list of starts, and then stays on the board's edge. */
typedef struct cut_walk {
    cut_list cuts;
    int at, start;
} cut_walk;

static inline void walk_on(cut_walk *walk, int last, int length)
{
    walk->at += walk->start <= last;
    bool inside = walk->at < walk->cuts.count;
    int start = walk->cuts.starts[inside ? walk->at : 0];
    walk->start = start | (length & ((int)inside - 1)); /* the first start is 0 */
}

/* The first start past `last`. Most calls take no step or one, so that one has no branch. */
static inline int next_cut(cut_walk *walk, int last, int length)
{
    do
        walk_on(walk, last, length);
    while (walk->start <= last);
    return walk->start;
}

/* Writes the starts, and returns their number. The board's edge is coded as one more. */
static int code_cuts(mntb_model *model, int axis, uint16_t *starts)
{
    int length = axis == FILES ? model->board.files : model->board.ranks;
    int king = axis == FILES ? model->white_king.file : model->white_king.rank;
    cut_walk level = {.cuts = cuts_of(model, model->around[axis == FILES ? ABOVE : LEFT], axis)};
    cut_walk behind = {.cuts = cuts_of(model, model->around[axis == FILES ? LEFT : ABOVE], axis)};
    cut_walk aslant = {.cuts = cuts_of(model, model->around[ABOVE_RIGHT], axis)}, trailing = behind;
    const mntb_grid *given = model->given;
    cut_list own = !given          ? (cut_list){0}
                   : axis == FILES ? (cut_list){given->file_starts, given->columns}
                                   : (cut_list){given->rank_starts, given->rows};
    int count = 0;
    for (int last = 0; last < length;) {
        starts[count++] = (uint16_t)last;
        if (last == length - 1)
            break;
        /* In the slice behind, the king's own cuts are one line short of where they are now. */
        int followed =
            next_cut(&trailing, last - ((last > 1) & ((unsigned)(last - king) <= 1)), length);
        followed += (unsigned)(followed + 1 - king) <= 1;
        int same = next_cut(&level, last, length), at_king = last < king ? king : king + 1;
        mntb_guesses guesses = mntb_guess(
            same, followed, next_cut(&behind, last, length), next_cut(&aslant, last, length),
            at_king > last ? at_king : MNTB_NO_GUESS, last + 1,
            same < length ? same + 1 : MNTB_NO_GUESS, same - 1 > last ? same - 1 : MNTB_NO_GUESS);
        uint16_t coded = count < own.count ? own.starts[count] : (uint16_t)length;
        int next = mntb_code_guess(&model->coder, model->odds.cut, guesses, &coded)
                       ? coded
                       : last + 1 +
                             (int)mntb_code_number(&model->coder, &model->odds.far_cut,
                                                   (uint32_t)(coded - last - 1));
        model->malformed |= next <= last || next > length;
        last = model->malformed ? length : next;
    }
    return count;
}

/* One of the two slices that the matrix is compared with. */
typedef struct likeness {
    const uint16_t *cells, *twins[2];
    int columns, base_above;
    uint16_t *line_at[2]; /* for each of the new matrix's lines, its line at that line's start */
    uint16_t *latest;     /* room for a word for each of its lines */
} likeness;

typedef struct new_matrix {
    int counts[2];
    uint16_t *cells;
    uint16_t *twins[2]; /* for each line, the first one that equals it */
    likeness like[2];
} new_matrix;

static likeness liken(const mntb_model *model, uint32_t number, uint16_t *room)
{
    const mntb_slice *slice = &model->slices[number];
    const uint16_t *twins =
        (uint16_t *)model->twins.bytes + mntb_model_matrix(model, number)->twins;
    likeness like = {mntb_model_words(model) + slice->cells,
                     {twins, twins + slice->columns},
                     slice->columns,
                     slice->base - model->slices[model->number].base,
                     {room, room + model->slices[model->number].columns},
                     room + model->slices[model->number].columns +
                         model->slices[model->number].rows};
    for (int axis = FILES; axis <= RANKS; axis++) {
        cut_list own = cuts_of(model, model->number, axis), other = cuts_of(model, number, axis);
        cut_walk walk = {.cuts = other};
        for (int line = 0; line < own.count; line++) {
            next_cut(&walk, own.starts[line], UINT16_MAX);
            like.line_at[axis][line] = (uint16_t)(walk.at - 1);
        }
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

static uint16_t given_twin(const mntb_grid *given, int axis, const uint16_t *twins, int line)
{
    ptrdiff_t along = axis == FILES ? given->columns : 1,
              across = axis == FILES ? 1 : given->columns;
    int length = axis == FILES ? given->rows : given->columns;
    for (int twin = 0; twin < line - 1; twin++)
        if (twins[twin] == twin &&
            same_lines(given->cells + twin * across, given->cells + line * across, length, along))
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
        for (const likeness *like = matrix->like; like < matrix->like + 2; like++)
            like->latest[like->twins[axis][like->line_at[axis][line]]] = UINT16_MAX;
    for (int line = 0; line < matrix->counts[axis] && !model->malformed; line++) {
        twins[line] = (uint16_t)line;
        if (line < 2)
            continue;
        int before = twins[line - 1];
        bool repeated = before < line - 1;
        mntb_guesses guesses = mntb_guess(like_twin(&matrix->like[0], axis, twins, line),
                                          like_twin(&matrix->like[1], axis, twins, line), line,
                                          twins[line - 2], twins[line > 2 ? line - 3 : line - 1],
                                          twins[repeated && before ? before - 1 : line - 1],
                                          twins[repeated ? before + 1 : line - 1], 0);
        guesses |= guesses == (int16_t)before; /* becomes MNTB_NO_GUESS */
        uint16_t twin = model->given ? given_twin(model->given, axis, twins, line) : 0;
        if (!mntb_code_guess(&model->coder, model->odds.twin, guesses, &twin))
            twin = (uint16_t)mntb_code_number(&model->coder, &model->odds.far_twin, twin);
        model->malformed |= twin > line;
        twins[line] = twin;
    }
}

typedef struct surroundings {
    int left, above, trend;
} surroundings;

/* A choice that compilers would turn into a branch, which the data would not let anyone predict. */
static inline int pick(bool first, int a, int b)
{
    return b ^ ((a ^ b) & -(int)first);
}

/* Returns the like slice's distance here, on the new base. `by_analogy` becomes the cell that
 * stands to its neighbours as the like slice's does. */
static inline int consult(const likeness *like, int column, int row, surroundings near,
                          int *by_analogy)
{
    const uint16_t *columns = like->line_at[FILES], *rows = like->line_at[RANKS];
    const uint16_t *line = like->cells + (ptrdiff_t)rows[row] * like->columns;
    int here = line[columns[column]], left = column ? line[columns[column - 1]] : 0;
    int above = row ? like->cells[rows[row - 1] * like->columns + columns[column]] : 0;
    int as_left = pick(here == above, near.trend, near.left);
    int sloped = row ? near.above + here - above : near.left + here - left;
    *by_analogy = pick(here == left, as_left, sloped);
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
    mntb_guesses guesses =
        mntb_guess(*remembered - 1, analogy[0], analogy[1], direct[0], direct[1], near.trend,
                   column ? left : MNTB_NO_GUESS, row ? above : MNTB_NO_GUESS);
    uint16_t cell = model->given ? model->given->cells[at] : 0;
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

static bool code_outline(mntb_model *model, mntb_slice *slice)
{
    size_t most = (size_t)model->board.files + (size_t)model->board.ranks;
    uint16_t *starts = mntb_model_extend(model, most);
    if (!starts)
        return false;
    slice->base = code_base(model);
    slice->columns = (uint16_t)code_cuts(model, FILES, starts);
    slice->rows = (uint16_t)code_cuts(model, RANKS, starts + slice->columns);
    slice->starts = (uint32_t)(starts - mntb_model_words(model));
    slice->cells = slice->starts + slice->columns + slice->rows;
    model->words.size = slice->cells * sizeof *starts;
    return !model->malformed;
}

bool mntb_code_new_matrix(mntb_model *model)
{
    mntb_slice *slice = &model->slices[model->number];
    if (!code_outline(model, slice))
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

    new_matrix matrix = {{slice->columns, slice->rows},
                         cells,
                         {twins, twins + slice->columns},
                         {liken(model, model->around[LEFT], twins + lines),
                          liken(model, model->around[ABOVE], twins + lines + room)}};
    code_twins(model, &matrix, FILES);
    code_twins(model, &matrix, RANKS);
    if (!model->malformed)
        code_cells(model, &matrix);
    return !model->malformed;
}
