#include "solve/general/sector.h"

/* The share of a table's work that is done before the encoding. */
static const double SOLVING_SHARE = 0.55;

void sector_init(general_sector *self, const general_shape *shape, uint32_t number,
                 table_blocks *blocks, store_budget *budget)
{
    *self = (general_sector){.course.longest = {{.plies = -1}, {.plies = -1}},
                             .shape = shape,
                             .number = number,
                             .blocks = blocks,
                             .store = store_over(budget)};
}

bool sector_open(general_sector *self)
{
    const general_shape *shape = self->shape;
    if ((self->blocks || shape->layout.pawn_count) &&
        !(self->journals = calloc(sector_journals(shape), sizeof *self->journals)))
        return false;
    if (self->blocks &&
        !(self->batches = calloc(blocks_batch_count(shape) + 1, sizeof *self->batches)))
        return false;
    if (!(self->placements = calloc(sector_placements(shape), sizeof *self->placements)))
        return false;
    for (size_t i = 0; i < sector_placements(shape); i++) {
        size_t plane = (size_t)shape->first_plane + i;
        self->placements[i] = (placement){
            .course.longest = {{.plies = -1}, {.plies = -1}},
            .sets = {.shape = shape,
                     .sector = self->number,
                     .first_plane = (uint32_t)plane,
                     .journals =
                         self->journals ? self->journals + plane * plane_journals(shape) : NULL,
                     .store = &self->store}};
    }
    return true;
}

void sector_close(general_sector *self)
{
    for (size_t i = 0; self->placements && i < sector_placements(self->shape); i++)
        sets_free(&self->placements[i].sets);
    for (size_t i = 0; self->journals && i < sector_journals(self->shape); i++)
        journal_free(&self->journals[i], &self->store);
    free(self->placements);
    free(self->journals);
    self->placements = NULL;
    self->journals = NULL;
    store_close(&self->store);
}

void sector_free(general_sector *self)
{
    sector_close(self);
    for (size_t i = 0; self->batches && i < blocks_batch_count(self->shape); i++)
        store_drop(&self->blocks->store, &self->batches[i]);
    free(self->batches);
}

typedef struct sector_job {
    general_sector *self;
    general_crew *crew;
    const mntb_team *team;
    int64_t work;    /* of each placement or batch */
    placement **due; /* the unsolved placements of the wave */
} sector_job;

/* ---- Solving ---- */

static int32_t wave_of(const general_shape *shape, size_t placement_number)
{
    int32_t steps = 0;
    for (size_t rest = placement_number; rest; rest /= (size_t)shape->layout.pawn_ranks)
        steps += (int32_t)(rest % (size_t)shape->layout.pawn_ranks);
    return steps;
}

/* An impossible placement of the pawns has empty journals, so its positions are illegal. */
static void run_placement(void *context, size_t item, int slot)
{
    const sector_job *job = context;
    placement *each = job->due[item];
    const mntb_general_layout *layout = &job->self->shape->layout;
    int32_t squares[MNTB_MAX_MEN];
    if (layout->pawn_count &&
        !mntb_place_plane(layout, each->sets.sector, each->sets.first_plane, squares)) {
        each->course.phase = PLACEMENT_SOLVED;
        atomic_fetch_add(&job->crew->work_done, job->work);
    } else {
        placement_advance(each, &job->crew->workers[slot], job->team, job->work);
    }
}

/* Without a table to make, a journal is needed only while a double step can lead to it. */
static void end_wave(general_sector *self)
{
    const general_shape *shape = self->shape;
    sector_course *course = &self->course;
    for (size_t i = 0; i < sector_placements(shape); i++) {
        const placement *each = &self->placements[i];
        for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
            keep_longer_win(&course->longest[colour], &each->course.longest[colour]);
        if (each->course.greatest_value > course->greatest_value)
            course->greatest_value = each->course.greatest_value;
        bool out_of_reach = !self->blocks && wave_of(shape, i) == course->wave - 2;
        for (size_t j = 0; out_of_reach && j < plane_journals(shape); j++)
            journal_free(&each->sets.journals[j], &self->store);
    }
    course->wave++;
}

/* Says whether the wave is over. */
static bool solve_wave(sector_job *job, general_worker *worker)
{
    general_sector *self = job->self;
    size_t count = 0;
    for (size_t i = 0; i < sector_placements(self->shape); i++)
        if (self->placements[i].course.phase != PLACEMENT_SOLVED &&
            wave_of(self->shape, i) == self->course.wave)
            job->due[count++] = &self->placements[i];
    tasks_run(&job->crew->share, worker->slot,
              (task_loop){"placement", 0, count, run_placement, job, 1});
    while (count && job->due[count - 1]->course.phase == PLACEMENT_SOLVED)
        count--;
    return !count;
}

static void solve(general_sector *self, general_worker *worker, const mntb_team *team, int64_t work)
{
    size_t placements = sector_placements(self->shape);
    sector_job job = {self, worker->crew, team, work / (int64_t)placements,
                      calloc(placements, sizeof(placement *))};
    if (!job.due)
        worker_lacks_memory(worker);
    bool can_start = !team_any(team, crew_has_stopped(job.crew)) && job.due;
    while (can_start && self->course.phase == SECTOR_SOLVING && solve_wave(&job, worker)) {
        end_wave(self);
        if (self->course.wave > wave_of(self->shape, placements - 1))
            self->course.phase = SECTOR_ENCODING;
    }
    free((void *)job.due);
    if (self->course.phase == SECTOR_ENCODING && self->blocks)
        blocks_exchange(worker, (solved_sector){self->number, self->journals, &self->store}, team);
}

/* ---- Encoding ---- */

static void run_batch(void *context, size_t batch, int slot)
{
    const sector_job *job = context;
    general_sector *self = job->self;
    general_worker *worker = crew_worker(job->crew, slot);
    if (!worker)
        return;
    blocks_encode(self->blocks, worker, (solved_sector){self->number, self->journals, &self->store},
                  batch, &self->batches[batch]);
    atomic_fetch_add(&job->crew->work_done, job->work);
}

static void encode(general_sector *self, general_worker *worker, int64_t work)
{
    size_t batches = self->blocks ? blocks_batch_count(self->shape) : 0;
    sector_job job = {
        .self = self, .crew = worker->crew, .work = batches ? work / (int64_t)batches : 0};
    task_loop loop = {"encode", self->course.batches_done, batches, run_batch, &job, 1};
    self->course.batches_done = tasks_run(&job.crew->share, worker->slot, loop);
    if (self->course.batches_done < batches)
        return;
    sector_close(self);
    self->course.phase = SECTOR_DONE;
}

void sector_advance(general_sector *self, general_worker *worker, const mntb_team *team,
                    int64_t work)
{
    int64_t solving = self->blocks ? (int64_t)(SOLVING_SHARE * (double)work) : work;
    if (self->course.phase == SECTOR_WAITING) {
        if (!sector_open(self))
            worker_lacks_memory(worker);
        self->course.phase = SECTOR_SOLVING;
    }
    if (self->course.phase == SECTOR_SOLVING)
        solve(self, worker, team, solving);
    if (self->course.phase == SECTOR_ENCODING)
        encode(self, worker, work - solving);
}
