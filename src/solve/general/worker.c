#include "solve/general/worker.h"

#include "base/error.h"
#include "base/pages.h"
#include "base/progress.h"
#include "solve/general/band.h"

#include <omp.h>

static const double SECONDS_BETWEEN_REPORTS = 0.05;

static bool equip(general_worker *worker, const general_shape *shape, bool table)
{
    size_t area = (size_t)shape->area, band = band_at(shape, 0).words;
    worker->apart = mntb_allocate_words(band);
    worker->reach = mntb_allocate_words(band);
    worker->targets = mntb_allocate_words(band);
    worker->tile = mntb_allocate_words(general_tile_words(shape->area));
    worker->changed = calloc(shape->rows + 1, sizeof *worker->changed);
    worker->slice = calloc(area, sizeof *worker->slice);
    worker->rows = calloc(WORKER_ROWS * area, sizeof *worker->rows);
    worker->bits_by_ply = calloc(PLY_SLOTS, sizeof *worker->bits_by_ply);
    if (!worker->apart || !worker->reach || !worker->targets || !worker->tile || !worker->changed ||
        !worker->slice || !worker->rows || !worker->bits_by_ply)
        return false;
    if (!table)
        return true;
    worker->block = calloc(area * shape->layout.rows_per_block, sizeof *worker->block);
    worker->encoder = mntb_general_encoder_create(&shape->layout);
    return worker->block && worker->encoder && general_census_init(&worker->census);
}

bool crew_hire(general_crew *crew, int size, bool table)
{
    if (!(crew->workers = calloc((size_t)size, sizeof *crew->workers)))
        return false;
    crew->size = size;
    for (int i = 0; i < size; i++) {
        crew->workers[i].crew = crew;
        if (!equip(&crew->workers[i], crew->shape, table))
            return false;
    }
    return true;
}

void crew_free(general_crew *crew)
{
    for (int i = 0; i < crew->size; i++) {
        general_worker *worker = &crew->workers[i];
        free(worker->apart);
        free(worker->reach);
        free(worker->targets);
        free(worker->tile);
        free(worker->changed);
        free(worker->slice);
        free(worker->rows);
        free(worker->bits_by_ply);
        mntb_buffer_free(&worker->spare);
        free(worker->block);
        mntb_general_encoder_destroy(worker->encoder);
        general_census_free(&worker->census);
    }
    free(crew->workers);
}

void worker_fail(general_worker *worker, const mntb_error *failure)
{
    if (!atomic_exchange(&worker->crew->stopped, true))
        worker->crew->failure = *failure;
}

void worker_passes_limit(general_worker *worker)
{
    mntb_error failure;
    mntb_set_error(&failure, MNTB_OVER_LIMIT, "a distance is past the limit of %d plies",
                   MAX_VALUE / worker->crew->shape->loss_sets);
    worker_fail(worker, &failure);
}

void worker_lacks_memory(general_worker *worker)
{
    mntb_error failure;
    mntb_no_memory(&failure, "the solver");
    worker_fail(worker, &failure);
}

bool worker_go_on(general_worker *worker)
{
    general_crew *crew = worker->crew;
    if (worker == crew->workers && crew->progress.go_on && omp_get_wtime() >= crew->next_report) {
        crew->next_report = omp_get_wtime() + SECONDS_BETWEEN_REPORTS;
        if (!mntb_go_on(crew->progress, "solving", crew->fraction))
            worker_fail(worker, &(mntb_error){MNTB_INTERRUPTED, "interrupted"});
    }
    return !atomic_load_explicit(&crew->stopped, memory_order_relaxed);
}
