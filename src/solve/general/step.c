/* One step of a placement: finding the positions of a plane that have the present value.
 *
 * A band of a plane is skipped unless it has seeds of that value, or the step whose results it
 * reads has flagged a band that it can move into. */
#include "solve/general/placement.h"

#include <string.h>

/* One plane during one step. */
typedef struct plane_step {
    placement *self;
    const general_shape *shape;
    general_worker *worker;
    int32_t plane;
    plane_men men;
    int mover;
    /* The set that the mover moves into, its ghosts if he is White, and the flags of both. */
    uint64_t *targets, *target_ghosts;
    const uint8_t *targets_changed;
    /* What the step writes: the losses at an even value, ghosts if the mover is Black, and flags.
     */
    uint64_t *losses, *ghosts;
    uint8_t *changed;
} plane_step;

static plane_step begin_step(placement *self, general_worker *worker, int32_t plane, int32_t value)
{
    const general_shape *shape = self->shape;
    bool wins = value & 1;
    /* The set of losses that an even value writes is the one that the value + lag reads. */
    int set = (value + wins) / 2 % shape->loss_sets;
    return (plane_step){.self = self,
                        .shape = shape,
                        .worker = worker,
                        .plane = plane,
                        .men = placement_men(self, plane),
                        .mover = wins ? self->turn.winner : !self->turn.winner,
                        .targets = wins ? self->losses[set] : self->escapes,
                        .target_ghosts = self->ghosts[wins ? set : 0],
                        .targets_changed = self->changed[wins ? set : WIN_FLAGS],
                        .losses = self->losses[set],
                        .ghosts = self->ghosts[wins ? 0 : set],
                        .changed = self->changed[wins ? WIN_FLAGS : set]};
}

static size_t flag_of(const general_shape *shape, int32_t plane_or_ghost, int32_t layer)
{
    return (size_t)plane_or_ghost * (size_t)shape->bands + (size_t)(layer >> shape->band_shift);
}

/* ---- Ghosts ----
 *
 * They follow the set that Black's steps write. Each bit is reflected once, when it changes, which
 * costs far less than reflecting whole planes at every step. */

static void reflect_by_bytes(const plane_step *step, int32_t ghost, changed_words bits)
{
    const general_shape *shape = step->shape;
    mntb_symmetry symmetry = shape->ghosts[ghost].symmetry;
    uint64_t *words = plane_in(step->self, step->ghosts, ghost);
    uint64_t(*images)[256] = shape->byte_images[symmetry];
    for (size_t i = 0; i < bits.count; i++) {
        uint64_t word = bits.words[bits.rows[i]], image = 0;
        for (int byte = 0; byte < WORD_BITS / 8; byte++)
            image |= images[byte][word >> 8 * byte & 0xff];
        words[shape->row_images[symmetry][bits.rows[i]]] ^= image;
    }
    step->changed[flag_of(shape, shape->planes + ghost, 0)] = true;
}

static void reflect_by_bits(const plane_step *step, int32_t ghost, int32_t layer,
                            changed_words bits)
{
    const general_shape *shape = step->shape;
    mntb_symmetry symmetry = shape->ghosts[ghost].symmetry;
    const uint16_t *images =
        mntb_general_images(&shape->layout, symmetry) + (size_t)layer * WORD_BITS;
    uint64_t *words = plane_in(step->self, step->ghosts, ghost), all = 0;
    size_t rows = shape->rows;
    for (size_t i = 0; i < bits.count; i++) {
        uint64_t *row = words + shape->row_images[symmetry][bits.rows[i]];
        all |= bits.words[bits.rows[i]];
        for (uint64_t rest = bits.words[bits.rows[i]]; rest; rest &= rest - 1) {
            size_t image = images[__builtin_ctzll(rest)];
            row[image / WORD_BITS * rows] ^= UINT64_C(1) << image % WORD_BITS;
        }
    }
    for (; all; all &= all - 1)
        step->changed[flag_of(shape, shape->planes + ghost,
                              images[__builtin_ctzll(all)] / WORD_BITS)] = true;
}

/* The mask is not applied. */
static void reflect(const plane_step *step, int32_t layer, changed_words bits)
{
    const general_shape *shape = step->shape;
    for (int32_t ghost = shape->white_steps[step->plane].first_ghost; ghost >= 0;
         ghost = shape->ghosts[ghost].next)
        if (shape->layers == 1)
            reflect_by_bytes(step, ghost, bits);
        else
            reflect_by_bits(step, ghost, layer, bits);
}

/* With `erase`, the bands that had changed are emptied too. */
static void unflag_ghosts(const plane_step *step, bool erase)
{
    const general_shape *shape = step->shape;
    for (int32_t ghost = shape->white_steps[step->plane].first_ghost; ghost >= 0;
         ghost = shape->ghosts[ghost].next)
        for (int32_t number = 0; number < shape->bands; number++) {
            general_band band = band_at(shape, number);
            uint8_t *flag = &step->changed[flag_of(shape, shape->planes + ghost, band.first_layer)];
            if (*flag && erase)
                memset(plane_in(step->self, step->ghosts, ghost) + band.first_word, 0,
                       band.words * sizeof(uint64_t));
            *flag = false;
        }
}

/* ---- The start ---- */

static void start_band(const plane_step *step, general_band band)
{
    placement *self = step->self;
    int winner = self->turn.winner;
    uint64_t *escapes = plane_in(self, self->escapes, step->plane);
    uint64_t *candidates = plane_in(self, self->candidates, step->plane);
    if (winner == MNTB_BLACK) {
        band_find_apart(step->worker, step->men, band);
        band_find_legal(step->worker, step->men, band, winner, escapes + band.first_word);
        band_find_legal(step->worker, step->men, band, !winner, candidates + band.first_word);
    }
    seed_run run = seeds_all(&placement_seeds(self, step->plane, winner)[band.number]);
    for (const seed *each = run.first; each < run.end; each++)
        escapes[each->word] |= each->bits;
    run = seeds_all(&placement_seeds(self, step->plane, !winner)[band.number]);
    for (const seed *each = run.first; each < run.end; each++)
        candidates[each->word] &= ~each->bits;

    for (int32_t layer = band.first_layer; winner == MNTB_BLACK && layer < band.end_layer; layer++)
        reflect(step, layer, every_row(step->worker, escapes + (size_t)layer * step->shape->rows));
}

void placement_start(placement *self, general_worker *worker, int32_t plane)
{
    const general_shape *shape = self->shape;
    plane_step step = begin_step(self, worker, plane, 1);
    for (int32_t ghost = shape->white_steps[plane].first_ghost; ghost >= 0;
         ghost = shape->ghosts[ghost].next)
        memset(plane_in(self, step.ghosts, ghost), 0, shape->plane_words * sizeof(uint64_t));
    for (int32_t number = 0; number < shape->bands && worker_go_on(worker); number++)
        start_band(&step, band_at(shape, number));
    self->findings[plane].last_gain = -1;
    self->findings[plane].longest.plies = -1;
}

/* ---- Moves ---- */

static bool targets_have_changed(const plane_step *step, general_band band)
{
    const general_shape *shape = step->shape;
    const uint8_t *flags = step->targets_changed;
    const plane_steps *white = &shape->white_steps[step->plane];
    bool changed = flags[flag_of(shape, step->plane, band.first_layer)];
    for (int i = 0; step->mover == MNTB_WHITE && i < white->count; i++)
        changed |= flags[flag_of(shape, white->neighbours[i], band.first_layer)];
    for (int32_t layer = band.first_layer; step->mover == MNTB_BLACK && layer < band.end_layer;
         layer++)
        for (int i = 0; i < shape->black_steps[layer].count; i++)
            changed |= flags[flag_of(shape, step->plane, shape->black_steps[layer].terms[i].layer)];
    return changed;
}

/* Losses are only those of one step, so a band that it did not change has none. */
static bool may_have_targets(const plane_step *step, int32_t plane_or_ghost, int32_t layer)
{
    return !(step->self->turn.value & 1) ||
           step->targets_changed[flag_of(step->shape, plane_or_ghost, layer)];
}

static int list_black_steps(const plane_step *step, int32_t layer,
                            shifted_words terms[MAX_KING_TERMS])
{
    const layer_steps *steps = &step->shape->black_steps[layer];
    const uint64_t *words = plane_in(step->self, step->targets, step->plane);
    int count = 0;
    for (const king_term *term = steps->terms; term < steps->terms + steps->count; term++)
        if (may_have_targets(step, step->plane, term->layer))
            terms[count++] = (shifted_words){words + (size_t)term->layer * step->shape->rows,
                                             term->left, term->right, term->mask};
    return count;
}

static int list_white_steps(const plane_step *step, int32_t layer,
                            shifted_words terms[MAX_KING_TERMS])
{
    const general_shape *shape = step->shape;
    const plane_steps *steps = &shape->white_steps[step->plane];
    int count = 0;
    for (const int32_t *next = steps->neighbours; next < steps->neighbours + steps->count; next++) {
        const uint64_t *words = *next < shape->planes ? plane_in(step->self, step->targets, *next)
                                                      : plane_in(step->self, step->target_ghosts,
                                                                 *next - shape->planes);
        if (may_have_targets(step, *next, layer))
            terms[count++] =
                (shifted_words){words + (size_t)layer * shape->rows, 0, 0, ~UINT64_C(0)};
    }
    return count;
}

/* Sets the worker's `reach` to the positions from which the mover can move into the targets. */
static void find_moves(const plane_step *step, general_band band)
{
    const general_shape *shape = step->shape;
    uint64_t *reach = step->worker->reach;
    for (int32_t layer = band.first_layer; layer < band.end_layer; layer++, reach += shape->rows) {
        shifted_words terms[MAX_KING_TERMS];
        int count = step->mover == MNTB_WHITE ? list_white_steps(step, layer, terms)
                                              : list_black_steps(step, layer, terms);
        shape->kernel->unite(reach, shape->rows, terms, count);
    }
    if (may_have_targets(step, step->plane, band.first_layer))
        band_add_moves(step->worker, band, step->mover,
                       plane_in(step->self, step->targets, step->plane) + band.first_word);
}

/* ---- Gains ---- */

static void note_longest(const plane_step *step, size_t row, int32_t black_king)
{
    const mntb_general_layout *layout = &step->shape->layout;
    plane_men men = step->men;
    mntb_place_row(layout, row, men.squares);
    men.squares[layout->black_king] = black_king;
    mntb_longest_win *longest = &step->self->findings[step->plane].longest;
    longest->plies = step->self->turn.value;
    for (int man = 0; man < layout->ending.material.men; man++)
        longest->pieces[man] =
            (mntb_piece){mntb_square_of(layout->ending.board, men.squares[man]),
                         (uint8_t)colour_of(step->shape, man), layout->ending.material.kinds[man]};
}

/* The mask leaves out the seeds of captures, which are not positions of this ending. */
static void note_gains(const plane_step *step, int32_t layer, changed_words gained)
{
    if (!gained.count)
        return;
    placement *self = step->self;
    const general_shape *shape = step->shape;
    plane_findings *findings = &self->findings[step->plane];
    int32_t value = findings->last_gain = self->turn.value;
    step->changed[flag_of(shape, step->plane, layer)] = true;
    for (size_t i = 0; i < gained.count && value & 1 && findings->longest.plies < value; i++) {
        uint64_t won = gained.words[gained.rows[i]] & gained.mask[gained.rows[i]];
        if (won)
            note_longest(step, gained.rows[i], layer * WORD_BITS + __builtin_ctzll(won));
    }
    if (step->mover == MNTB_BLACK)
        reflect(step, layer, gained);
    if (self->values)
        shape->kernel->paint(placement_values(self, step->plane, step->mover) +
                                 (size_t)layer * WORD_BITS,
                             (size_t)shape->area, gained, (int16_t)value);
}

/* ---- Steps ---- */

static void find_wins(const plane_step *step, general_band band, seed_run seeds)
{
    const general_shape *shape = step->shape;
    general_worker *worker = step->worker;
    find_moves(step, band);
    /* A seed counts even where two men share a square. */
    uint64_t *mask = worker->apart;
    if (seeds.first < seeds.end)
        mask = memcpy(worker->targets, worker->apart, band.words * sizeof *mask);
    for (const seed *each = seeds.first; each < seeds.end; each++) {
        worker->reach[each->word - band.first_word] |= each->bits;
        mask[each->word - band.first_word] |= each->bits;
    }
    uint64_t *escapes = plane_in(step->self, step->self->escapes, step->plane) + band.first_word;
    for (size_t first = 0; first < band.words; first += shape->rows) {
        uint64_t *won = worker->reach + first;
        size_t count = shape->kernel->take(escapes + first, won, won, mask + first, false,
                                           shape->rows, worker->changed);
        note_gains(step, band.first_layer + (int32_t)(first / shape->rows),
                   (changed_words){won, worker->apart + first, worker->changed, count});
    }
}

static void find_losses(const plane_step *step, general_band band, seed_run seeds)
{
    placement *self = step->self;
    const general_shape *shape = step->shape;
    general_worker *worker = step->worker;
    find_moves(step, band);
    uint64_t *candidates = plane_in(self, self->candidates, step->plane);
    for (const seed *each = seeds.first; each < seeds.end; each++)
        candidates[each->word] |= each->bits;
    for (int32_t layer = band.first_layer; layer < band.end_layer; layer++) {
        size_t first = (size_t)layer * shape->rows, in_band = first - band.first_word;
        uint64_t *lost = plane_in(self, step->losses, step->plane) + first;
        const uint64_t *apart = worker->apart + in_band;
        size_t count = shape->kernel->take(candidates + first, lost, worker->reach + in_band, apart,
                                           true, shape->rows, worker->changed);
        /* With no move at all he is stalemated, unless the other side could take his king. */
        const uint64_t *unchecked = plane_in(self, self->escapes, step->plane) + first;
        for (size_t i = 0; self->turn.value == 0 && i < count; i++)
            lost[worker->changed[i]] &=
                ~(unchecked[worker->changed[i]] & apart[worker->changed[i]]);
        note_gains(step, layer, (changed_words){lost, apart, worker->changed, count});
    }
}

void placement_step(placement *self, general_worker *worker, int32_t plane)
{
    const general_shape *shape = self->shape;
    int32_t value = self->turn.value;
    plane_step step = begin_step(self, worker, plane, value);
    if (step.mover == MNTB_BLACK)
        unflag_ghosts(&step, !(value & 1));
    for (int32_t number = 0; number < shape->bands; number++) {
        general_band band = band_at(shape, number);
        uint8_t *flag = &step.changed[flag_of(shape, plane, band.first_layer)];
        bool holds_losses = *flag && !(value & 1);
        *flag = false;
        seed_run seeds = seeds_at(&placement_seeds(self, plane, step.mover)[number], value);
        if (value && seeds.first == seeds.end && !targets_have_changed(&step, band)) {
            if (holds_losses)
                memset(plane_in(self, step.losses, plane) + band.first_word, 0,
                       band.words * sizeof(uint64_t));
            continue;
        }
        if (!worker_go_on(worker))
            return;
        band_find_apart(worker, step.men, band);
        if (value & 1)
            find_wins(&step, band, seeds);
        else
            find_losses(&step, band, seeds);
    }
}
