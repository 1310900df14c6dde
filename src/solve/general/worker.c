#include "solve/general/worker.h"

#include "base/error.h"
#include "base/pages.h"
#include "base/progress.h"

#include <omp.h>

static const double SECONDS_BETWEEN_REPORTS = 0.05;

static bool equip_for_moves(general_worker *worker, const general_shape *shape)
{
    size_t moves = MNTB_KING_STEPS, pitch = shape->pitch;
    for (int man = 0; man < MNTB_MAX_MEN; man++)
        moves += shape->slow_moves[man].most;
    line_sources *sources = &worker->sources;
    sources->plain = calloc(moves + 1, sizeof *sources->plain);
    sources->rides = calloc(moves + 1, sizeof *sources->rides);
    sources->kings = calloc(MAX_KING_TERMS + 1, sizeof *sources->kings);
    sources->leaps = shape->fast_moves.leaps;
    worker->batch.blocker_count = (size_t)shape->fixed_count;
    worker->occupied = calloc((size_t)shape->area, 1);
    worker->reach = mntb_allocate_words(TILE_LINES * pitch);
    worker->apart = mntb_allocate_words(pitch);
    worker->mask = mntb_allocate_words(pitch);
    worker->tile = mntb_allocate_words(general_tile_words(pitch));
    if (shape->sweeps_middle) {
        size_t lines = shape->slab_stacks * (size_t)shape->layers;
        worker->stops = calloc((size_t)shape->area, sizeof *worker->stops);
        worker->swept = mntb_allocate_pages(lines * pitch * sizeof *worker->swept);
        worker->swept_into = calloc(lines, 1);
        if (!worker->stops || !worker->swept || !worker->swept_into)
            return false;
    }
    return sources->plain && sources->rides && sources->kings && worker->occupied &&
           worker->reach && worker->apart && worker->mask && worker->tile;
}

static int16_t *allocate_values(size_t count, bool *complete)
{
    int16_t *values = mntb_allocate_pages((count + WORD_BITS) * sizeof *values);
    *complete &= values != NULL;
    return values;
}

static const mntb_block_kernel *encoder_kernel_of(const general_shape *shape)
{
#ifdef HAVE_X86_KERNELS
    if (shape->kernel != &general_portable_kernel)
        return shape->kernel == &general_avx512_kernel ? &mntb_avx512_block_kernel
                                                       : &mntb_avx2_block_kernel;
#endif
    (void)shape;
    return &mntb_portable_block_kernel;
}

static bool equip_for_values(general_worker *worker, const general_shape *shape, bool table)
{
    const mntb_general_layout *layout = &shape->layout;
    size_t area = (size_t)shape->area, lines = shape->slab_stacks * (size_t)shape->layers;
    worker->slice = calloc(area, sizeof *worker->slice);
    worker->counts = calloc(PLY_SLOTS + lines, sizeof *worker->counts);
    bool complete = worker->slice && worker->counts;
    worker->row = allocate_values(area, &complete);
    if (table || layout->pawn_count)
        worker->page = allocate_values(page_values(shape), &complete);
    if (layout->pawn_count)
        worker->best = allocate_values(page_values(shape), &complete);
    if (layout->pawn_count > 1)
        worker->reply = allocate_values(stack_values(shape), &complete);
    if (!table)
        return complete;
    worker->block = allocate_values(area * layout->rows_per_block, &complete);
    worker->encoder = mntb_general_encoder_create(layout, encoder_kernel_of(shape));
    worker->stabilisers = malloc(shape->page_stacks * area);
    return complete && worker->encoder && worker->stabilisers &&
           general_census_init(&worker->census);
}

bool crew_start(general_crew *crew, int slots)
{
    slots = slots < TASK_MAX_SLOTS ? slots : TASK_MAX_SLOTS;
    if (!(crew->workers = mntb_allocate_pages((size_t)slots * sizeof *crew->workers)))
        return false;
    crew->share.slots = slots;
    for (int slot = 0; slot < slots; slot++)
        crew->workers[slot] = (general_worker){.crew = crew, .shape = crew->shape, .slot = slot};
    return crew_worker(crew, 0);
}

general_worker *crew_worker(general_crew *crew, int slot)
{
    general_worker *worker = &crew->workers[slot];
    if (!worker->equipped && !crew_has_stopped(crew)) {
        worker->equipped = equip_for_moves(worker, crew->shape) &&
                           equip_for_values(worker, crew->shape, crew->makes_table);
        if (!worker->equipped)
            worker_lacks_memory(worker);
    }
    return worker->equipped && !crew_has_stopped(crew) ? worker : NULL;
}

void crew_free(general_crew *crew)
{
    for (int slot = 0; slot < crew->share.slots; slot++) {
        general_worker *worker = &crew->workers[slot];
        void *arrays[] = {(void *)worker->sources.plain,
                          worker->sources.rides,
                          worker->sources.kings,
                          worker->occupied,
                          worker->reach,
                          worker->apart,
                          worker->mask,
                          worker->tile,
                          worker->stops,
                          worker->swept,
                          worker->swept_into,
                          worker->slice,
                          worker->row,
                          worker->page,
                          worker->best,
                          worker->reply,
                          worker->counts,
                          worker->seeds.bytes,
                          worker->scratch.bytes,
                          worker->block,
                          worker->stabilisers,
                          worker->encoded.bytes};
        for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
            free(arrays[i]);
        mntb_general_encoder_destroy(worker->encoder);
        general_census_free(&worker->census);
    }
    free(crew->workers);
}

void crew_fail(general_crew *crew, const mntb_error *failure)
{
    if (!atomic_exchange(&crew->stopped, true))
        crew->failure = *failure;
}

void worker_lacks_memory(general_worker *worker)
{
    mntb_error failure;
    mntb_no_memory(&failure, "the solver");
    worker_fail(worker, &failure);
}

void worker_passes_limit(general_worker *worker)
{
    mntb_error failure;
    mntb_set_error(&failure, MNTB_OVER_LIMIT, "a distance is past the limit of %d plies",
                   MAX_VALUE / worker->shape->loss_sets);
    worker_fail(worker, &failure);
}

void crew_report(general_crew *crew)
{
    if (!crew->progress.go_on || atomic_exchange(&crew->reporting, true))
        return;
    if (omp_get_wtime() >= crew->next_report) {
        if (!mntb_go_on(crew->progress, "solving", crew_fraction_done(crew)))
            crew_fail(crew, &(mntb_error){MNTB_INTERRUPTED, "interrupted"});
        crew->next_report = omp_get_wtime() + SECONDS_BETWEEN_REPORTS;
    }
    atomic_store(&crew->reporting, false);
}
