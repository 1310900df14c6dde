/* The method for any ending. The values of a slab (slab.h) are derived from their successors', and
 * compared with the table's. White's king stands on only one square of each symmetric set, its
 * home. Each derived row is compared with the table's row for every image of that square, so every
 * position is read. */
#include "derive.h"
#include "failure.h"

enum {
    TASK_CELLS = 1 << 18,
    SAMPLE_TASKS = 16
};

/* The slabs with one side to move. */
typedef struct turn {
    placement men;
    int first; /* of the men that a slab moves */
    uint64_t slabs, slabs_per_task, tasks;
} turn;

typedef struct workspace {
    examiner *worker;
    deriver rules;
    turn turns[2];
    int32_t *images; /* for each symmetry, the image of each square */
    mntb_square *homes;
    int home_count;
} workspace;

static void compare_row(workspace *self, placement men, int symmetry, const int32_t *derived)
{
    int area = area_of(men.board);
    const int32_t *images = self->images + (ptrdiff_t)symmetry * area;
    int32_t *stored = self->rules.spare, differences = 0;
    for (int man = 0; man < men.count; man++)
        men.men[man].square = image_of(men.board, symmetry, men.men[man].square);
    verify_read_row(self->worker, &men, stored);
    for (int king = 0; king < area; king++)
        differences |= stored[images[king]] ^ derived[king];
    for (int king = 0; differences && king < area; king++)
        if (stored[images[king]] != derived[king]) {
            men.men[MNTB_BLACK].square = square_of(men.board, images[king]);
            verify_note_fault(&self->worker->found, &men, stored[images[king]], derived[king], 1);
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

/* `fixing` is the symmetries that leave White's king in place. */
static void count_row(workspace *self, const placement *men, unsigned fixing, const int32_t *values)
{
    const census counts = self->worker->counts;
    uint64_t rows = (uint64_t)(order_of(self->worker->symmetries) / order_of(fixing));
    int area = area_of(men->board), side = men->side_to_move;
    for (int king = 0; king < area; king++)
        tally_of(&counts, side, values[king])->placements += rows;
    for (int symmetry = 1; fixing >> symmetry; symmetry++)
        if (is_in(fixing, symmetry) && is_own_image(men, symmetry))
            for (int king = 0; king < area; king++)
                if (self->images[symmetry * area + king] == king)
                    tally_of(&counts, side, values[king])->fixed += rows;
}

/* One symmetry for each image of the square. */
static unsigned ways_to_images(mntb_board board, unsigned group, mntb_square square)
{
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
        for (int earlier = 0; earlier < symmetry; earlier++)
            if (is_in(group, earlier) &&
                are_same(image_of(board, earlier, square), image_of(board, symmetry, square)))
                group &= ~(1U << symmetry);
    return group;
}

static void examine_slab(workspace *self, placement men, int first, unsigned fixing, unsigned ways)
{
    verify_derive(&self->rules, &men, first);
    const int32_t *derived = self->rules.derived;
    if (!verify_go_on(self->worker))
        return;
    do {
        if (verify_row_exists(&men)) {
            count_row(self, &men, fixing, derived);
            for (int symmetry = 0; ways >> symmetry; symmetry++)
                if (is_in(ways, symmetry))
                    compare_row(self, men, symmetry, derived);
        }
        derived += area_of(men.board);
    } while (next_row(&men, first));
}

/* Slabs are numbered as rows are, by the squares of the men that stand still. */
static void do_task(workspace *self, const turn *slabs, uint64_t task)
{
    placement men = slabs->men;
    mntb_board board = men.board;
    uint64_t area = (uint64_t)area_of(board),
             tasks_per_home = slabs->tasks / (uint64_t)self->home_count;
    mntb_square home = men.men[MNTB_WHITE].square = self->homes[task / tasks_per_home];
    unsigned fixing = stabiliser_of(board, self->worker->symmetries, home);
    unsigned ways = ways_to_images(board, self->worker->symmetries, home);
    uint64_t start = task % tasks_per_home * slabs->slabs_per_task;
    for (uint64_t slab = start; slab < start + slabs->slabs_per_task && slab < slabs->slabs;
         slab++) {
        uint64_t rest = slab;
        for (int man = slabs->first - 1; man >= KINGS; man--, rest /= area)
            men.men[man].square = square_of(board, (int)(rest % area));
        placement standing = men;
        standing.count = slabs->first;
        if (verify_row_exists(&standing))
            examine_slab(self, men, slabs->first, fixing, ways);
    }
}

static turn plan_turn(const placement *men, int side, int homes)
{
    turn slabs = {*men, KINGS, .slabs = 1};
    slabs.men.side_to_move = side;
    for (int man = KINGS, last = men->count; man < men->count; man++)
        if (men->men[man].colour == side) {
            slabs.men.men[--last] = men->men[man];
        } else {
            slabs.men.men[slabs.first++] = men->men[man];
            slabs.slabs *= (uint64_t)area_of(men->board);
        }
    slabs.slabs_per_task = 1 + (TASK_CELLS - 1) / slab_size(&slabs.men, slabs.first);
    slabs.tasks = (uint64_t)homes * (1 + (slabs.slabs - 1) / slabs.slabs_per_task);
    return slabs;
}

static bool start(workspace *self, const placement *men)
{
    int area = area_of(men->board);
    self->images = calloc((size_t)area, SYMMETRIES * sizeof *self->images);
    self->homes = calloc((size_t)area, sizeof *self->homes);
    if (!self->images || !self->homes)
        return false;
    for (int index = 0; index < area; index++) {
        mntb_square square = square_of(men->board, index);
        if (is_home(men->board, self->worker->symmetries, square))
            self->homes[self->home_count++] = square;
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
            self->images[symmetry * area + index] =
                index_of(men->board, image_of(men->board, symmetry, square));
    }
    for (int side = 0; side < 2; side++)
        self->turns[side] = plan_turn(men, side, self->home_count);
    return verify_deriver_start(&self->rules, self->worker, verify_largest_slab(men));
}

size_t verify_largest_slab(const placement *men)
{
    int first = lesser(plan_turn(men, MNTB_WHITE, 1).first, plan_turn(men, MNTB_BLACK, 1).first);
    return slab_size(men, first);
}

static void do_tasks(workspace *self)
{
    bool sample = self->worker->options->sample;
    uint64_t whites = self->turns[MNTB_WHITE].tasks, all = whites + self->turns[MNTB_BLACK].tasks;
    bool few = sample && all > SAMPLE_TASKS;
    for (int64_t next; verify_take_task(self->worker, few ? SAMPLE_TASKS : (int64_t)all, &next);) {
        uint64_t task = (uint64_t)next;
        if (few)
            task = task * all / SAMPLE_TASKS + scattered(next, all / SAMPLE_TASKS);
        do_task(self, &self->turns[task >= whites], task >= whites ? task - whites : task);
    }
}

void verify_general(examiner *self)
{
    workspace space = {.worker = self};
    if (start(&space, &self->men))
        do_tasks(&space);
    else
        verify_no_memory(&self->error);
    verify_deriver_free(&space.rules);
    free(space.images);
    free(space.homes);
}
