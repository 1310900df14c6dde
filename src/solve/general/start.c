#include "solve/general/start.h"

#include "solve/general/capture_seeds.h"
#include "solve/general/ghosts.h"
#include "solve/general/moves.h"
#include "solve/general/pawn_seeds.h"
#include "solve/general/seeds.h"

typedef struct slab_start {
    placement_sets *sets;
    general_worker *worker;
    int side;      /* to move */
    uint64_t *set; /* that side's */
} slab_start;

static void keep_legal(void *job, const line_place *line, uint64_t *reach)
{
    const slab_start *self = job;
    uint64_t *legal = self->set + line->number * self->sets->shape->pitch;
    find_legal(self->worker, line, self->side, reach, legal);
    if (self->sets->winner == MNTB_WHITE)
        record_values(self->sets, self->worker, line, self->side, MNTB_SLICE_DRAW, legal, legal);
}

static void find_checks(void *job, line_place *line)
{
    const slab_start *self = job;
    list_checks(self->worker, line, self->side);
    follow_moves(self->worker, line, keep_legal, job);
}

static void seed_stack(void *job, line_place *line)
{
    const slab_start *self = job;
    if (line->layer == 0)
        seed_captures(self->worker, line, self->side,
                      self->set + line->number * self->sets->shape->pitch);
}

static void find_seeds(slab_start *self, line_place first, mntb_buffer *list)
{
    placement_sets *sets = self->sets;
    const general_shape *shape = sets->shape;
    const uint64_t *legal = self->set + first.number * shape->pitch;
    for (size_t stack = 0; shape->layout.pawn_count && stack < shape->slab_stacks;
         stack += shape->page_stacks) {
        pawn_page page = {first.men, first.stack + stack,
                          journal_of(sets, 0, first.stack + stack, MNTB_WHITE), sets->store};
        seed_pawn_moves(self->worker, page, self->side, legal + stack * stack_words(shape));
    }
    visit_lines(self->worker, first, seed_stack, self);
    seeds_sort(self->worker, list);
    seed_run all = seeds_all(list);
    for (int32_t last = MNTB_SLICE_DRAW; all.first < all.end; last = all.first++->value) {
        int32_t value = all.first->value;
        if (value != last)
            atomic_fetch_or(&sets->seeded[value & 1 ? self->side : !self->side][value / WORD_BITS],
                            UINT64_C(1) << value % WORD_BITS);
    }
}

static void reflect_escapes(void *job, line_place *line)
{
    const slab_start *self = job;
    ghosts_follow(self->sets, self->worker, line,
                  self->sets->escapes + line->number * self->sets->shape->pitch);
}

/* Until its value comes, a seed is an escape for the winner, and saves the loser. */
void start_slab(placement_sets *sets, general_worker *worker, size_t slab)
{
    const general_shape *shape = sets->shape;
    line_place first = first_line_of_slab(shape, slab, men_of_slab(sets, slab));
    slab_start self = {.sets = sets, .worker = worker};
    for (self.side = MNTB_WHITE; self.side <= MNTB_BLACK; self.side++) {
        bool wins = self.side == sets->winner;
        mntb_buffer *seeds = &sets->seeds[2 * slab + (size_t)self.side];
        self.set = wins ? sets->escapes : sets->candidates;
        visit_lines(worker, first, find_checks, &self);
        finish_waiting_lines(worker, keep_legal, &self);
        if (sets->winner == MNTB_WHITE)
            find_seeds(&self, first, seeds);
        uint64_t *words = self.set + first.number * shape->pitch;
        seed_run all = seeds_all(seeds);
        for (const seed *each = all.first; each < all.end; each++) {
            uint64_t *word = &words[each->line * shape->pitch + each->word];
            *word = wins ? *word | each->bits : *word & ~each->bits;
        }
    }
    if (sets->winner == MNTB_BLACK)
        visit_lines(worker, first, reflect_escapes, &self);
    sets->wins[slab].value = 0;
}
