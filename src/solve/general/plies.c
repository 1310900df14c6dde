/* The plies of a placement. */
#include "solve/general/placement.h"

#include <string.h>

/* One plane during one ply. */
typedef struct plane_step {
    placement *self;
    const general_shape *shape;
    general_worker *worker;
    int32_t plane;
    plane_men men;
    int mover;
    uint8_t *changed; /* this ply's flags */
} plane_step;

static plane_step begin_step(placement *self, general_worker *worker, int32_t plane, int32_t ply)
{
    int mover = ply & 1 ? self->turn.winner : !self->turn.winner;
    return (plane_step){self,  self->shape,           worker, plane, placement_men(self, plane),
                        mover, self->changed[ply & 1]};
}

static size_t flag_of(const general_shape *shape, int32_t plane_or_ghost, int32_t layer)
{
    return (size_t)plane_or_ghost * (size_t)shape->bands + (size_t)(layer >> shape->band_shift);
}

/* ---- Ghosts ----
 *
 * They follow the set that Black's plies write. Each bit is reflected once, when it changes, which
 * costs far less than reflecting whole planes at every ply. */

static void reflect_by_bytes(const plane_step *step, int32_t ghost, changed_words bits)
{
    const general_shape *shape = step->shape;
    mntb_symmetry symmetry = shape->ghosts[ghost].symmetry;
    uint64_t *words = plane_in(step->self, step->self->ghosts, ghost);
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
    uint64_t *words = plane_in(step->self, step->self->ghosts, ghost), all = 0;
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
                memset(plane_in(step->self, step->self->ghosts, ghost) + band.first_word, 0,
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
        memset(plane_in(self, self->ghosts, ghost), 0, shape->plane_words * sizeof(uint64_t));
    for (int32_t number = 0; number < shape->bands && worker_go_on(worker); number++)
        start_band(&step, band_at(shape, number));
    self->findings[plane].last_gain = -1;
    self->findings[plane].longest.plies = -1;
}

/* ---- Moves ---- */

static bool targets_have_changed(const plane_step *step, general_band band)
{
    const general_shape *shape = step->shape;
    const uint8_t *flags = step->self->changed[~step->self->turn.ply & 1];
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

/* Losses are only the last ply's, so a band that it did not change has none. */
static bool may_have_targets(const plane_step *step, int32_t plane_or_ghost, int32_t layer)
{
    return !(step->self->turn.ply & 1) ||
           step->self->changed[0][flag_of(step->shape, plane_or_ghost, layer)];
}

static int list_black_steps(const plane_step *step, uint64_t *targets, int32_t layer,
                            shifted_words terms[MAX_KING_TERMS])
{
    const layer_steps *steps = &step->shape->black_steps[layer];
    const uint64_t *words = plane_in(step->self, targets, step->plane);
    int count = 0;
    for (const king_term *term = steps->terms; term < steps->terms + steps->count; term++)
        if (may_have_targets(step, step->plane, term->layer))
            terms[count++] = (shifted_words){words + (size_t)term->layer * step->shape->rows,
                                             term->left, term->right, term->mask};
    return count;
}

static int list_white_steps(const plane_step *step, uint64_t *targets, int32_t layer,
                            shifted_words terms[MAX_KING_TERMS])
{
    const general_shape *shape = step->shape;
    const plane_steps *steps = &shape->white_steps[step->plane];
    int count = 0;
    for (const int32_t *next = steps->neighbours; next < steps->neighbours + steps->count; next++) {
        const uint64_t *words =
            *next < shape->planes ? plane_in(step->self, targets, *next)
                                  : plane_in(step->self, step->self->ghosts, *next - shape->planes);
        if (may_have_targets(step, *next, layer))
            terms[count++] =
                (shifted_words){words + (size_t)layer * shape->rows, 0, 0, ~UINT64_C(0)};
    }
    return count;
}

/* Sets the worker's `reach` to the positions from which the mover can move into the targets. */
static void find_moves(const plane_step *step, general_band band, uint64_t *targets)
{
    const general_shape *shape = step->shape;
    uint64_t *reach = step->worker->reach;
    for (int32_t layer = band.first_layer; layer < band.end_layer; layer++, reach += shape->rows) {
        shifted_words terms[MAX_KING_TERMS];
        int count = step->mover == MNTB_WHITE ? list_white_steps(step, targets, layer, terms)
                                              : list_black_steps(step, targets, layer, terms);
        shape->kernel->unite(reach, shape->rows, terms, count);
    }
    if (may_have_targets(step, step->plane, band.first_layer))
        band_add_moves(step->worker, band, step->mover,
                       plane_in(step->self, targets, step->plane) + band.first_word);
}

/* ---- Gains ---- */

static void note_longest(const plane_step *step, size_t row, int32_t black_king)
{
    const mntb_general_layout *layout = &step->shape->layout;
    plane_men men = step->men;
    mntb_place_row(layout, row, men.squares);
    men.squares[layout->black_king] = black_king;
    mntb_longest_win *longest = &step->self->findings[step->plane].longest;
    longest->plies = step->self->turn.ply;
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
    int32_t ply = findings->last_gain = self->turn.ply;
    step->changed[flag_of(shape, step->plane, layer)] = true;
    for (size_t i = 0; i < gained.count && ply & 1 && findings->longest.plies < ply; i++) {
        uint64_t won = gained.words[gained.rows[i]] & gained.mask[gained.rows[i]];
        if (won)
            note_longest(step, gained.rows[i], layer * WORD_BITS + __builtin_ctzll(won));
    }
    if (step->mover == MNTB_BLACK)
        reflect(step, layer, gained);
    if (self->values)
        shape->kernel->paint(placement_values(self, step->plane, step->mover) +
                                 (size_t)layer * WORD_BITS,
                             (size_t)shape->area, gained, (int16_t)ply);
}

/* ---- Plies ---- */

static void find_wins(const plane_step *step, general_band band, seed_run seeds)
{
    const general_shape *shape = step->shape;
    general_worker *worker = step->worker;
    find_moves(step, band, step->self->losses);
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
    find_moves(step, band, self->escapes);
    uint64_t *candidates = plane_in(self, self->candidates, step->plane);
    for (const seed *each = seeds.first; each < seeds.end; each++)
        candidates[each->word] |= each->bits;
    for (int32_t layer = band.first_layer; layer < band.end_layer; layer++) {
        size_t first = (size_t)layer * shape->rows, in_band = first - band.first_word;
        uint64_t *lost = plane_in(self, self->losses, step->plane) + first;
        const uint64_t *apart = worker->apart + in_band;
        size_t count = shape->kernel->take(candidates + first, lost, worker->reach + in_band, apart,
                                           true, shape->rows, worker->changed);
        /* With no move at all he is stalemated, unless the other side could take his king. */
        const uint64_t *unchecked = plane_in(self, self->escapes, step->plane) + first;
        for (size_t i = 0; self->turn.ply == 0 && i < count; i++)
            lost[worker->changed[i]] &=
                ~(unchecked[worker->changed[i]] & apart[worker->changed[i]]);
        note_gains(step, layer, (changed_words){lost, apart, worker->changed, count});
    }
}

void placement_ply(placement *self, general_worker *worker, int32_t plane)
{
    const general_shape *shape = self->shape;
    int32_t ply = self->turn.ply;
    plane_step step = begin_step(self, worker, plane, ply);
    if (step.mover == MNTB_BLACK)
        unflag_ghosts(&step, !(ply & 1));
    for (int32_t number = 0; number < shape->bands; number++) {
        general_band band = band_at(shape, number);
        uint8_t *flag = &step.changed[flag_of(shape, plane, band.first_layer)];
        bool holds_losses = *flag && !(ply & 1);
        *flag = false;
        seed_run seeds = seeds_at(&placement_seeds(self, plane, step.mover)[number], ply);
        if (ply && seeds.first == seeds.end && !targets_have_changed(&step, band)) {
            if (holds_losses)
                memset(plane_in(self, self->losses, plane) + band.first_word, 0,
                       band.words * sizeof(uint64_t));
            continue;
        }
        if (!worker_go_on(worker))
            return;
        band_find_apart(worker, step.men, band);
        if (ply & 1)
            find_wins(&step, band, seeds);
        else
            find_losses(&step, band, seeds);
    }
}
