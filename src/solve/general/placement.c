#include "solve/general/placement.h"

#include "solve/general/ghosts.h"
#include "solve/general/start.h"
#include "solve/general/step.h"

/* The share of a placement's work that is done by the end of White's start. */
static const double SEEDING_SHARE = 0.25;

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

static void keep_longest_win(placement *self)
{
    const placement_sets *sets = &self->sets;
    const general_shape *shape = sets->shape;
    const mntb_ending *ending = &shape->layout.ending;
    mntb_longest_win *longest = &self->course.longest[sets->winner];
    for (size_t slab = 0; slab < own_slabs(shape); slab++) {
        slab_win found = sets->wins[slab];
        if (!found.value || found.value < longest->plies)
            continue;
        stack_men men = men_of_slab(sets, slab);
        place_slow_men(shape, found.stack, &men);
        men.squares[shape->fast] = found.fast_man;
        men.squares[shape->layout.black_king] = found.black_king;
        mntb_longest_win win = {.plies = found.value};
        for (int man = 0; man < ending->material.men; man++)
            win.pieces[man] =
                (mntb_piece){mntb_square_of(ending->board, men.squares[man]),
                             (uint8_t)colour_of(shape, man), ending->material.kinds[man]};
        keep_longer_win(longest, &win);
    }
}

/* ---- Slabs ---- */

typedef struct placement_job {
    placement *self;
    general_crew *crew;
    int64_t work;
} placement_job;

static int64_t work_of_seeding_a_slab(const placement_job *job)
{
    return (int64_t)(SEEDING_SHARE * (double)job->work) /
           (int64_t)(own_slabs(job->crew->shape) + 1);
}

static void close_journals(placement_sets *sets, general_worker *worker, size_t slab)
{
    size_t count = 2 * sets->shape->slab_pages;
    for (size_t i = 0; i < count; i++)
        journal_settle(&sets->journals[slab * count + i], worker, sets->store, true);
}

static void run_slab(void *context, size_t slab, int slot)
{
    const placement_job *job = context;
    placement_sets *sets = &job->self->sets;
    placement_phase phase = job->self->course.phase;
    general_worker *worker = crew_worker(job->crew, slot);
    if (!worker)
        return;
    if (phase == PLACEMENT_STEPPING)
        step_slab(sets, worker, slab);
    else if (phase == PLACEMENT_STARTING)
        start_slab(sets, worker, slab);
    else if (phase == PLACEMENT_CLEARING)
        ghosts_clear(sets, slab);
    else
        close_journals(sets, worker, slab);
    if (phase == PLACEMENT_STARTING && sets->winner == MNTB_WHITE)
        atomic_fetch_add(&job->crew->work_done, work_of_seeding_a_slab(job));
}

/* ---- Phases ---- */

static size_t slabs_in_phase(const placement *self)
{
    const general_shape *shape = self->sets.shape;
    if (self->course.phase == PLACEMENT_CLEARING)
        return ghost_slabs(shape);
    return self->course.phase != PLACEMENT_CLOSING || self->sets.journals ? own_slabs(shape) : 0;
}

static void begin_winner(placement_sets *sets, int winner)
{
    sets->winner = winner;
    sets->value = -1;
    for (int set = 0; set <= WINS; set++)
        atomic_store(&sets->last_gain[set], INT16_MIN);
}

/* A bare king wins nothing. */
static placement_phase after_step(placement *self, general_worker *worker, const mntb_team *team)
{
    placement_sets *sets = &self->sets;
    const mntb_general_layout *layout = &sets->shape->layout;
    if (mover_of(sets) == MNTB_BLACK)
        ghosts_exchange(sets, worker, team);
    if (sets->value > self->course.greatest_value)
        self->course.greatest_value = sets->value;
    if (sets->value > MAX_VALUE)
        worker_passes_limit(worker);
    int32_t next = step_next_value(sets);
    if (team_any(team, next != INT32_MAX)) {
        sets->value = team->size > 1 ? sets->value + 1 : next;
        return PLACEMENT_STEPPING;
    }
    keep_longest_win(self);
    if (sets->winner == MNTB_BLACK || layout->black_king == layout->ending.material.men - 1)
        return PLACEMENT_CLOSING;
    begin_winner(sets, MNTB_BLACK);
    return PLACEMENT_CLEARING;
}

static placement_phase next_phase(placement *self, general_worker *worker, const mntb_team *team)
{
    switch (self->course.phase) {
    case PLACEMENT_CLEARING:
        return PLACEMENT_STARTING;
    case PLACEMENT_STARTING:
        if (self->sets.winner == MNTB_BLACK)
            ghosts_exchange(&self->sets, worker, team);
        self->sets.value = 0;
        return PLACEMENT_STEPPING;
    case PLACEMENT_STEPPING:
        return after_step(self, worker, team);
    default:
        sets_free(&self->sets);
        return PLACEMENT_SOLVED;
    }
}

/* The number of steps is not known ahead, so progress is plies / (plies + a typical length). */
static void count_work(const placement_job *job)
{
    placement_course *course = &job->self->course;
    const placement_sets *sets = &job->self->sets;
    const general_shape *shape = job->crew->shape;
    mntb_board board = shape->layout.ending.board;
    double plies = sets->value > 0 ? (double)sets->value / shape->loss_sets : 0;
    double steps = plies / (plies + 2.0 * (board.files + board.ranks));
    steps = course->phase >= PLACEMENT_CLOSING ? 1
            : sets->winner == MNTB_WHITE       ? 0.8 * steps
                                               : 0.8 + steps / 5;
    int64_t seeding = work_of_seeding_a_slab(job) * (int64_t)own_slabs(shape);
    int64_t counted = (int64_t)(steps * (double)(job->work - seeding));
    /* A placement of few slabs has many short steps, for which a shared counter is too dear. */
    if (course->phase == PLACEMENT_SOLVED || own_slabs(shape) > 1) {
        atomic_fetch_add(&job->crew->work_done, counted - course->work_counted);
        course->work_counted = counted;
    }
}

void placement_advance(placement *self, general_worker *worker, const mntb_team *team, int64_t work)
{
    static const char *const names[] = {"", "clear", "start", "step", "close"};
    general_crew *crew = worker->crew;
    placement_course *course = &self->course;
    if (course->phase == PLACEMENT_WAITING) {
        if (!sets_allocate(&self->sets, team->size > 1))
            worker_lacks_memory(worker);
        begin_winner(&self->sets, MNTB_WHITE);
        course->phase = PLACEMENT_STARTING;
    }
    placement_job job = {self, crew, work};
    do {
        task_loop loop = {
            names[course->phase], course->slabs_done, slabs_in_phase(self), run_slab, &job, 1};
        course->slabs_done = tasks_run(&crew->share, worker->slot, loop);
        if (team_any(team, course->slabs_done < loop.end || crew_has_stopped(crew)))
            return;
        course->slabs_done = 0;
        course->phase = next_phase(self, worker, team);
        count_work(&job);
    } while (course->phase != PLACEMENT_SOLVED && !team_any(team, tasks_are_paused(&crew->share)));
}
