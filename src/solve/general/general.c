/* The general solver's operations. sets.h has the method, and shape.h the words for its parts. */
#include "solve/general/general.h"

#include "solve/general/channel.h"
#include "solve/general/checkpoint.h"
#include "solve/general/cost.h"
#include "solve/general/state.h"
#include "solve/kernel_choice.h"
#include "table/container/header.h"

static void destroy(void *state)
{
    general_state *self = state;
    if (!self)
        return;
    for (size_t i = 0; i < self->sector_count; i++)
        sector_free(&self->sectors[i]);
    free(self->sectors);
    free((void *)self->due);
    free(self->blocks.index);
    store_close(&self->blocks.store);
    crew_free(&self->crew);
    general_shape_free(&self->shape);
    free(self);
}

static const general_kernel *kernel_of(mntb_kernel chosen)
{
#ifdef HAVE_X86_KERNELS
    if (chosen != MNTB_PORTABLE)
        return chosen == MNTB_AVX512 ? &general_avx512_kernel : &general_avx2_kernel;
#endif
    (void)chosen;
    return &general_portable_kernel;
}

static mntb_status prepare(general_state *self, const mntb_ending *ending, int threads,
                           mntb_kernel kernel)
{
    const mntb_team *team = self->team;
    mntb_status status =
        general_shape_init(&self->shape, ending, kernel_of(kernel), team->rank, team->size);
    if (status != MNTB_OK)
        return status;
    const mntb_general_layout *layout = &self->shape.layout;
    uint64_t sectors = layout->sectors, first = 0, end = sectors;
    if (layout->pawn_count) {
        /* Rounding up gives the leader a sector, and so some progress to show. */
        uint64_t rank = (uint64_t)team->rank, ranks = (uint64_t)team->size;
        first = (sectors * rank + ranks - 1) / ranks;
        end = (sectors * (rank + 1) + ranks - 1) / ranks;
    }
    bool table = self->crew.makes_table;
    self->sectors = calloc(layout->sectors, sizeof *self->sectors);
    self->due = calloc(layout->sectors, sizeof(general_sector *));
    self->blocks.index =
        table ? calloc(mntb_general_blocks(layout), sizeof *self->blocks.index) : NULL;
    if (!self->sectors || !self->due || (table && !self->blocks.index) ||
        !crew_start(&self->crew, threads))
        return MNTB_OUT_OF_MEMORY;
    for (uint64_t number = first; number < end; number++)
        sector_init(&self->sectors[self->sector_count++], &self->shape, (uint32_t)number,
                    table ? &self->blocks : NULL, &self->budget);
    return MNTB_OK;
}

static mntb_status create_alone(const mntb_ending *ending, bool table,
                                const mntb_solve_options *options, const mntb_team *team,
                                general_state **state, mntb_error *error)
{
    mntb_kernel kernel;
    mntb_status status = mntb_choose_kernel(options->kernel, &kernel, error);
    if (status != MNTB_OK)
        return status;
    general_state *self = *state = calloc(1, sizeof *self);
    if (!self)
        return mntb_no_memory(error, "the solver");
    self->team = team;
    self->crew.shape = &self->shape;
    self->crew.makes_table = table;
    self->crew.smaller = options->smaller;
    self->crew.progress = options->progress;
    self->crew.share.pause = options->pause;
    self->budget.folder = options->memory ? options->spill_folder : NULL;
    self->budget.limit =
        general_divide_memory(ending, (mntb_workload){table, options->threads, team->size},
                              options->memory)
            .stores;
    self->blocks.store = store_over(&self->budget);
    status = prepare(self, ending, options->threads, kernel);
    if (status == MNTB_OVER_LIMIT)
        return MNTB_FAIL(error, status, "%s has too many positions for this solver",
                         mntb_name_of_ending(ending).text);
    return status == MNTB_OK ? MNTB_OK : mntb_no_memory(error, "the solver");
}

static mntb_status create(const mntb_ending *ending, bool table, const mntb_solve_options *options,
                          const mntb_team *team, void **state, mntb_error *error)
{
    general_state *self = NULL;
    mntb_status status =
        team_agree(team, create_alone(ending, table, options, team, &self, error), error);
    *state = status == MNTB_OK ? self : NULL;
    if (status != MNTB_OK)
        destroy(self);
    return status;
}

static double fraction_done(const void *state)
{
    return crew_fraction_done(&((const general_state *)state)->crew);
}

/* ---- Solving ---- */

static void run_sector(void *state, size_t item, int slot)
{
    general_state *self = state;
    /* Ranks that share a sector must all enter it, even one that has failed. */
    if (crew_worker(&self->crew, slot) || sector_team(self)->size > 1)
        sector_advance(self->due[item], &self->crew.workers[slot], sector_team(self),
                       ALL_THE_WORK / (int64_t)self->sector_count);
}

static size_t list_due_sectors(general_state *self)
{
    size_t count = 0;
    for (size_t i = 0; i < self->sector_count; i++)
        if (self->sectors[i].course.phase != SECTOR_DONE)
            self->due[count++] = &self->sectors[i];
    return count;
}

/* Sectors are taken in order, so no more are open than there are threads. */
static void run_sectors(void *state)
{
    general_state *self = state;
    tasks_run(&self->crew.share, 0,
              (task_loop){"sector", 0, list_due_sectors(self), run_sector, self, 1});
}

static int32_t greatest_value(const general_state *self)
{
    int32_t greatest = 0;
    for (size_t i = 0; i < self->sector_count; i++)
        if (self->sectors[i].course.greatest_value > greatest)
            greatest = self->sectors[i].course.greatest_value;
    return greatest;
}

static void agree_on_longest(general_state *self)
{
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        mntb_longest_win own = self->longest[colour] = (mntb_longest_win){.plies = -1};
        for (size_t i = 0; i < self->sector_count; i++)
            keep_longer_win(&own, &self->sectors[i].course.longest[colour]);
        for (int rank = 0; rank < self->team->size; rank++) {
            mntb_longest_win theirs = own;
            team_broadcast(self->team, rank, &theirs, sizeof theirs);
            keep_longer_win(&self->longest[colour], &theirs);
        }
    }
}

static mntb_status step(void *state, bool *done, mntb_error *error)
{
    general_state *self = state;
    general_crew *crew = &self->crew;
    crew_report(crew);
    tasks_enter(&crew->share, run_sectors, self);
    if (crew_has_stopped(crew))
        *error = crew->failure;
    mntb_status status =
        team_agree(self->team, crew_has_stopped(crew) ? error->status : MNTB_OK, error);
    if (status != MNTB_OK)
        return status;
    for (int slot = 1; crew->makes_table && slot < crew->share.slots; slot++)
        if (crew->workers[slot].equipped)
            general_census_merge(&crew->workers->census, &crew->workers[slot].census,
                                 greatest_value(self));
    *done = !team_any(self->team, list_due_sectors(self));
    if (*done)
        agree_on_longest(self);
    return MNTB_OK;
}

static mntb_longest_win longest(const void *state, int colour)
{
    return ((const general_state *)state)->longest[colour];
}

/* ---- Writing ---- */

static void put_header_and_index(const general_state *self, mntb_buffer *out)
{
    const mntb_general_layout *layout = &self->shape.layout;
    mntb_statistics statistics;
    /* Another rank may have had greater values. */
    uint64_t *counts = general_census_report(
        &self->crew.workers->census, layout,
        self->team->size > 1 ? MNTB_MAX_GENERAL_PLIES : greatest_value(self), &statistics);
    for (int colour = MNTB_WHITE; counts && colour <= MNTB_BLACK; colour++) {
        const mntb_longest_win *win = &self->longest[colour];
        statistics.wins[colour].longest_plies = win->plies;
        memcpy(statistics.wins[colour].longest, win->pieces, sizeof win->pieces);
    }
    mntb_buffer index = {0};
    for (uint32_t i = 0; i < mntb_general_blocks(layout); i++) {
        mntb_put_number(&index, self->blocks.index[i].size, MNTB_BLOCK_SIZE_BYTES);
        mntb_put_number(&index, self->blocks.index[i].checksum, MNTB_CHECKSUM_BYTES);
    }
    if (counts)
        mntb_put_general_front(out, layout, &statistics, &index);
    out->failed |= !counts;
    mntb_buffer_free(&index);
    free(counts);
}

/* The ranks' blocks follow one another in the file, but for one thing: without pawns, all the
 * ranks' blocks with White to move come first. */
typedef struct file_part {
    general_state *state;
    bool has_front;
    size_t first_batch, end_batch; /* of each sector */
} file_part;

static void copy_part(channel *out, void *context)
{
    const file_part *part = context;
    general_state *self = part->state;
    if (part->has_front && team_leads(self->team)) {
        mntb_buffer front = {0};
        put_header_and_index(self, &front);
        if (channel_has_memory(out, !front.failed))
            channel_copy(out, front.bytes, front.size);
        mntb_buffer_free(&front);
    }
    for (size_t i = 0; i < self->sector_count; i++)
        for (size_t batch = part->first_batch; batch < part->end_batch && !out->status; batch++) {
            chunk *kept = &self->sectors[i].batches[batch];
            const uint8_t *bytes;
            out->status = store_read(&self->blocks.store, kept, &self->crew.workers->scratch,
                                     &bytes, out->error);
            channel_copy(out, (uint8_t *)bytes, kept->size);
            store_drop(&self->blocks.store, kept);
        }
}

static mntb_status write_table(void *state, mntb_sink file, mntb_error *error)
{
    general_state *self = state;
    const general_census *census = &self->crew.workers->census;
    team_sum(self->team, (uint64_t *)census->slots,
             PLY_SLOTS * sizeof *census->slots / sizeof(uint64_t));
    team_sum(self->team, (uint64_t *)self->blocks.index,
             2 * (int)mntb_general_blocks(&self->shape.layout));
    size_t batches = blocks_batch_count(&self->shape);
    size_t middle = self->shape.layout.pawn_count ? batches : batches / 2;
    channel out = {self->team, .sink = &file, .error = error};
    mntb_status status = channel_run(out, copy_part, &(file_part){self, true, 0, middle});
    return status ? status
                  : channel_run(out, copy_part, &(file_part){self, false, middle, batches});
}

const mntb_solver mntb_general_solver = {.estimate = general_estimate,
                                         .least_memory = general_least_memory,
                                         .most_threads = general_most_threads,
                                         .create = create,
                                         .destroy = destroy,
                                         .step = step,
                                         .fraction_done = fraction_done,
                                         .save = general_save,
                                         .load = general_load,
                                         .longest = longest,
                                         .write = write_table};
