#include "solve/general/sector.h"

#include "base/pages.h"
#include "table/codec/general/locate.h"

#include <omp.h>
#include <string.h>

enum {
    WORDS_IN_A_STRETCH = 1 << 22, /* for each thread */
    BLOCKS_IN_A_STRETCH = 32
};

void sector_init(general_sector *self, uint32_t number, mntb_buffer *blocks)
{
    *self = (general_sector){.course = {.longest = {{.plies = -1}, {.plies = -1}}},
                             .placement.turn.sector = number,
                             .blocks = blocks};
}

size_t sector_plane_bytes(const general_shape *shape)
{
    return placement_plane_values(shape) * sizeof(int16_t);
}

bool sector_open(general_sector *self, const general_shape *shape)
{
    bool needs_values = self->blocks || shape->layout.pawn_count;
    if (needs_values)
        self->values = calloc(shape->layout.planes_per_sector, sizeof *self->values);
    return placement_init(&self->placement, shape, self->values) && (self->values || !needs_values);
}

static void free_planes(general_sector *self, uint32_t end)
{
    for (uint32_t *plane = &self->course.planes_freed; self->values && *plane < end; ++*plane) {
        free(self->values[*plane]);
        self->values[*plane] = NULL;
    }
}

void sector_close(general_sector *self)
{
    if (self->values)
        free_planes(self, self->placement.shape->layout.planes_per_sector);
    free(self->values);
    self->values = NULL;
    placement_free(&self->placement);
}

void keep_longer_win(mntb_longest_win *kept, const mntb_longest_win *other)
{
    int order = other->plies - kept->plies;
    for (int man = 0; !order && other->plies > 0 && man < MNTB_MAX_MEN; man++) {
        mntb_square a = kept->pieces[man].square, b = other->pieces[man].square;
        order = a.rank != b.rank ? a.rank - b.rank : a.file - b.file;
    }
    if (order > 0)
        *kept = *other;
}

/* ---- Tasks ---- */

static void seed_plane(general_sector *self, general_worker *worker, size_t plane)
{
    if (self->values && !(self->values[self->placement.turn.first_plane + plane] =
                              mntb_allocate_pages(sector_plane_bytes(self->placement.shape))))
        worker_lacks_memory(worker);
    else
        placement_seed(&self->placement, worker, (int32_t)plane);
}

/* Copies a block's rows, and counts them. Those that are stored elsewhere become illegal. */
static void gather_block(general_sector *self, general_worker *worker, uint32_t block, int side)
{
    const general_shape *shape = self->placement.shape;
    const mntb_general_layout *layout = &shape->layout;
    uint32_t sector = self->placement.turn.sector, rows = mntb_rows_in_block(layout, block);
    uint64_t first = (uint64_t)block * layout->rows_per_block;
    size_t area = (size_t)shape->area, in_plane = (size_t)(first % shape->rows);
    uint32_t plane = (uint32_t)(first / shape->rows);
    int32_t squares[MNTB_MAX_MEN] = {0};
    mntb_place_plane(layout, sector, plane, squares);
    mntb_place_row(layout, in_plane, squares);
    for (uint32_t i = 0; i < rows; i++, in_plane++, next_row(shape, squares)) {
        if (in_plane == shape->rows) {
            in_plane = 0;
            mntb_place_plane(layout, sector, ++plane, squares);
        }
        int16_t *row = worker->block + i * area;
        mntb_stored_row stored = mntb_find_stored_row(layout, squares);
        if (self->values[plane] && stored.row == first + i) {
            memcpy(row, self->values[plane] + ((size_t)side * shape->rows + in_plane) * area,
                   area * sizeof *row);
            general_census_count_row(&worker->census, layout, side, row, stored.symmetries);
        } else {
            for (size_t square = 0; square < area; square++)
                row[square] = MNTB_SLICE_ILLEGAL;
        }
    }
}

static void encode_block(general_sector *self, general_worker *worker, size_t task)
{
    const mntb_general_layout *layout = &self->placement.shape->layout;
    uint32_t block = self->course.blocks_encoded + (uint32_t)(task / 2);
    int side = (int)(task % 2);
    gather_block(self, worker, block, side);
    uint32_t number = mntb_general_block_number(layout, self->placement.turn.sector, side, block);
    if (!mntb_general_encode(worker->encoder, worker->block, mntb_rows_in_block(layout, block),
                             &self->blocks[number]))
        worker_lacks_memory(worker);
}

static void run_task(general_sector *self, general_worker *worker, size_t task)
{
    if (!worker_go_on(worker))
        return;
    switch (self->course.phase) {
    case SECTOR_SEEDING:
        seed_plane(self, worker, task);
        break;
    case SECTOR_STARTING:
        placement_start(&self->placement, worker, (int32_t)task);
        break;
    case SECTOR_STEPPING:
        placement_step(&self->placement, worker, (int32_t)task);
        break;
    default:
        encode_block(self, worker, task);
    }
}

/* ---- Phases ---- */

static uint32_t planes_solved(const general_sector *self)
{
    return self->placement.turn.first_plane + (uint32_t)self->placement.shape->planes;
}

static uint32_t blocks_solved(const general_sector *self)
{
    const mntb_general_layout *layout = &self->placement.shape->layout;
    if (planes_solved(self) == layout->planes_per_sector)
        return layout->blocks_per_side;
    return (uint32_t)(planes_solved(self) * layout->rows_per_plane / layout->rows_per_block);
}

static size_t tasks_in_phase(const general_sector *self)
{
    if (self->course.phase != SECTOR_ENCODING)
        return (size_t)self->placement.shape->planes;
    return self->blocks ? 2 * (size_t)(blocks_solved(self) - self->course.blocks_encoded) : 0;
}

/* A placement that cannot be has no values, and goes straight to the encoder. */
static sector_phase first_phase(const general_sector *self)
{
    int32_t squares[MNTB_MAX_MEN];
    placement_turn turn = self->placement.turn;
    return mntb_place_plane(&self->placement.shape->layout, turn.sector, turn.first_plane, squares)
               ? SECTOR_SEEDING
               : SECTOR_ENCODING;
}

/* Once no step has found anything for a whole round, every set of losses is empty and every flag is
 * clear, and nothing more can happen until the next seed. A bare king wins nothing. */
static sector_phase after_step(general_sector *self, general_worker *worker)
{
    const general_shape *shape = self->placement.shape;
    placement_turn *turn = &self->placement.turn;
    int32_t last_gain = -1;
    for (int32_t plane = 0; plane < shape->planes; plane++)
        if (self->placement.findings[plane].last_gain > last_gain)
            last_gain = self->placement.findings[plane].last_gain;
    if (last_gain > self->course.greatest_value)
        self->course.greatest_value = last_gain;
    if (last_gain > MAX_VALUE)
        worker_passes_limit(worker);
    bool quiet = turn->value > last_gain + shape->lag;
    turn->value = quiet ? placement_next_seed(&self->placement) : turn->value + 1;
    if (turn->value != INT32_MAX)
        return SECTOR_STEPPING;
    for (int32_t plane = 0; plane < shape->planes; plane++)
        keep_longer_win(&self->course.longest[turn->winner],
                        &self->placement.findings[plane].longest);
    turn->value = 0;
    bool black_is_bare = shape->layout.black_king == shape->layout.ending.material.men - 1;
    turn->winner = turn->winner == MNTB_WHITE && !black_is_bare ? MNTB_BLACK : MNTB_WHITE;
    return turn->winner == MNTB_BLACK ? SECTOR_STARTING : SECTOR_ENCODING;
}

/* A plane is kept until it is encoded, and while a double step can still lead to it. */
static sector_phase after_encoding(general_sector *self)
{
    const mntb_general_layout *layout = &self->placement.shape->layout;
    uint32_t solved = planes_solved(self);
    if (solved == layout->planes_per_sector) {
        sector_close(self);
        return SECTOR_DONE;
    }
    self->course.blocks_encoded = blocks_solved(self);
    uint32_t encoded = (uint32_t)((uint64_t)self->course.blocks_encoded * layout->rows_per_block /
                                  layout->rows_per_plane);
    uint32_t in_reach = 2 * (layout->planes_per_sector / (uint32_t)layout->pawn_ranks);
    uint32_t out_of_reach = solved > in_reach ? solved - in_reach : 0;
    free_planes(self, encoded < out_of_reach ? encoded : out_of_reach);
    self->placement.turn.first_plane = solved;
    return first_phase(self);
}

static sector_phase next_phase(general_sector *self, general_worker *worker)
{
    switch (self->course.phase) {
    case SECTOR_SEEDING:
        return SECTOR_STARTING;
    case SECTOR_STARTING:
        return SECTOR_STEPPING;
    case SECTOR_STEPPING:
        return after_step(self, worker);
    default:
        return after_encoding(self);
    }
}

void sector_advance(general_sector *self, general_worker *worker, int threads)
{
    const general_shape *shape = worker->crew->shape;
    sector_course *course = &self->course;
    if (course->phase == SECTOR_WAITING) {
        if (!sector_open(self, shape)) {
            worker_lacks_memory(worker);
            return;
        }
        course->phase = first_phase(self);
    }
    size_t each = course->phase == SECTOR_ENCODING ? BLOCKS_IN_A_STRETCH
                                                   : 1 + WORDS_IN_A_STRETCH / shape->plane_words;
    size_t tasks = tasks_in_phase(self), end = course->tasks_done + each * (size_t)threads;
    end = end < tasks ? end : tasks;
    if (threads == 1) {
        for (size_t task = course->tasks_done; task < end; task++)
            run_task(self, worker, task);
    } else {
#pragma omp parallel for num_threads(threads) schedule(dynamic)
        for (size_t task = course->tasks_done; task < end; task++)
            run_task(self, worker + omp_get_thread_num(), task);
    }
    course->tasks_done = end < tasks ? end : 0;
    if (end == tasks && worker_go_on(worker))
        course->phase = next_phase(self, worker);
}

/* The number of plies is not known ahead, so their share is approached by halves. */
double sector_fraction_done(const general_sector *self, const general_shape *shape)
{
    const sector_course *course = &self->course;
    if (course->phase == SECTOR_WAITING || course->phase == SECTOR_DONE)
        return course->phase == SECTOR_DONE;
    placement_turn turn = self->placement.turn;
    mntb_board board = shape->layout.ending.board;
    double seeding = 0.15, solving = self->blocks ? 0.35 : 1 - seeding;
    double tasks = (double)course->tasks_done / ((double)tasks_in_phase(self) + 1);
    double plies = turn.value / (turn.value + 2.0 * (board.files + board.ranks));
    double within = seeding + solving * (turn.winner == MNTB_WHITE ? 0.8 * plies : 0.8 + plies / 5);
    if (course->phase == SECTOR_SEEDING)
        within = seeding * tasks;
    if (course->phase == SECTOR_ENCODING)
        within = seeding + solving + (1 - seeding - solving) * tasks;
    return (turn.first_plane + within * shape->planes) / shape->layout.planes_per_sector;
}
