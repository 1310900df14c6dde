#include "solve/general/step.h"

#include "solve/general/ghosts.h"
#include "solve/general/moves.h"
#include "solve/general/seeds.h"

typedef struct slab_step {
    placement_sets *sets;
    const general_shape *shape;
    general_worker *worker;
    size_t slab, first_line;
    int mover;
    move_targets targets;
    seed_run seeds; /* those of the lines that are still to be visited */
    reach_user *finish;
    bool gained;
} slab_step;

static void note_win(const slab_step *self, const line_place *line, const uint64_t *won,
                     const uint64_t *apart)
{
    slab_win *win = &self->sets->wins[self->slab];
    for (int32_t word = 0; win->value < self->sets->value && word < self->shape->area; word++)
        if (won[word] & apart[word])
            *win = (slab_win){self->sets->value, word,
                              line->layer * WORD_BITS + __builtin_ctzll(won[word] & apart[word]),
                              (uint32_t)line->stack};
}

/* `apart` leaves out the seeds of captures, which are not positions of this ending. */
static void note_gains(slab_step *self, const line_place *line, const uint64_t *gained,
                       const uint64_t *apart)
{
    placement_sets *sets = self->sets;
    self->gained = true;
    sets->stamps[stamps_written(sets)][line->number] = stamp_of(sets, sets->value);
    if (self->mover == MNTB_BLACK)
        ghosts_follow(sets, self->worker, line, gained);
    record_values(sets, self->worker, line, self->mover, sets->value, gained, apart);
}

static void find_wins(void *job, const line_place *line, uint64_t *reach)
{
    slab_step *self = job;
    size_t pitch = self->shape->pitch;
    const uint64_t *apart = find_apart(self->worker, line), *mask = apart;
    /* A seed counts even where two men share a square. */
    if (line->seeds.first < line->seeds.end)
        mask = memcpy(self->worker->mask, apart, pitch * sizeof *mask);
    for (const seed *each = line->seeds.first; each < line->seeds.end; each++) {
        reach[each->word] |= each->bits;
        self->worker->mask[each->word] |= each->bits;
    }
    uint64_t *escapes = self->sets->escapes + line->number * pitch;
    if (!self->shape->kernel->take(escapes, reach, mask, false, pitch))
        return;
    note_win(self, line, reach, apart);
    note_gains(self, line, reach, apart);
}

static void find_losses(void *job, const line_place *line, uint64_t *reach)
{
    slab_step *self = job;
    placement_sets *sets = self->sets;
    size_t pitch = self->shape->pitch, first = line->number * pitch;
    const uint64_t *apart = find_apart(self->worker, line);
    uint64_t *candidates = sets->candidates + first;
    for (const seed *each = line->seeds.first; each < line->seeds.end; each++)
        candidates[each->word] |= each->bits;
    if (!self->shape->kernel->take(candidates, reach, apart, true, pitch))
        return;
    /* With no move at all he is stalemated, unless the other side could take his king. */
    for (size_t word = 0; sets->value == 0 && word < pitch; word++)
        reach[word] &= ~(sets->escapes[first + word] & apart[word]);
    memcpy(sets->losses[stamps_written(sets)] + first, reach, pitch * sizeof *reach);
    note_gains(self, line, reach, apart);
}

/* The first step looks for mates everywhere. */
static void visit_line(void *job, line_place *line)
{
    slab_step *self = job;
    line->seeds.first = self->seeds.first;
    while (self->seeds.first < self->seeds.end &&
           self->seeds.first->line == line->number - self->first_line)
        self->seeds.first++;
    line->seeds.end = self->seeds.first;
    bool due = line->seeds.first < line->seeds.end;
    if (line->apart)
        due |= list_moves(self->worker, line, self->mover, &self->targets) || !self->sets->value;
    else
        list_no_moves(self->worker);
    if (due)
        follow_moves(self->worker, line, self->finish, self);
}

static move_targets targets_of(const placement_sets *sets)
{
    bool wins = sets->value & 1;
    int losses = loss_set_of(sets, sets->value), set = wins ? losses : WINS;
    return (move_targets){.words = wins ? sets->losses[losses] : sets->escapes,
                          .ghosts = sets->ghosts[wins ? losses : 0],
                          .stamps = sets->stamps[set],
                          .slab_stamps = sets->slab_stamps[set],
                          .fresh = stamp_of(sets, sets->value - (wins ? sets->shape->lag : 1)),
                          .only_fresh = wins};
}

void step_slab(placement_sets *sets, general_worker *worker, size_t slab)
{
    const general_shape *shape = sets->shape;
    line_place first = first_line_of_slab(shape, slab, men_of_slab(sets, slab));
    int mover = mover_of(sets);
    slab_step self = {sets,
                      shape,
                      worker,
                      slab,
                      first.number,
                      mover,
                      targets_of(sets),
                      seeds_at(&sets->seeds[2 * slab + (size_t)mover], sets->value),
                      sets->value & 1 ? find_wins : find_losses,
                      false};
    if (sets->value && self.seeds.first == self.seeds.end &&
        !slab_may_reach_fresh(shape, &first, mover, &self.targets))
        return;
    sweep_middle_man(worker, &first, mover, &self.targets);
    visit_lines(worker, first, visit_line, &self);
    finish_waiting_lines(worker, self.finish, &self);
    if (!self.gained)
        return;
    int set = stamps_written(sets);
    atomic_store_explicit(&sets->slab_stamps[set][slab], stamp_of(sets, sets->value),
                          memory_order_relaxed);
    if (atomic_load_explicit(&sets->last_gain[set], memory_order_relaxed) != sets->value)
        atomic_store_explicit(&sets->last_gain[set], sets->value, memory_order_relaxed);
}

static int32_t next_seeded_value(const placement_sets *sets)
{
    int32_t from = sets->value + 1;
    for (int32_t word = from / WORD_BITS; word < VALUE_WORDS; word++) {
        uint64_t values =
            atomic_load_explicit(&sets->seeded[sets->winner][word], memory_order_relaxed);
        values &= word == from / WORD_BITS ? ~UINT64_C(0) << from % WORD_BITS : ~UINT64_C(0);
        if (values)
            return word * WORD_BITS + __builtin_ctzll(values);
    }
    return INT32_MAX;
}

int32_t step_next_value(const placement_sets *sets)
{
    int32_t next = INT32_MAX;
    for (int set = 0; set <= WINS; set++) {
        int32_t reader = atomic_load(&sets->last_gain[set]) + (set == WINS ? 1 : sets->shape->lag);
        next = reader > sets->value && reader < next ? reader : next;
    }
    if (next == sets->value + 1)
        return next;
    int32_t seeded = next_seeded_value(sets);
    return seeded < next ? seeded : next;
}
