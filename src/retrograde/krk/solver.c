#include "retrograde/krk/solver.h"

#include "base/error.h"
#include "retrograde/krk/sites.h"

#include <omp.h>

/* A thread with fewer pairs than this costs more to start and wait for than it gains. */
enum {
    PAIRS_PER_THREAD = 8192
};

static mntb_status no_memory(const solver *self, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_OUT_OF_MEMORY, "not enough memory to solve %dx%d",
                     self->shape.board.files, self->shape.board.ranks);
}

int solve_thread_count(mntb_board board, int threads)
{
    int64_t planes = mntb_home_count(board);
    int64_t useful = planes * mntb_area(board) / PAIRS_PER_THREAD;
    int64_t count = threads > 0 ? threads : omp_get_max_threads();
    count = count < useful ? count : useful;
    count = count < planes ? count : planes;
    return count > 1 ? (int)count : 1;
}

static bool allocate(solver *self)
{
    self->planes = calloc((size_t)self->plane_count, sizeof *self->planes);
    self->workspaces = calloc((size_t)self->threads, sizeof *self->workspaces);
    if (!self->planes || !self->workspaces || !set_shape_make_masks(&self->shape) ||
        !sites_create(self))
        return false;
    for (int32_t number = self->tile.first; number < self->tile.end; number++)
        if (!plane_init(&self->planes[number], self->shape.board, self->sites[number].square))
            return false;
    for (int thread = 0; thread < self->threads; thread++)
        if (!(self->workspaces[thread] =
                  workspace_create(&self->shape, self->kernel, self->writer)))
            return false;
    return true;
}

mntb_status solver_init(solver *self, mntb_board board, mntb_tile tile,
                        const solve_options *options, mntb_writer *writer, mntb_error *error)
{
    *self = (solver){.shape = set_shape_of(board),
                     .options = options ? *options : (solve_options){0},
                     .writer = writer,
                     .plane_count = mntb_home_count(board),
                     .tile = tile};
    self->threads = solve_thread_count(board, self->options.threads);
    mntb_status status = solve_choose_kernel(self->options.kernel, &self->kernel, error);
    if (status != MNTB_OK)
        return status;
    return allocate(self) ? MNTB_OK : no_memory(self, error);
}

void solver_free(solver *self)
{
    for (int thread = 0; self->workspaces && thread < self->threads; thread++)
        workspace_destroy(self->workspaces[thread]);
    for (int32_t number = 0; self->planes && number < self->plane_count; number++)
        plane_free(&self->planes[number]);
    for (int32_t number = 0; number < self->site_count; number++) {
        set_list_free(&self->sites[number].fixed);
        set_list_free(&self->sites[number].fronts[0]);
        set_list_free(&self->sites[number].fronts[1]);
    }
    free(self->workspaces);
    free(self->planes);
    free(self->sites);
    free(self->links);
    mntb_buffer_free(&self->levels);
    set_shape_free(&self->shape);
    *self = (solver){0};
}

static void add_counts(level_counts *sum, const level_counts *more, uint64_t weight)
{
    for (int side = 0; side < 2; side++) {
        sum->positions[side] += weight * more->positions[side];
        sum->on_axis[side] += weight * more->on_axis[side];
    }
    sum->completed_pairs += weight * more->completed_pairs;
}

static bool step_plane(solver *self, workspace *work, int32_t number, level_counts *sum)
{
    int level = self->level;
    const int32_t *links = self->links[number].steps;
    plane_view own = site_view(&self->sites[number], level), steps[MNTB_KING_STEPS] = {0};
    bool has_work = level == 0 || own.open->size;
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        if (links[i] >= 0) {
            steps[i] = site_view(&self->sites[links[i]], level);
            has_work |= steps[i].open->size != 0;
        }
    if (!has_work)
        return true;

    king_plane *stepped = &self->planes[number];
    level_counts counts = {0};
    const front *made = plane_step(stepped, work, level, &own, steps, &counts);
    add_counts(sum, &counts, (uint64_t)mntb_orbit_size(self->shape.board, stepped->black_king));
    site_release(&self->sites[number], level);
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        if (links[i] >= 0)
            site_release(&self->sites[links[i]], level);
    return made && sites_publish(self, work, number, level + 1, made);
}

double solver_fraction_done(const solver *self)
{
    double area = mntb_area(self->shape.board);
    return (double)self->completed_pairs / (area * area);
}

static bool report_progress(const solver *self)
{
    return !self->options.progress ||
           self->options.progress(self->options.context, solver_fraction_done(self));
}

static mntb_status run_plane(solver *self, int thread, int32_t number, level_counts *sum)
{
    if (!step_plane(self, self->workspaces[thread], number, sum))
        return MNTB_OUT_OF_MEMORY;
    bool long_steps = self->shape.board.files > 64; /* a whole level would be too long to wait */
    return thread == 0 && long_steps && !report_progress(self) ? MNTB_INTERRUPTED : MNTB_OK;
}

/* Blocks that the last level filled come before this one's planes. Encoded where they fill, several
 * would fall to one thread at the end of a level, while the others wait. */
static mntb_status encode_full_blocks(const solver *self)
{
    return !self->writer || mntb_writer_encode_full(self->writer) ? MNTB_OK : MNTB_OUT_OF_MEMORY;
}

/* OpenMP allocates even for a team of one, and ends the process if it cannot. */
static mntb_status run_in_turn(solver *self, level_counts *total)
{
    mntb_status status = encode_full_blocks(self);
    for (int32_t number = self->tile.first; status == MNTB_OK && number < self->tile.end; number++)
        status = run_plane(self, 0, number, total);
    return status;
}

/* Neighbouring planes read the same fronts, so a thread takes several in a row. */
static int32_t planes_at_a_time(const solver *self)
{
    int32_t share = (self->tile.end - self->tile.first) / (32 * self->threads);
    return share < 1 ? 1 : share > 64 ? 64 : share;
}

static mntb_status run_on_threads(solver *self, level_counts *total)
{
    _Atomic(mntb_status) failure = MNTB_OK;
#pragma omp parallel num_threads(self->threads)
    {
        int thread = omp_get_thread_num();
        level_counts sum = {0};
        if (encode_full_blocks(self) != MNTB_OK)
            failure = MNTB_OUT_OF_MEMORY;
#pragma omp for schedule(dynamic, planes_at_a_time(self)) nowait
        for (int32_t number = self->tile.first; number < self->tile.end; number++) {
            mntb_status status = failure ? MNTB_OK : run_plane(self, thread, number, &sum);
            if (status != MNTB_OK)
                failure = status;
        }
#pragma omp critical(solver_counts)
        add_counts(total, &sum, 1);
    }
    return failure;
}

mntb_status solver_step(solver *self, level_counts *gained, mntb_error *error)
{
    *gained = (level_counts){0};
    mntb_status status = MNTB_INTERRUPTED;
    if (report_progress(self))
        status = self->threads > 1 ? run_on_threads(self, gained) : run_in_turn(self, gained);
    if (status == MNTB_INTERRUPTED)
        return MNTB_FAIL(error, MNTB_INTERRUPTED, "stopped while solving %dx%d",
                         self->shape.board.files, self->shape.board.ranks);
    return status == MNTB_OK ? MNTB_OK : no_memory(self, error);
}

mntb_status solver_end_level(solver *self, const level_counts *gained, mntb_error *error)
{
    mntb_buffer_append(&self->levels, gained, sizeof *gained);
    self->level++;
    self->completed_pairs += gained->completed_pairs;
    return self->levels.failed ? no_memory(self, error) : MNTB_OK;
}

bool solver_is_done(const solver *self)
{
    const level_counts *levels = (const level_counts *)self->levels.bytes;
    return self->level > 0 && !levels[self->level - 1].positions[MNTB_WHITE];
}

mntb_status solver_finish(solver *self, mntb_error *error)
{
    for (int32_t number = self->tile.first; number < self->tile.end; number++)
        if (!plane_finish(&self->planes[number], self->workspaces[0],
                          &self->sites[number].fronts[self->level & 1]))
            return no_memory(self, error);
    return MNTB_OK;
}

solve_longest solver_longer(solve_longest a, solve_longest b)
{
    if (a.moves != b.moves)
        return a.moves > b.moves ? a : b;
    mntb_square first = a.position.black_king, second = b.position.black_king;
    int order = first.rank == second.rank ? first.file - second.file : first.rank - second.rank;
    return order <= 0 ? a : b;
}

solve_longest solver_longest(const solver *self)
{
    solve_longest longest = {0};
    for (int32_t number = self->tile.first; number < self->tile.end; number++)
        longest = solver_longer(longest, (solve_longest){self->planes[number].longest_moves,
                                                         self->planes[number].longest});
    return longest;
}
