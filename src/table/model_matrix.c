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
    mntb_guesses guesses = {{mntb_four_guesses(left + above - corner, left, above, left + 1),
                             mntb_four_guesses(left - 1, above + 1, above - 1, corner)}};
    uint16_t base = model->given ? (uint16_t)model->given->base : 0;
    if (mntb_code_guess(&model->coder, model->odds.base, guesses, &base))
        return base;
    return mntb_code_near(&model->coder, &model->odds.far_base, left > above ? left : above, base);
}

/* Drops the starts up to `last`, and returns the next one. */
static int next_cut(cut_list *cuts, int last, int length)
{
    for (; cuts->count && *cuts->starts <= last; cuts->count--)
        cuts->starts++;
    return cuts->count ? *cuts->starts : length;
}

/* Writes the starts, and returns their number. The board's edge is coded as one more. */
static int code_cuts(mntb_model *model, int axis, uint16_t *starts)
{
    int length = axis == FILES ? model->board.files : model->board.ranks;
    int king = axis == FILES ? model->white_king.file : model->white_king.rank;
    cut_list level = cuts_of(model, model->around[axis == FILES ? ABOVE : LEFT], axis);
    cut_list behind = cuts_of(model, model->around[axis == FILES ? LEFT : ABOVE], axis);
    cut_list aslant = cuts_of(model, model->around[ABOVE_RIGHT], axis), trailing = behind;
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
            next_cut(&trailing, last - (last > 1 && (unsigned)(last - king) <= 1), length);
        followed += (unsigned)(followed + 1 - king) <= 1;
        int same = next_cut(&level, last, length), at_king = last < king ? king : king + 1;
        mntb_guesses guesses = {
            {mntb_four_guesses(same, followed, next_cut(&behind, last, length),
                               next_cut(&aslant, last, length)),
             mntb_four_guesses(at_king > last ? at_king : MNTB_NO_GUESS, last + 1,
                               same < length ? same + 1 : MNTB_NO_GUESS,
                               same - 1 > last ? same - 1 : MNTB_NO_GUESS)}};
        uint16_t coded = (uint16_t)next_cut(&own, last, length);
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
                     {room, room + model->slices[model->number].columns}};
    for (int axis = FILES; axis <= RANKS; axis++) {
        cut_list own = cuts_of(model, model->number, axis), other = cuts_of(model, number, axis);
        for (int line = 0, at = 0; line < own.count; line++) {
            while (at + 1 < other.count && other.starts[at + 1] <= own.starts[line])
                at++;
            like.line_at[axis][line] = (uint16_t)at;
        }
    }
    return like;
}

static uint16_t given_twin(const mntb_grid *given, int axis, int line)
{
    if (!given)
        return 0;
    ptrdiff_t along = axis == FILES ? given->columns : 1,
              across = axis == FILES ? 1 : given->columns;
    int length = axis == FILES ? given->rows : given->columns, twin = 0;
    for (int i = 0; i < length;) {
        bool same =
            given->cells[twin * across + i * along] == given->cells[line * across + i * along];
        twin += !same;
        i = same ? i + 1 : 0;
    }
    return (uint16_t)twin;
}

/* Lines that are twins in a like slice are likely to be twins here. */
static int like_twin(const likeness *like, int axis, const uint16_t *twins, int line)
{
    const uint16_t *at = like->line_at[axis];
    for (int earlier = line - 2; earlier >= 0; earlier--)
        if (like->twins[axis][at[earlier]] == like->twins[axis][at[line]])
            return twins[earlier];
    return line;
}

/* Neighbouring lines always differ. */
static void code_twins(mntb_model *model, new_matrix *matrix, int axis)
{
    uint16_t *twins = matrix->twins[axis];
    for (int line = 0; line < matrix->counts[axis] && !model->malformed; line++) {
        twins[line] = (uint16_t)line;
        if (line < 2)
            continue;
        int before = twins[line - 1];
        int tried[] = {like_twin(&matrix->like[0], axis, twins, line),
                       like_twin(&matrix->like[1], axis, twins, line),
                       line,
                       twins[line - 2],
                       line > 2 ? twins[line - 3] : before,
                       before && before < line - 1 ? twins[before - 1] : before,
                       before < line - 1 ? twins[before + 1] : before,
                       0};
        for (int i = 0; i < MNTB_GUESSES; i++)
            tried[i] = tried[i] == before ? MNTB_NO_GUESS : tried[i];
        mntb_guesses guesses = {{mntb_four_guesses(tried[0], tried[1], tried[2], tried[3]),
                                 mntb_four_guesses(tried[4], tried[5], tried[6], tried[7])}};
        uint16_t twin = given_twin(model->given, axis, line);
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
    int as_left = here == above ? near.trend : near.left;
    int sloped = row ? near.above + here - above : near.left + here - left;
    *by_analogy = here == left ? as_left : sloped;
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

    uint64_t key = mntb_four_guesses(left, above, direct[0], direct[1]) + ((uint64_t)corner << 8);
    uint16_t *remembered = &model->cell_memory[key * 0x9e3779b97f4a7c15 >> (64 - CELL_MEMORY_BITS)];
    mntb_guesses guesses = {{mntb_four_guesses(*remembered - 1, analogy[0], analogy[1], direct[0]),
                             mntb_four_guesses(direct[1], near.trend, column ? left : MNTB_NO_GUESS,
                                               row ? above : MNTB_NO_GUESS)}};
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
    uint16_t *twins = mntb_buffer_reserve(&model->twins, 3 * lines * sizeof *twins);
    if (!cells || !twins || model->matrices.failed)
        return false;
    model->twins.size += lines * sizeof *twins;

    new_matrix matrix = {{slice->columns, slice->rows},
                         cells,
                         {twins, twins + slice->columns},
                         {liken(model, model->around[LEFT], twins + lines),
                          liken(model, model->around[ABOVE], twins + 2 * lines)}};
    code_twins(model, &matrix, FILES);
    code_twins(model, &matrix, RANKS);
    if (!model->malformed)
        code_cells(model, &matrix);
    return !model->malformed;
}
