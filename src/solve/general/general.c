#include "solve/general/general.h"

#include "solve/general/cost.h"
#include "solve/general/state.h"
#include "solve/kernel_choice.h"

#include <omp.h>

static const double SECONDS_IN_A_STEP = 0.2;

static void destroy(void *state)
{
    general_state *self = state;
    if (!self)
        return;
    for (uint32_t i = 0; self->sectors && i < self->shape.layout.sectors; i++)
        sector_close(&self->sectors[i]);
    for (uint32_t i = 0; self->blocks && i < mntb_general_blocks(&self->shape.layout); i++)
        mntb_buffer_free(&self->blocks[i]);
    free(self->sectors);
    free(self->blocks);
    crew_free(&self->crew);
    general_shape_free(&self->shape);
    free(self);
}

static mntb_status prepare(general_state *self, const mntb_ending *ending, bool table, int threads,
                           mntb_kernel chosen)
{
    const general_kernel *kernel = &general_portable_kernel;
#ifdef HAVE_X86_KERNELS
    kernel = chosen >= MNTB_AVX2 ? &general_avx2_kernel : kernel;
#endif
    (void)chosen;
    mntb_status status = general_shape_init(&self->shape, ending, kernel);
    if (status != MNTB_OK)
        return status;
    const mntb_general_layout *layout = &self->shape.layout;
    self->sectors = calloc(layout->sectors, sizeof *self->sectors);
    self->blocks = table ? calloc(mntb_general_blocks(layout), sizeof *self->blocks) : NULL;
    if (!self->sectors || (table && !self->blocks) || !crew_hire(&self->crew, threads, table))
        return MNTB_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < layout->sectors; i++)
        sector_init(&self->sectors[i], i, self->blocks);
    return MNTB_OK;
}

static mntb_status create(const mntb_ending *ending, bool table, const mntb_solve_options *options,
                          const mntb_team *team, void **state, mntb_error *error)
{
    (void)team;
    *state = NULL;
    mntb_kernel kernel;
    mntb_status status = mntb_choose_kernel(options->kernel, &kernel, error);
    if (status != MNTB_OK)
        return status;
    general_state *self = calloc(1, sizeof *self);
    if (!self)
        return mntb_no_memory(error, "the solver");
    self->crew = (general_crew){
        .shape = &self->shape, .smaller = options->smaller, .progress = options->progress};
    status = prepare(self, ending, table, options->threads, kernel);
    if (status == MNTB_OK) {
        *state = self;
        return MNTB_OK;
    }
    destroy(self);
    if (status == MNTB_OVER_LIMIT)
        return MNTB_FAIL(error, status, "%s has too many positions for this solver",
                         mntb_name_of_ending(ending).text);
    return mntb_no_memory(error, "the solver");
}

static double fraction_done(const void *state)
{
    const general_state *self = state;
    double sum = 0;
    for (uint32_t i = 0; i < self->shape.layout.sectors; i++)
        sum += sector_fraction_done(&self->sectors[i], &self->shape);
    return sum / self->shape.layout.sectors;
}

static int32_t greatest_value(const general_state *self)
{
    int32_t most = 0;
    for (uint32_t i = 0; i < self->shape.layout.sectors; i++)
        if (self->sectors[i].course.greatest_value > most)
            most = self->sectors[i].course.greatest_value;
    return most;
}

static void advance_until(general_sector *sector, general_worker *worker, int threads,
                          double deadline)
{
    while (sector->course.phase != SECTOR_DONE && worker_go_on(worker)) {
        sector_advance(sector, worker, threads);
        if (omp_get_wtime() >= deadline)
            break;
    }
}

/* Threads share the planes of a single sector, or else take a sector each. Sectors are taken in
 * order, so no more are open than there are threads. */
static mntb_status step(void *state, bool *done, mntb_error *error)
{
    general_state *self = state;
    general_crew *crew = &self->crew;
    uint32_t sectors = self->shape.layout.sectors;
    double deadline = omp_get_wtime() + SECONDS_IN_A_STEP;
    crew->fraction = fraction_done(self);
    if (sectors == 1) {
        advance_until(self->sectors, crew->workers, crew->size, deadline);
    } else {
#pragma omp parallel num_threads(crew->size)
        {
            bool has_worked = false;
#pragma omp for schedule(monotonic : dynamic)
            for (uint32_t i = 0; i < sectors; i++)
                if (self->sectors[i].course.phase != SECTOR_DONE &&
                    (!has_worked || omp_get_wtime() < deadline)) {
                    advance_until(&self->sectors[i], crew->workers + omp_get_thread_num(), 1,
                                  deadline);
                    has_worked = true;
                }
        }
    }
    if (atomic_load(&crew->stopped)) {
        *error = crew->failure;
        return error->status;
    }
    for (int i = 1; self->blocks && i < crew->size; i++)
        general_census_merge(&crew->workers->census, &crew->workers[i].census,
                             greatest_value(self));
    *done = true;
    for (uint32_t i = 0; i < sectors; i++)
        *done &= self->sectors[i].course.phase == SECTOR_DONE;
    return MNTB_OK;
}

static mntb_longest_win longest(const void *state, int colour)
{
    const general_state *self = state;
    mntb_longest_win win = {.plies = -1};
    for (uint32_t i = 0; i < self->shape.layout.sectors; i++)
        keep_longer_win(&win, &self->sectors[i].course.longest[colour]);
    return win;
}

/* The header and the index. */
static void put_front_matter(const general_state *self, mntb_buffer *out)
{
    mntb_statistics statistics;
    uint64_t *counts = general_census_report(&self->crew.workers->census, &self->shape.layout,
                                             greatest_value(self), &statistics);
    for (int colour = MNTB_WHITE; counts && colour <= MNTB_BLACK; colour++) {
        mntb_longest_win win = longest(self, colour);
        statistics.wins[colour].longest_plies = win.plies;
        memcpy(statistics.wins[colour].longest, win.pieces, sizeof win.pieces);
    }
    if (counts)
        mntb_put_general_front(out, &self->shape.layout, &statistics, self->blocks);
    out->failed |= !counts;
    free(counts);
}

static mntb_status write_table(void *state, mntb_sink file, mntb_error *error)
{
    enum {
        CHUNK_BYTES = 1 << 20
    };
    general_state *self = state;
    mntb_buffer chunk = {0};
    put_front_matter(self, &chunk);
    mntb_status status = MNTB_OK;
    uint32_t blocks = mntb_general_blocks(&self->shape.layout);
    for (uint32_t i = 0; status == MNTB_OK && i < blocks; i++) {
        mntb_buffer_append(&chunk, self->blocks[i].bytes, self->blocks[i].size);
        mntb_buffer_free(&self->blocks[i]);
        if (chunk.failed) {
            status = mntb_no_memory(error, "the table");
        } else if (chunk.size >= CHUNK_BYTES || i + 1 == blocks) {
            status = file.put(file.context, chunk.bytes, chunk.size, error);
            chunk.size = 0;
        }
    }
    mntb_buffer_free(&chunk);
    return status;
}

const mntb_solver mntb_general_solver = {.estimate = general_estimate,
                                         .most_threads = general_most_threads,
                                         .create = create,
                                         .destroy = destroy,
                                         .step = step,
                                         .fraction_done = fraction_done,
                                         .save = general_save,
                                         .load = general_load,
                                         .longest = longest,
                                         .write = write_table};
