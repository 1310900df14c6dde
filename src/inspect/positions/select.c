/* The table is read a slice at a time: all squares of one man, with the others standing still.
 * Symmetric slices have the same values, so only the first of each class is read, and its positions
 * are given in every image. The positions that pass are numbered as they come, so that a sample,
 * which is a list of numbers, can step over a whole rectangle of equal values. */
#include "inspect/positions/select.h"

#include "base/error.h"
#include "base/progress.h"
#include "inspect/positions/images.h"
#include "inspect/positions/sample.h"
#include "inspect/review/judge.h"

typedef struct walk {
    const table_view *view;
    mntb_position_filter filter;
    mntb_position_sink sink;
    mntb_progress progress;
    unsigned symmetries;
    men_order lifted, standing; /* the man that a slice moves, and the others */
    men_order shown;
    mntb_position position;
    mntb_rectangles slice;
    int32_t *other_side; /* the same slice with the other side to move */
    uint64_t passed;
    const uint64_t *wanted; /* the numbers still to give, or NULL for all */
    bool done;
} walk;

/* A slice, and the symmetries that keep it or give each of its images once. */
typedef struct slice_class {
    placed_men men;
    unsigned keeping;
    int image_count;
    mntb_symmetry images[MNTB_SYMMETRIES];
} slice_class;

static bool tests_each_position(const mntb_position_filter *filter)
{
    return filter->zugzwang || filter->only_moves;
}

static void place(walk *self, const placed_men *men)
{
    for (int man = 0; man < self->position.piece_count; man++)
        self->position.pieces[man].square = mntb_square_of(self->position.board, men->squares[man]);
}

static void give(walk *self, placed_men men, mntb_symmetry symmetry, int32_t value)
{
    const mntb_ending *ending = &self->view->ending;
    men = self->filter.classes ? first_image(ending, self->symmetries, &self->shown, &men)
                               : image_of_men(ending, symmetry, &men);
    place(self, &men);
    self->done = !self->sink.take(self->sink.context, &self->position, value) ||
                 (self->wanted && *++self->wanted == UINT64_MAX);
}

/* `corner` is the first square of a rectangle. */
static void offer(walk *self, const slice_class *slice, int32_t corner, mntb_board size,
                  int32_t value)
{
    uint64_t copies = self->filter.classes ? 1 : (uint64_t)slice->image_count;
    uint64_t first = self->passed, count = (uint64_t)mntb_area(size) * copies;
    self->passed += count;
    for (uint64_t i = 0; !self->done && (i = self->wanted ? *self->wanted - first : i) < count;
         i++) {
        placed_men men = slice->men;
        men.squares[self->view->fastest_man] =
            corner +
            mntb_square_index(self->position.board, mntb_square_of(size, (int32_t)(i / copies)));
        give(self, men, slice->images[i % copies], value);
    }
}

/* In a slice that is its own image, only some squares start a class. */
static void offer_classes(walk *self, const slice_class *slice, int32_t corner, mntb_board size,
                          int32_t value)
{
    for (int32_t i = 0; i < mntb_area(size); i++) {
        placed_men men = slice->men;
        int32_t square = men.squares[self->view->fastest_man] =
            corner + mntb_square_index(self->position.board, mntb_square_of(size, i));
        placed_men first = first_image(&self->view->ending, slice->keeping, &self->lifted, &men);
        if (first.squares[self->view->fastest_man] == square)
            offer(self, slice, square, (mntb_board){1, 1}, value);
    }
}

static mntb_status read_slice(walk *self, int side, mntb_error *error)
{
    const table_view *view = self->view;
    mntb_status status = MNTB_OK;
    self->position.side_to_move = !side;
    if (self->filter.zugzwang)
        status = view_slice(view, &self->position, view->fastest_man, self->other_side, error);
    self->position.side_to_move = (uint8_t)side;
    if (status != MNTB_OK)
        return status;
    if (view->has_rectangles && !tests_each_position(&self->filter))
        return mntb_probe_rectangles(view->tablebase, &self->position, &self->slice, error);
    return view_slice(view, &self->position, view->fastest_man, self->slice.plies, error);
}

/* The filters that the value alone does not settle. The slice has a cell for each square. */
static mntb_status test_position(walk *self, const slice_class *slice, int32_t square, bool *passes,
                                 mntb_error *error)
{
    const mntb_position_filter *filter = &self->filter;
    *passes = !filter->zugzwang ||
              is_wanted_zugzwang(self->view, filter, self->position.side_to_move,
                                 self->slice.plies[square], self->other_side[square]);
    if (!*passes || !filter->only_moves)
        return MNTB_OK;
    placed_men men = slice->men;
    men.squares[self->view->fastest_man] = square;
    place(self, &men);
    return has_only_line(self->view->tablebase, &self->position, filter->only_moves, passes, error);
}

static mntb_status search_slice(walk *self, const slice_class *slice, mntb_error *error)
{
    const mntb_rectangles *cells = &self->slice;
    const int32_t *files = cells->first_files, *ranks = cells->first_ranks;
    mntb_status status = MNTB_OK;
    for (int32_t row = 0, cell = 0; row < cells->rows; row++)
        for (int32_t column = 0; column < cells->columns; column++, cell++) {
            int32_t value = cells->plies[cell];
            bool passes =
                filter_passes(self->view, &self->filter, self->position.side_to_move, value);
            if (passes && tests_each_position(&self->filter) &&
                (status = test_position(self, slice, cell, &passes, error)))
                return status;
            if (!passes)
                continue;
            mntb_board size = {files[column + 1] - files[column], ranks[row + 1] - ranks[row]};
            (self->filter.classes && slice->keeping > 1 ? offer_classes : offer)(
                self, slice, ranks[row] * self->position.board.files + files[column], size, value);
        }
    return MNTB_OK;
}

/* False unless the slice is the first of its class. */
static bool classify(const walk *self, slice_class *slice)
{
    placed_men images[MNTB_SYMMETRIES];
    for (mntb_symmetry symmetry = 0; self->symmetries >> symmetry; symmetry++) {
        if (!(self->symmetries >> symmetry & 1))
            continue;
        placed_men *image = &images[slice->image_count];
        *image = image_of_men(&self->view->ending, symmetry, &slice->men);
        int order = compare_placements(&self->standing, image, &slice->men), earlier = 0;
        if (order < 0)
            return false;
        slice->keeping |= (unsigned)(order == 0) << symmetry;
        while (compare_placements(&self->standing, image, &images[earlier]))
            earlier++;
        if (earlier == slice->image_count)
            slice->images[slice->image_count++] = symmetry;
    }
    return true;
}

static bool next_placement(const walk *self, placed_men *men)
{
    for (int i = self->standing.count - 1; i > 0; i--) {
        int32_t *square = &men->squares[self->standing.men[i]];
        if (++*square < mntb_area(self->position.board))
            return true;
        *square = 0;
    }
    return false;
}

/* All the slices with the slowest man on one square. */
static mntb_status search_slices_at(walk *self, int32_t square, double fraction, mntb_error *error)
{
    placed_men men = {{0}};
    men.squares[self->view->slowest_man] = square;
    mntb_status status = MNTB_OK;
    unsigned slices = 0;
    do {
        slice_class slice = {.men = men};
        if (slices++ % 1024 == 0 && !mntb_go_on(self->progress, "searching", fraction))
            return MNTB_FAIL(error, MNTB_INTERRUPTED, "the search was interrupted");
        if (!classify(self, &slice))
            continue;
        for (int side = MNTB_WHITE; side <= MNTB_BLACK && !status; side++) {
            place(self, &men);
            if (self->filter.sides >> side & 1 && !(status = read_slice(self, side, error)))
                status = search_slice(self, &slice, error);
        }
    } while (!status && !self->done && next_placement(self, &men));
    return status;
}

/* Whether the square is the first of its symmetric images. */
static bool is_home(const walk *self, int32_t square)
{
    placed_men men = {{square}};
    return first_image(&self->view->ending, self->symmetries, &(men_order){1, {0}}, &men)
               .squares[0] == square;
}

static mntb_status search_table(walk *self, mntb_error *error)
{
    int32_t area = mntb_area(self->position.board), homes = 0, done = 0;
    for (int32_t square = 0; square < area; square++)
        homes += is_home(self, square);
    mntb_status status = MNTB_OK;
    self->passed = 0;
    for (int32_t square = 0; square < area && self->filter.sides && !status && !self->done;
         square++)
        if (is_home(self, square))
            status = search_slices_at(self, square, (double)done++ / homes, error);
    return status;
}

/* If the statistics cannot tell how many pass, a first search only counts. */
static mntb_status search_sample(walk *self, mntb_error *error)
{
    static const uint64_t none = UINT64_MAX;
    self->wanted = &none;
    self->passed = count_passing(self->view, &self->filter);
    mntb_status status = self->filter.classes || tests_each_position(&self->filter)
                             ? search_table(self, error)
                             : MNTB_OK;
    if (status != MNTB_OK || !self->passed)
        return status;
    uint64_t count = self->filter.sample < self->passed ? self->filter.sample : self->passed;
    uint64_t *numbers = draw_sample(count, self->passed, self->filter.seed);
    self->wanted = numbers;
    status = numbers ? search_table(self, error) : mntb_no_memory(error, "the sample");
    free(numbers);
    return status;
}

mntb_status select_positions(const table_view *view, mntb_position_filter filter,
                             mntb_position_sink sink, mntb_progress progress, mntb_error *error)
{
    mntb_board board = view->ending.board;
    mntb_material material = view->ending.material;
    size_t area = (size_t)mntb_area(board), lines = (size_t)board.files + (size_t)board.ranks + 2;
    int32_t *memory = calloc(2 * area + lines, sizeof *memory);
    if (!memory)
        return mntb_no_memory(error, "a slice");
    narrow_filter(view, &filter);
    walk self = {
        view,
        filter,
        sink,
        progress,
        mntb_ending_symmetries(&view->ending),
        .standing = order_men(material, view->slowest_man, view->fastest_man),
        .lifted = {1, {view->fastest_man}},
        .shown = order_men(material, 0, -1),
        .position = view_position(view, MNTB_WHITE),
        .slice = {board.files, board.ranks, memory, memory + board.files + 1, memory + lines},
        .other_side = memory + lines + area};
    for (int32_t file = 0; file <= board.files; file++)
        self.slice.first_files[file] = file;
    for (int32_t rank = 0; rank <= board.ranks; rank++)
        self.slice.first_ranks[rank] = rank;
    mntb_status status = filter.sample ? search_sample(&self, error) : search_table(&self, error);
    free(memory);
    return status;
}
