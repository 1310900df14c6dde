#include "theory/prove/width/iterate.h"

#include "base/error.h"
#include "theory/prove/width/chases.h"
#include "theory/prove/width/plies.h"

typedef struct iteration {
    prove_bound bound;
    int floor, cap;
    prove_table *white, *chase;
    prove_table black; /* its classes are one step finer than White's, so its values are exact */
    prove_frame *frames;
    size_t frame_count;
    uint64_t *visited; /* for each frame and side to move, the time of its last visit */
    uint64_t time;
} iteration;

/* A narrow range of values converges sooner and packs better. Too narrow a range gives a weaker
 * bound, never a wrong one. */
static void choose_range(iteration *work, prove_shape shape)
{
    switch (work->bound) {
    case BOUND_CHASE:
        work->floor = -shape.files - 4;
        work->cap = shape.files + shape.ends + 1;
        break;
    case BOUND_OPENING:
        work->floor = shape.files - 8;
        work->cap = shape.files + 6;
        break;
    case BOUND_DEFENCE:
        work->floor = -shape.files - 6;
        work->cap = shape.files + 4;
        break;
    }
}

static void limit_upper_bound(const iteration *work, prove_frame frame, prove_row *slice)
{
    int potential = work->bound == BOUND_CHASE ? prove_ranks_ahead(frame) : frame.ranks;
    prove_row floor = row_of(prove_max(work->floor, 1 - potential)), cap = row_of(work->cap);
    for (int rank = 0; rank < frame.ranks; rank++)
        slice[rank] =
            row_choose(slice[rank] > cap, row_of(VALUE_NEVER), row_max(slice[rank], floor));
}

/* Every mate takes a move, but an entry can use that only if the ranks ahead of White's king are
 * the same throughout its class. */
static void limit_lower_bound(const iteration *work, prove_frame frame, prove_row *slice)
{
    prove_shape shape = work->white->shape;
    prove_gaps gaps = prove_gaps_of(frame);
    bool fixed =
        gaps.above < shape.ends && (frame.black < frame.white || gaps.between < shape.kings);
    prove_row least = row_of(fixed ? 1 - prove_ranks_ahead(frame) : VALUE_UNKNOWN);
    prove_row floor = row_of(work->floor), cap = row_of(work->cap);
    for (int rank = 0; rank < frame.ranks; rank++) {
        prove_row value = row_max(row_min(slice[rank], cap), least);
        slice[rank] = row_choose(value < floor, row_of(VALUE_UNKNOWN), value);
    }
}

static void correct(iteration *work, const prove_view *view, prove_king_files files,
                    const prove_row *slice)
{
    if (prove_merge(view, files, slice, work->bound != BOUND_DEFENCE))
        view->table->changed[prove_slice_number(view, files)] = ++work->time;
}

static void visit_white(iteration *work, prove_frame frame, uint64_t since)
{
    prove_shape shape = work->white->shape;
    prove_ply ply = prove_ply_of(&work->black, frame, true);
    prove_view view = prove_view_of(work->white, frame);
    prove_chases both = work->chase ? prove_chases_of(work->chase, frame) : (prove_chases){0};
    for (int pair = 0; pair < prove_file_pairs(shape); pair++) {
        prove_king_files files = prove_files_of_pair(shape, pair);
        if (prove_kings_touch(frame, files) || prove_ply_last_change(&ply, files) < since)
            continue;
        prove_row slice[PROVE_MAX_RANKS];
        prove_white_ply(&ply, files, work->bound != BOUND_OPENING, slice);
        if (work->chase)
            prove_take_chases(&both, files, slice);
        if (work->bound == BOUND_DEFENCE)
            limit_lower_bound(work, frame, slice);
        else
            limit_upper_bound(work, frame, slice);
        prove_mark_illegal(frame, files, slice);
        correct(work, &view, files, slice);
    }
}

static void visit_black(iteration *work, prove_frame frame, uint64_t since)
{
    prove_shape shape = work->black.shape;
    prove_gaps gaps = prove_gaps_of(frame);
    if (prove_max(gaps.below, gaps.above) > shape.ends + 1 || gaps.between > shape.kings + 1)
        return; /* a shorter frame of the same class gives the same values */
    prove_ply ply = prove_ply_of(work->white, frame, false);
    prove_view view = prove_view_of(&work->black, frame);
    for (int pair = 0; pair < prove_file_pairs(shape); pair++) {
        prove_king_files files = prove_files_of_pair(shape, pair);
        if (prove_kings_touch(frame, files) || prove_ply_last_change(&ply, files) < since)
            continue;
        prove_row slice[PROVE_MAX_RANKS];
        prove_black_ply(&ply, files, slice);
        correct(work, &view, files, slice);
    }
}

static void sweep(iteration *work)
{
    for (size_t i = 0; i < work->frame_count; i++) {
        uint64_t since = work->visited[i];
        work->visited[i] = work->time + 1;
        visit_black(work, work->frames[i], since);
        visit_white(work, work->frames[i], since);
    }
}

/* An opening value that is no better than a chase anywhere in its class says nothing new. Most
 * are like that, and the certificate is far smaller without them. */
static bool drop_idle_openings(iteration *work)
{
    prove_shape shape = work->white->shape;
    prove_table useful;
    if (!prove_table_create(&useful, shape, VALUE_NEVER))
        return false;
    for (size_t i = 0; i < work->frame_count; i++) {
        prove_frame frame = work->frames[i];
        prove_view from = prove_view_of(work->white, frame), to = prove_view_of(&useful, frame);
        prove_chases both = prove_chases_of(work->chase, frame);
        for (int pair = 0; pair < prove_file_pairs(shape); pair++) {
            prove_king_files files = prove_files_of_pair(shape, pair);
            prove_row opening[PROVE_MAX_RANKS], chase[PROVE_MAX_RANKS];
            prove_load(&from, files, opening);
            for (int rank = 0; rank < frame.ranks; rank++)
                chase[rank] = row_of(VALUE_NEVER);
            prove_take_chases(&both, files, chase);
            for (int rank = 0; rank < frame.ranks; rank++)
                opening[rank] =
                    row_choose(opening[rank] < chase[rank], opening[rank], row_of(VALUE_NEVER));
            prove_merge(&to, files, opening, false);
        }
    }
    prove_table_free(work->white);
    *work->white = useful;
    return true;
}

static mntb_status sweep_to_fixed_point(iteration *work, mntb_progress progress, mntb_error *error)
{
    static const char *const activities[] = {"seeking the chase", "seeking the opening",
                                             "seeking the defence"};
    for (size_t i = 0; i < work->frame_count; i++)
        visit_white(work, work->frames[i], 0); /* Black's ply needs the illegal squares marked */
    double half_way = work->cap - work->floor; /* a guess: about one sweep for each value */
    uint64_t before;
    int sweeps = 0;
    do {
        if (!mntb_go_on(progress, activities[work->bound], sweeps / (sweeps + half_way)))
            return MNTB_FAIL(error, MNTB_INTERRUPTED, "the search was stopped");
        before = work->time;
        sweep(work);
        sweeps++;
    } while (work->time != before);
    if (work->chase && !drop_idle_openings(work))
        return mntb_no_memory(error, "the search for a proof");
    return MNTB_OK;
}

mntb_status prove_iterate(prove_bound bound, prove_shape shape, prove_table *chase,
                          mntb_progress progress, prove_table *table, mntb_error *error)
{
    iteration work = {.bound = bound, .white = table, .chase = chase};
    choose_range(&work, shape);
    prove_shape finer = {shape.files, shape.ends + 1, shape.kings + 1, shape.reach + 1};
    int start = bound == BOUND_DEFENCE ? VALUE_NEVER : VALUE_ILLEGAL;
    work.frames = prove_sample_frames(shape, &work.frame_count);
    work.visited = work.frames ? calloc(work.frame_count, sizeof *work.visited) : NULL;
    bool ready = prove_table_create(table, shape, start) && work.visited &&
                 prove_table_create(&work.black, finer, start);
    mntb_status status = ready ? sweep_to_fixed_point(&work, progress, error)
                               : mntb_no_memory(error, "the search for a proof");
    prove_table_free(&work.black);
    free(work.frames);
    free(work.visited);
    if (status != MNTB_OK)
        prove_table_free(table);
    return status;
}
