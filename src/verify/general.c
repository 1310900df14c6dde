/* The method for any ending. The values of a slab (slab.h) are derived from their successors', and
 * compared with the table's. Of the slabs that are images of one another only the first is derived.
 * Each of its rows is compared with the table's row in every image, so every position is read. */
#include "derive.h"
#include "failure.h"
#include "row.h"

enum {
    TASK_CELLS = 1 << 18, /* smaller slabs share a task */
    MOST_CELLS = 1 << 26,
    SAMPLE_TASKS = 8 /* for each side to move */
};

/* The slabs with one side to move. They are numbered as the outer men's placements are, but the
 * first of those men stands only at a home: on a square that no symmetry takes to a lower one. */
typedef struct turn {
    placement men;
    slab_shape shape;
    uint64_t slabs_per_home, slabs, slabs_per_task, tasks;
} turn;

typedef struct workspace {
    examiner *worker;
    deriver rules;
    turn turns[2];
    int32_t *images;     /* for each symmetry, the image of each square */
    int32_t *rearranged; /* a row */
    int32_t *homes;
    int home_count;
} workspace;

/* ---- One row ---- */

/* `stored` is the row's image. `expected` is read backward if `direction` is -1. */
static inline void compare_image(examiner *worker, const placement *men, int symmetry,
                                 const int32_t *stored, const int32_t *expected,
                                 ptrdiff_t direction)
{
    int area = area_of(men->board);
    int32_t differences = 0;
    for (int king = 0; king < area; king++)
        differences |= stored[king] ^ expected[direction * king];
    for (int king = 0; differences && king < area; king++)
        if (stored[king] != expected[direction * king]) {
            placement image = *men;
            for (int man = 0; man < men->count; man++)
                image.men[man].square = image_of(men->board, symmetry, men->men[man].square);
            image.men[MNTB_BLACK].square = square_of(men->board, king);
            verify_note_fault(&worker->found, &image, stored[king], expected[direction * king], 1);
        }
}

static const int32_t *row_of_image(const int32_t *rows, int area, unsigned ways, int symmetry)
{
    return rows + (ptrdiff_t)area * order_of(ways & ((1U << symmetry) - 1));
}

/* A half turn reverses a row, so one rearranged row serves two symmetries. */
VECTORISED static void compare_row(workspace *self, const placement *men, unsigned ways,
                                   const int32_t *derived)
{
    int area = area_of(men->board);
    const int32_t *stored = verify_read_images(self->worker, men, ways);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        int turned = symmetry ^ (MIRROR_FILES | MIRROR_RANKS);
        if (turned < symmetry || !(is_in(ways, symmetry) || is_in(ways, turned)))
            continue;
        const int32_t *images = self->images + (ptrdiff_t)symmetry * area;
        for (int king = 0; symmetry && king < area; king++)
            self->rearranged[images[king]] = derived[king];
        const int32_t *expected = symmetry ? self->rearranged : derived;
        if (is_in(ways, symmetry))
            compare_image(self->worker, men, symmetry, row_of_image(stored, area, ways, symmetry),
                          expected, 1);
        if (is_in(ways, turned))
            compare_image(self->worker, men, turned, row_of_image(stored, area, ways, turned),
                          expected + area - 1, -1);
    }
}

/* Whether the symmetry takes every man but the kings to its own square, or to a like man's. */
static bool is_own_image(const placement *men, int symmetry)
{
    for (int man = KINGS; man < men->count; man++) {
        mntb_square image = image_of(men->board, symmetry, men->men[man].square);
        bool taken = false;
        for (int like = KINGS; like < men->count; like++)
            taken |= are_same(men->men[like].square, image) && verify_are_alike(men, like, man);
        if (!taken)
            return false;
    }
    return true;
}

/* The row stands for so many `rows`, with its images and its men in any order. */
static void count_row(workspace *self, const placement *men, uint64_t rows, const int32_t *values)
{
    const census counts = self->worker->counts;
    int area = area_of(men->board), side = men->side_to_move;
    for (int king = 0; king < area; king++)
        tally_of(&counts, side, values[king])->placements += rows;
    int white_king = index_of(men->board, men->men[MNTB_WHITE].square);
    for (int symmetry = 1; self->worker->symmetries >> symmetry; symmetry++) {
        const int32_t *images = self->images + (ptrdiff_t)symmetry * area;
        if (is_in(self->worker->symmetries, symmetry) && images[white_king] == white_king &&
            is_own_image(men, symmetry))
            for (int king = 0; king < area; king++)
                if (images[king] == king)
                    tally_of(&counts, side, values[king])->fixed += rows;
    }
}

/* ---- One slab ---- */

/* One symmetry for each image of the slab, or none if an image comes before it. */
static unsigned ways_to_images(const placement *men, const man_list *outer, unsigned group)
{
    uint64_t numbers[SYMMETRIES] = {0};
    for (int symmetry = 0; group >> symmetry; symmetry++) {
        if (!is_in(group, symmetry))
            continue;
        numbers[symmetry] = number_of(men, outer, symmetry);
        if (numbers[symmetry] < numbers[0])
            return 0;
        for (int earlier = 0; earlier < symmetry; earlier++)
            if (is_in(group, earlier) && numbers[earlier] == numbers[symmetry])
                group &= ~(1U << symmetry);
    }
    return group;
}

static bool outer_men_may_stand(const placement *men, const man_list *outer)
{
    bool possible = true;
    for (int i = 0; i < outer->count; i++) {
        mntb_piece piece = men->men[outer->men[i]];
        possible &= piece.kind != MNTB_PAWN ||
                    verify_pawn_may_stand(men, own_rank(men, piece, piece.square.rank));
        for (int j = 0; j < i; j++)
            possible &= !are_same(piece.square, men->men[outer->men[j]].square);
    }
    return possible;
}

/* False if the slab has no positions, or another stands for it. */
static bool examine_slab(workspace *self, placement men, const slab_shape *shape)
{
    unsigned ways = ways_to_images(&men, &shape->outer, self->worker->symmetries);
    if (!ways || !is_in_order(&men, &shape->outer) || !outer_men_may_stand(&men, &shape->outer))
        return false;
    int rows = order_of(ways) * verify_orders_of(&men, &shape->outer) *
               verify_orders_of(&men, &shape->inner);
    verify_derive_slab(&self->rules, men, shape);
    verify_place_by_number(&men, &shape->inner, 0);
    do {
        if (is_crowded(&men))
            continue;
        const int32_t *derived = verify_derive_row(&self->rules, &men);
        if (!derived)
            break;
        count_row(self, &men, (uint64_t)rows, derived);
        compare_row(self, &men, ways, derived);
    } while (next_placement(&men, &shape->inner));
    return true;
}

/* ---- Tasks ---- */

/* False if it had no slab to examine. */
static bool do_task(workspace *self, const turn *slabs, uint64_t task)
{
    placement men = slabs->men;
    uint64_t first = task * slabs->slabs_per_task, each = slabs->slabs_per_home;
    bool examined = false;
    for (uint64_t slab = first; slab < first + slabs->slabs_per_task && slab < slabs->slabs;
         slab++) {
        verify_place_by_number(&men, &slabs->shape.outer,
                               (uint64_t)self->homes[slab / each] * each + slab % each);
        examined |= examine_slab(self, men, &slabs->shape);
    }
    return examined;
}

/* Does one task of each equal share of a turn's. */
static void do_sample(workspace *self, const turn *slabs, int64_t share)
{
    uint64_t first = (uint64_t)share * slabs->tasks / SAMPLE_TASKS;
    uint64_t count = (uint64_t)(share + 1) * slabs->tasks / SAMPLE_TASKS - first;
    for (uint64_t i = 0; i < count; i++)
        if (do_task(self, slabs, first + (scattered(share + 1, count) + i) % count))
            return;
}

/* Larger slabs read less, but they take memory, and each thread should have several. */
static slab_shape shape_for(placement men, int side, const verify_options *options)
{
    double cells = 1.0 / order_of(verify_symmetries(&men)) / options->threads;
    for (int man = 0; man < men.count; man++)
        cells *= area_of(men.board);
    uint64_t most = cells / 4 < MOST_CELLS ? (uint64_t)(cells / 4) : MOST_CELLS;
    if (options->sample || most < TASK_CELLS)
        most = TASK_CELLS;
    men.side_to_move = side;
    slab_shape shape = verify_shape_slab(&men, most);
    while (options->memory && shape.inner.count > 1 &&
           verify_deriver_memory(men.board, shape.cells) >
               options->memory / (uint64_t)options->threads)
        shape = verify_shape_slab(&men, shape.cells - 1);
    return shape;
}

static size_t largest_slab(const placement *men, const verify_options *options)
{
    size_t white = shape_for(*men, MNTB_WHITE, options).cells;
    size_t black = shape_for(*men, MNTB_BLACK, options).cells;
    return white > black ? white : black;
}

uint64_t verify_general_memory(const placement *men, const verify_options *options)
{
    return verify_deriver_memory(men->board, largest_slab(men, options));
}

static turn plan_turn(const workspace *self, int side)
{
    const examiner *worker = self->worker;
    turn slabs = {worker->men, shape_for(worker->men, side, worker->options), .slabs_per_home = 1};
    slabs.men.side_to_move = side;
    lift(&slabs.men, MNTB_BLACK);
    for (int i = 1; i < slabs.shape.outer.count; i++)
        slabs.slabs_per_home *= (uint64_t)area_of(worker->men.board);
    slabs.slabs = (uint64_t)self->home_count * slabs.slabs_per_home;
    slabs.slabs_per_task = worker->options->sample ? 1 : 1 + (TASK_CELLS - 1) / slabs.shape.cells;
    slabs.tasks = 1 + (slabs.slabs - 1) / slabs.slabs_per_task;
    return slabs;
}

static bool start(workspace *self, examiner *worker)
{
    mntb_board board = worker->men.board;
    int area = area_of(board);
    self->images = calloc((size_t)area, SYMMETRIES * sizeof *self->images);
    self->homes = calloc((size_t)area, sizeof *self->homes);
    self->rearranged = calloc((size_t)area, sizeof *self->rearranged);
    worker->rows = calloc((size_t)area, SYMMETRIES * sizeof *worker->rows);
    if (!self->images || !self->homes || !self->rearranged || !worker->rows)
        return false;
    for (int square = 0; square < area; square++) {
        bool is_lowest = true;
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            int image = index_of(board, image_of(board, symmetry, square_of(board, square)));
            self->images[symmetry * area + square] = image;
            is_lowest &= !is_in(worker->symmetries, symmetry) || image >= square;
        }
        if (is_lowest)
            self->homes[self->home_count++] = square;
    }
    for (int side = 0; side < 2; side++)
        self->turns[side] = plan_turn(self, side);
    return verify_deriver_start(&self->rules, worker, largest_slab(&worker->men, worker->options));
}

static void do_tasks(workspace *self)
{
    const turn *white = &self->turns[MNTB_WHITE], *black = &self->turns[MNTB_BLACK];
    bool sample = self->worker->options->sample;
    int64_t count = sample ? 2 * (int64_t)SAMPLE_TASKS : (int64_t)(white->tasks + black->tasks);
    for (int64_t task; verify_take_task(self->worker, count, &task);)
        if (sample)
            do_sample(self, &self->turns[task % 2], task / 2);
        else if ((uint64_t)task < white->tasks)
            do_task(self, white, (uint64_t)task);
        else
            do_task(self, black, (uint64_t)task - white->tasks);
}

void verify_general(examiner *self)
{
    workspace space = {.worker = self};
    if (start(&space, self))
        do_tasks(&space);
    else
        verify_no_memory(&self->error);
    verify_deriver_free(&space.rules);
    free(space.images);
    free(space.homes);
    free(space.rearranged);
    free(self->rows);
}
