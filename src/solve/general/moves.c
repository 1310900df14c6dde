#include "solve/general/moves.h"

#include "chess/rules.h"

static size_t line_number(const general_shape *shape, int32_t plane, size_t stack, int32_t layer)
{
    return ((size_t)plane * shape->plane_stacks + stack) * (size_t)shape->layers + (size_t)layer;
}

line_place first_line_of_slab(const general_shape *shape, size_t slab, stack_men men)
{
    line_place line = {.plane = (int32_t)(slab / shape->plane_slabs),
                       .stack = slab % shape->plane_slabs * shape->slab_stacks,
                       .men = men};
    line.number = line_number(shape, line.plane, line.stack, 0);
    place_slow_men(shape, line.stack, &line.men);
    return line;
}

/* All the fixed men but the middle one stay where they are throughout a slab. */
static void mark_slab_men(general_worker *worker, const stack_men *men, uint8_t mark)
{
    const general_shape *shape = worker->shape;
    for (int i = 0; i < shape->fixed_count; i++)
        if (!shape->slow_count || shape->fixed[i] != shape->slow[0])
            worker->occupied[men->squares[shape->fixed[i]]] = mark;
}

static inline void visit_stack(const general_shape *shape, line_place *line, line_visitor *visit,
                               void *job)
{
    for (line->layer = 0; line->layer < shape->layers; line->layer++, line->number++)
        visit(job, line);
}

void visit_lines(general_worker *worker, line_place line, line_visitor *visit, void *job)
{
    const general_shape *shape = worker->shape;
    size_t first_stack = line.stack, first_number = line.number;
    bool others_apart = line.apart =
        stand_apart(shape, &line.men, shape->slow_count ? shape->slow[0] : -1);
    mark_slab_men(worker, &line.men, UINT8_MAX);
    if (!shape->slow_count && worker_go_on(worker, stack_words(shape)))
        visit_stack(shape, &line, visit, job);
    for (size_t i = 0;
         shape->slow_count && i < shape->slab_stacks && worker_go_on(worker, stack_words(shape));
         i++) {
        line.men.squares[shape->slow[0]] = (int32_t)i;
        line.stack = first_stack + i;
        if (!stack_is_solved(shape, &line.men))
            continue;
        uint8_t taken = worker->occupied[i];
        line.apart = others_apart && !taken;
        line.number = first_number + i * (size_t)shape->layers;
        worker->occupied[i] = UINT8_MAX;
        visit_stack(shape, &line, visit, job);
        worker->occupied[i] = taken;
    }
    mark_slab_men(worker, &line.men, 0);
}

/* The stack that a slow man's move leads to. */
static inline size_t stack_after(const general_shape *shape, const line_place *line, int man,
                                 int32_t to)
{
    if (!shape->has_a_like[man])
        return line->stack + (size_t)(to - line->men.squares[man]) * shape->strides[man];
    /* He goes up the order of his likes, and then down it, until he is in his place. */
    const int32_t *squares = line->men.squares;
    const size_t *strides = shape->strides;
    size_t stack = line->stack;
    int32_t carried = to;
    int last = man;
    for (; shape->follows_a_like[last + 1]; last++) {
        int32_t next = squares[last + 1], lower = carried < next ? carried : next;
        stack += (size_t)(lower - squares[last]) * strides[last];
        carried += next - lower;
    }
    stack += (size_t)(carried - squares[last]) * strides[last];
    for (; shape->follows_a_like[man]; man--) {
        int32_t excess = squares[man - 1] > to ? squares[man - 1] - to : 0;
        stack += (size_t)excess * (strides[man] - strides[man - 1]);
    }
    return stack;
}

static bool slab_is_fresh(const general_shape *shape, const move_targets *targets, int32_t plane,
                          size_t stack)
{
    size_t slab = (size_t)plane * shape->plane_slabs + stack / shape->slab_stacks;
    return atomic_load_explicit(&targets->slab_stamps[slab], memory_order_relaxed) ==
           targets->fresh;
}

bool slab_may_reach_fresh(const general_shape *shape, const line_place *first, int side,
                          const move_targets *targets)
{
    bool fresh =
        shape->middle_has_a_like || slab_is_fresh(shape, targets, first->plane, first->stack);
    const plane_steps *steps = &shape->white_steps[first->plane];
    for (int i = 0; !fresh && side == MNTB_WHITE && i < steps->count; i++)
        fresh = slab_is_fresh(shape, targets, steps->neighbours[i], first->stack);
    for (int i = 1; i < shape->slow_count; i++) {
        int man = shape->slow[i];
        const slow_moves *list = &shape->slow_moves[man];
        const uint32_t *start = list->starts + 2 * (size_t)first->men.squares[man];
        for (uint32_t m = start[0]; !fresh && colour_of(shape, man) == side && m < start[2]; m++)
            fresh = slab_is_fresh(shape, targets, first->plane,
                                  stack_after(shape, first, man, list->moves[m].to));
    }
    return fresh;
}

/* ---- The middle man's rides ---- */

enum {
    SWEPT_ANY = 1,  /* the line of `swept` has been written */
    SWEPT_FRESH = 2 /* and a fresh line is among its sources */
};

static bool is_swept(const general_shape *shape, int man)
{
    return shape->sweeps_middle && man == shape->slow[0];
}

/* Returns the ray's end. It is left out up to its first square that has targets. */
static const uint16_t *sweep_ray(general_worker *worker, const line_place *first, int32_t layer,
                                 const uint16_t *square, const move_targets *targets)
{
    const general_shape *shape = worker->shape;
    size_t pitch = shape->pitch, count = 0;
    unsigned carried = 0;
    for (; *square != pitch; square++) {
        size_t line = (size_t)*square * (size_t)shape->layers + (size_t)layer;
        bool fresh = targets->stamps[first->number + line] == targets->fresh;
        bool brings = fresh | !targets->only_fresh, blocked = worker->occupied[*square];
        uint64_t *reach = worker->swept + line * pitch;
        uint8_t into = worker->swept_into[line];
        worker->stops[count] = (sweep_stop){
            brings ? targets->words + (first->number + line) * pitch : shape->zeros,
            into ? reach : shape->zeros, reach, blocked ? 0 : ~square_bit(*square, layer), *square};
        count += brings | (carried != 0);
        worker->swept_into[line] = (uint8_t)(into | carried);
        carried = (blocked ? 0 : carried) | brings * SWEPT_ANY | fresh * SWEPT_FRESH;
    }
    if (count > 1)
        shape->kernel->sweep(worker->stops, count, pitch);
    return square;
}

void sweep_middle_man(general_worker *worker, const line_place *first, int side,
                      const move_targets *targets)
{
    const general_shape *shape = worker->shape;
    if (!shape->sweeps_middle || colour_of(shape, shape->slow[0]) != side)
        return;
    memset(worker->swept_into, 0, shape->slab_stacks * (size_t)shape->layers);
    if (targets->only_fresh && !slab_is_fresh(shape, targets, first->plane, first->stack))
        return;
    ray_list rays = shape->slow_moves[shape->slow[0]].rays;
    mark_slab_men(worker, &first->men, UINT8_MAX);
    for (int32_t layer = 0; layer < shape->layers; layer++)
        for (const uint16_t *ray = rays.squares; ray < rays.squares + rays.length; ray++)
            ray = sweep_ray(worker, first, layer, ray, targets);
    mark_slab_men(worker, &first->men, 0);
}

/* ---- Listing moves ----
 *
 * No branch here depends on a stamp, since the processor could not guess it. Each source is
 * written down, and then counted or not. */

/* The squares of Black's king that leave a ride open, after one more move of the list. */
static inline uint64_t ride_on(uint64_t open, slow_move move, const uint8_t *occupied,
                               int32_t layer)
{
    bool starts = move.passed == NO_SQUARE;
    int32_t passed = starts ? move.to : move.passed;
    uint64_t blocked = (uint64_t)(int8_t)occupied[passed] | square_bit(passed, layer);
    return starts ? ~UINT64_C(0) : open & ~blocked;
}

static inline bool list_slow_man(general_worker *worker, const line_place *line, int man,
                                 move_targets targets)
{
    const general_shape *shape = worker->shape;
    const slow_move *moves = shape->slow_moves[man].moves;
    const uint32_t *start = shape->slow_moves[man].starts + 2 * (size_t)line->men.squares[man];
    size_t layers = (size_t)shape->layers, pitch = shape->pitch;
    size_t first = line_number(shape, line->plane, 0, line->layer);
    bool any = false, always = !targets.only_fresh;

    const uint64_t **plain = worker->sources.plain + worker->sources.plain_count;
    for (uint32_t m = start[0]; m < start[1]; m++) {
        size_t number = first + stack_after(shape, line, man, moves[m].to) * layers;
        bool fresh = targets.stamps[number] == targets.fresh;
        *plain = targets.words + number * pitch;
        plain += fresh | always;
        any |= fresh;
    }
    if (is_swept(shape, man)) {
        size_t in_slab = (size_t)line->men.squares[man] * layers + (size_t)line->layer;
        *plain = worker->swept + in_slab * pitch;
        plain += worker->swept_into[in_slab] & SWEPT_ANY;
        any |= (worker->swept_into[in_slab] & SWEPT_FRESH) != 0;
    }
    worker->sources.plain_count = (size_t)(plain - worker->sources.plain);
    if (is_swept(shape, man))
        return any;

    /* An empty line stays in a ride only if a later move of the ride has something to bring. */
    ride_source *rides = worker->sources.rides;
    size_t count = 0, needed = worker->sources.ride_count;
    uint64_t open = 0;
    for (uint32_t m = start[1], end = start[2]; m < end; m++) {
        size_t number = first + stack_after(shape, line, man, moves[m].to) * layers;
        open = ride_on(open, moves[m], worker->occupied, line->layer);
        bool fresh = (targets.stamps[number] == targets.fresh) & (open != 0);
        bool brings = fresh | (always & (open != 0));
        count = moves[m].passed == NO_SQUARE ? needed : count;
        rides[count++] = (ride_source){brings ? targets.words + number * pitch : shape->zeros, open,
                                       moves[m].passed};
        needed = brings ? count : needed;
        any |= fresh;
    }
    worker->sources.ride_count = needed;
    return any;
}

static inline bool list_white_king(general_worker *worker, const line_place *line,
                                   move_targets targets)
{
    const general_shape *shape = worker->shape;
    const plane_steps *steps = &shape->white_steps[line->plane];
    size_t first_ghost_line = line_number(shape, shape->planes, 0, 0);
    const uint64_t **plain = worker->sources.plain;
    bool any = false;
    for (int i = 0; i < steps->count; i++) {
        size_t number = line_number(shape, steps->neighbours[i], line->stack, line->layer);
        bool fresh = targets.stamps[number] == targets.fresh;
        *plain = number < first_ghost_line
                     ? targets.words + number * shape->pitch
                     : targets.ghosts + (number - first_ghost_line) * shape->pitch;
        plain += fresh | !targets.only_fresh;
        any |= fresh;
    }
    worker->sources.plain_count = (size_t)(plain - worker->sources.plain);
    return any;
}

static inline bool list_black_king(general_worker *worker, const line_place *line,
                                   move_targets targets)
{
    const general_shape *shape = worker->shape;
    const king_steps *steps = &shape->black_steps[line->layer];
    king_source *kings = worker->sources.kings;
    bool any = false;
    for (int i = 0; i < steps->count; i++) {
        size_t number = line->number - (size_t)line->layer + (size_t)steps->terms[i].layer;
        bool fresh = targets.stamps[number] == targets.fresh;
        *kings = (king_source){targets.words + number * shape->pitch, steps->terms[i].mask,
                               steps->terms[i].rotation};
        kings += fresh | !targets.only_fresh;
        any |= fresh;
    }
    worker->sources.king_count = (size_t)(kings - worker->sources.kings);
    return any;
}

void list_no_moves(general_worker *worker)
{
    line_sources *sources = &worker->sources;
    sources->plain_count = sources->ride_count = sources->king_count = sources->leap_count = 0;
    sources->own = NULL;
}

static void list_fast_man(general_worker *worker, const uint64_t *targets)
{
    worker->sources.own = targets;
    worker->sources.leap_count = worker->shape->fast_moves.leap_count;
}

bool list_moves(general_worker *worker, const line_place *line, int side,
                const move_targets *targets)
{
    const general_shape *shape = worker->shape;
    list_no_moves(worker);
    bool any;
    if (side == MNTB_WHITE) {
        bool fresh = targets->stamps[line->number] == targets->fresh;
        if (fresh || !targets->only_fresh)
            list_fast_man(worker, targets->words + line->number * shape->pitch);
        any = list_white_king(worker, line, *targets) | fresh;
    } else {
        any = list_black_king(worker, line, *targets);
    }
    for (int i = 0; i < shape->slow_count; i++)
        if (colour_of(shape, shape->slow[i]) == side)
            any |= list_slow_man(worker, line, shape->slow[i], *targets);
    return any;
}

/* The positions in which the other side's king is on the square. */
static ride_source king_on(const general_shape *shape, const line_place *line, int side,
                           int32_t square)
{
    if (side == MNTB_WHITE)
        return (ride_source){.words = shape->ones, .mask = square_bit(square, line->layer)};
    if (shape->fast == 0)
        return (ride_source){.words = shape->one_hot - square, .mask = ~UINT64_C(0)};
    return (ride_source){.words = shape->ones,
                         .mask = 0 - (uint64_t)(square == line->men.squares[0])};
}

/* If White's king is the fast man, his steps find the kings that touch, for either side. */
void list_checks(general_worker *worker, const line_place *line, int side)
{
    const general_shape *shape = worker->shape;
    line_sources *sources = &worker->sources;
    list_no_moves(worker);
    if (side == MNTB_WHITE || shape->fast == 0)
        list_fast_man(worker, shape->on_king + (size_t)(1 + line->layer) * shape->pitch);
    for (int i = 0; i < shape->slow_count; i++) {
        int man = shape->slow[i];
        const slow_moves *list = &shape->slow_moves[man];
        const uint32_t *start = list->starts + 2 * (size_t)line->men.squares[man];
        uint64_t open = 0;
        for (uint32_t m = start[0]; colour_of(shape, man) == side && m < start[2]; m++) {
            ride_source check = king_on(shape, line, side, list->moves[m].to);
            open = ride_on(open, list->moves[m], worker->occupied, line->layer);
            sources->rides[sources->ride_count++] =
                (ride_source){check.words, check.mask & open, list->moves[m].passed};
        }
    }
}

/* ---- Following moves ---- */

void follow_moves(general_worker *worker, const line_place *line, reach_user *use, void *job)
{
    const general_shape *shape = worker->shape;
    size_t place = worker->waiting_count;
    uint64_t *reach = worker->reach + place * shape->pitch;
    shape->kernel->gather(reach, shape->pitch, &worker->sources);
    if (!worker->sources.own || !shape->fast_moves.rays.length) {
        use(job, line, reach);
        return;
    }
    worker->waiting[place] = *line;
    worker->batch.targets[place] = worker->sources.own;
    worker->batch.layers[place] = (uint64_t)line->layer;
    for (int i = 0; i < shape->fixed_count; i++)
        worker->batch.blockers[place][i] = line->men.squares[shape->fixed[i]];
    if (++worker->waiting_count == TILE_LINES)
        finish_waiting_lines(worker, use, job);
}

void finish_waiting_lines(general_worker *worker, reach_user *use, void *job)
{
    const general_shape *shape = worker->shape;
    size_t count = worker->waiting_count;
    if (!count)
        return;
    for (size_t place = 0; place < TILE_LINES; place++) {
        worker->batch.reach[place] = worker->reach + place * shape->pitch;
        if (place >= count)
            worker->batch.targets[place] = shape->zeros;
    }
    shape->kernel->ride(&worker->batch, shape->pitch, shape->fast_moves.rays, worker->tile);
    worker->waiting_count = 0;
    for (size_t place = 0; place < count; place++)
        use(job, &worker->waiting[place], worker->batch.reach[place]);
}

/* ---- Legality ---- */

const uint64_t *find_apart(general_worker *worker, const line_place *line)
{
    const general_shape *shape = worker->shape;
    uint64_t vacant = line->apart ? ~UINT64_C(0) : 0;
    int32_t squares[MOST_FIXED_MEN];
    for (int i = 0; i < MOST_FIXED_MEN; i++) {
        squares[i] = line->men.squares[shape->fixed[i < shape->fixed_count ? i : 0]];
        vacant &= ~square_bit(squares[i], line->layer);
    }
    shape->kernel->find_apart(worker->apart, shape->without + (size_t)line->layer * shape->pitch,
                              vacant, squares, shape->pitch);
    return worker->apart;
}

void find_legal(general_worker *worker, const line_place *line, int side, const uint64_t *reach,
                uint64_t *legal)
{
    const general_shape *shape = worker->shape;
    const mntb_general_layout *layout = &shape->layout;
    mntb_board board = layout->ending.board;
    const uint64_t *apart = find_apart(worker, line);
    uint64_t attacked = 0;
    for (int step = 0; shape->fast && step < MNTB_KING_STEPS; step++) {
        mntb_square to = mntb_king_step(mntb_square_of(board, line->men.squares[0]), step);
        if (mntb_on_board(board, to))
            attacked |= square_bit(mntb_square_index(board, to), line->layer);
    }
    for (int i = 0; i < 2 * layout->pawn_count; i++) {
        int pawn = layout->pawns[i / 2];
        int32_t to =
            square_after(board, line->men.squares[pawn], i % 2 * 2 - 1, mntb_forward(side));
        if (colour_of(shape, pawn) != side || to == NO_SQUARE)
            continue;
        if (side == MNTB_WHITE)
            attacked |= square_bit(to, line->layer);
        else
            worker->apart[to] = 0;
    }
    for (size_t word = 0; word < shape->pitch; word++)
        legal[word] = apart[word] & ~(reach[word] | attacked);
}
