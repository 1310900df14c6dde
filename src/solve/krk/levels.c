#include "solve/krk/levels.h"

#include "base/error.h"
#include "base/progress.h"
#include "solve/krk/advance.h"
#include "solve/krk/cost.h"
#include "solve/krk/mesh.h"

enum {
    MOST_QUIET_SQUARES = 2500,
    PLANES_A_REPORT = 8
};

mntb_status krk_need(const krk_solver *self, bool allocated, mntb_error *error)
{
    if (allocated)
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_OUT_OF_MEMORY, "not enough memory to solve %dx%d",
                     self->shape.board.files, self->shape.board.ranks);
}

/* On one or two files the first level is all the work. */
double krk_fraction_done(const krk_solver *self)
{
    double area = mntb_area(self->shape.board);
    if (self->shape.board.files <= 2)
        return self->planes_advanced / (self->tile.end - self->tile.first + 1.0);
    return (double)self->completed_pairs / (area * area);
}

mntb_status krk_go_on(const krk_solver *self, mntb_error *error)
{
    if (mntb_go_on(self->progress, "solving", krk_fraction_done(self)))
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_INTERRUPTED, "stopped while solving %dx%d",
                     self->shape.board.files, self->shape.board.ranks);
}

/* Whether a pass over the planes is long enough to need reports of progress on the way. */
static bool has_long_passes(const krk_solver *self)
{
    return mntb_area(self->shape.board) > MOST_QUIET_SQUARES;
}

static mntb_status go_on_if_long(const krk_solver *self, mntb_error *error)
{
    return has_long_passes(self) ? krk_go_on(self, error) : MNTB_OK;
}

static bool allocate(krk_solver *self)
{
    self->planes = calloc((size_t)self->layout.planes, sizeof *self->planes);
    self->workspaces = calloc((size_t)self->share.slots, sizeof *self->workspaces);
    self->gains = calloc((size_t)self->share.slots, sizeof *self->gains);
    self->frontier_slabs = slabs_create(krk_slab_bytes(&self->shape));
    self->plane_slabs = slabs_create(krk_slab_bytes(&self->shape) / 2);
    if (!self->planes || !self->frontier_slabs || !self->plane_slabs || !self->workspaces ||
        !self->gains || !set_shape_make_masks(&self->shape))
        return false;
    for (int slot = 0; slot < self->share.slots; slot++)
        if (!(self->workspaces[slot] =
                  workspace_create(&self->shape, self->kernel, self->plane_slabs, self->writer)))
            return false;
    return mesh_create(self);
}

mntb_status levels_begin(krk_solver *self, mntb_error *error)
{
    mntb_status status = krk_need(self, allocate(self), error);
    for (int32_t number = self->tile.first; status == MNTB_OK && number < self->tile.end;
         number++) {
        if (!plane_init(&self->planes[number], self->workspaces[0], self->mesh[number].square))
            return krk_need(self, false, error);
        status = go_on_if_long(self, error);
    }
    return status;
}

void levels_free(krk_solver *self)
{
    for (int slot = 0; self->workspaces && slot < self->share.slots; slot++)
        workspace_destroy(self->workspaces[slot]);
    for (int32_t number = 0; self->planes && number < self->layout.planes; number++)
        plane_free(&self->planes[number], self->plane_slabs);
    for (int32_t number = 0; number < self->mesh_size; number++) {
        set_list_free(&self->mesh[number].fixed);
        slabs_give_back(self->frontier_slabs, &self->mesh[number].frontiers[0]);
        slabs_give_back(self->frontier_slabs, &self->mesh[number].frontiers[1]);
    }
    slabs_destroy(self->frontier_slabs);
    slabs_destroy(self->plane_slabs);
    free(self->workspaces);
    free(self->gains);
    free(self->planes);
    free(self->mesh);
    free(self->links);
    self->frontier_slabs = self->plane_slabs = NULL;
    self->workspaces = NULL;
    self->gains = NULL;
    self->planes = NULL;
    self->mesh = NULL;
    self->links = NULL;
    self->mesh_size = 0;
}

static void add_counts(level_counts *sum, const level_counts *more, uint64_t weight)
{
    for (int side = 0; side < 2; side++) {
        sum->positions[side] += weight * more->positions[side];
        sum->on_axis[side] += weight * more->on_axis[side];
    }
    sum->completed_pairs += weight * more->completed_pairs;
}

static bool has_work(const krk_solver *self, int32_t number)
{
    const int32_t *links = self->links[number].steps;
    int parity = self->level & 1;
    bool found = self->level == 0 || self->mesh[number].frontiers[parity].size;
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        found |= links[i] >= 0 && self->mesh[links[i]].frontiers[parity].size;
    return found;
}

static bool advance_plane(krk_solver *self, workspace *work, int32_t number, level_counts *sum)
{
    int level = self->level;
    const int32_t *links = self->links[number].steps;
    plane_view own = mesh_view(&self->mesh[number], level), steps[MNTB_KING_STEPS] = {0};
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        if (links[i] >= 0)
            steps[i] = mesh_view(&self->mesh[links[i]], level);

    king_plane *plane = &self->planes[number];
    level_counts counts = {0};
    frontier made;
    bool done = plane_advance(plane, work, level, &own, steps, &counts, &made);
    add_counts(sum, &counts, (uint64_t)mntb_orbit_size(self->shape.board, plane->black_king));
    mesh_release(self, &self->mesh[number], level);
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        if (links[i] >= 0)
            mesh_release(self, &self->mesh[links[i]], level);
    return done && mesh_publish(self, work, number, level + 1, made);
}

/* One level is one loop. Its first items encode the blocks that the last level filled, and the rest
 * are the planes. If each block were encoded as it filled, several would fall to one thread at the
 * end of a level, while the others waited. */
typedef struct level_job {
    krk_solver *solver;
    size_t blocks;
    _Atomic(mntb_status) failure;
    mntb_error *error; /* only slot 0 writes it */
} level_job;

static mntb_status run_plane(krk_solver *self, int slot, int32_t number, mntb_error *error)
{
    if (!has_work(self, number))
        return MNTB_OK;
    if (!advance_plane(self, self->workspaces[slot], number, &self->gains[slot]))
        return MNTB_OUT_OF_MEMORY;
    /* From three files on there are many levels, and a plane may take only microseconds. */
    if (slot != 0 || (self->shape.board.files > 2 && ++self->planes_unreported % PLANES_A_REPORT))
        return MNTB_OK;
    self->planes_advanced = number - self->tile.first;
    return go_on_if_long(self, error);
}

static void run_item(void *context, size_t item, int slot)
{
    level_job *job = context;
    krk_solver *self = job->solver;
    mntb_status status = job->failure;
    if (status != MNTB_OK)
        return;
    if (item >= job->blocks)
        status =
            run_plane(self, slot, self->tile.first + (int32_t)(item - job->blocks), job->error);
    else if (!mntb_writer_encode_one(self->writer))
        status = MNTB_OUT_OF_MEMORY;
    if (status != MNTB_OK)
        job->failure = status;
}

/* Neighbouring planes read the same frontiers, so a thread takes several in a row. */
static void run_level(void *context)
{
    level_job *job = context;
    krk_solver *self = job->solver;
    size_t planes = (size_t)(self->tile.end - self->tile.first);
    size_t in_a_row = planes / 32 / (size_t)self->share.slots;
    tasks_run(&self->share, 0,
              (task_loop){"level", 0, job->blocks + planes, run_item, job,
                          in_a_row < 64 ? in_a_row : 64});
}

mntb_status levels_run_next(krk_solver *self, level_counts *gained, mntb_error *error)
{
    level_job job = {self, self->writer ? mntb_writer_full_blocks(self->writer) : 0,
                     krk_go_on(self, error), error};
    tasks_enter(&self->share, run_level, &job);
    *gained = (level_counts){0};
    for (int slot = 0; slot < self->share.slots; slot++) {
        add_counts(gained, &self->gains[slot], 1);
        self->gains[slot] = (level_counts){0};
    }
    return job.failure == MNTB_OUT_OF_MEMORY ? krk_need(self, false, error) : job.failure;
}

mntb_status levels_record(krk_solver *self, const level_counts *gained, mntb_error *error)
{
    mntb_buffer_append(&self->levels, gained, sizeof *gained);
    self->level++;
    self->completed_pairs += gained->completed_pairs;
    return krk_need(self, !self->levels.failed, error);
}

bool levels_are_done(const krk_solver *self)
{
    const level_counts *levels = (const level_counts *)self->levels.bytes;
    return self->level > 0 && !levels[self->level - 1].positions[MNTB_WHITE];
}

mntb_status levels_finish(krk_solver *self, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (int32_t number = self->tile.first; status == MNTB_OK && number < self->tile.end;
         number++) {
        if (!plane_finish(&self->planes[number], self->workspaces[0],
                          &self->mesh[number].frontiers[self->level & 1]))
            return krk_need(self, false, error);
        status = go_on_if_long(self, error);
    }
    return status;
}
