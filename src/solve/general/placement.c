#include "solve/general/placement.h"

#include "base/pages.h"
#include "solve/general/captures.h"
#include "solve/general/pawn_moves.h"

size_t placement_set_words(const general_shape *shape)
{
    return (size_t)shape->planes * shape->plane_words;
}

size_t placement_ghost_words(const general_shape *shape)
{
    return (size_t)shape->ghost_count * shape->plane_words;
}

size_t placement_flags(const general_shape *shape)
{
    return (size_t)(shape->planes + shape->ghost_count) * (size_t)shape->bands;
}

size_t placement_seed_lists(const general_shape *shape)
{
    return 2 * (size_t)shape->planes * (size_t)shape->bands;
}

size_t placement_plane_values(const general_shape *shape)
{
    return 2 * shape->rows * (size_t)shape->area + WORD_BITS; /* the kernel paints whole words */
}

bool placement_init(placement *self, const general_shape *shape, int16_t **values)
{
    self->shape = shape;
    self->values = values;
    self->escapes = mntb_allocate_words(placement_set_words(shape));
    self->candidates = mntb_allocate_words(placement_set_words(shape));
    self->changed[WIN_FLAGS] = calloc(placement_flags(shape), 1);
    self->seeds = calloc(placement_seed_lists(shape), sizeof *self->seeds);
    self->findings = calloc((size_t)shape->planes, sizeof *self->findings);
    bool complete = self->escapes && self->candidates && self->changed[WIN_FLAGS] && self->seeds &&
                    self->findings;
    for (int set = 0; set < shape->loss_sets; set++) {
        self->losses[set] = mntb_allocate_words(placement_set_words(shape));
        self->ghosts[set] = mntb_allocate_words(placement_ghost_words(shape));
        self->changed[set] = calloc(placement_flags(shape), 1);
        complete &= self->losses[set] && self->ghosts[set] && self->changed[set];
    }
    return complete;
}

void placement_free(placement *self)
{
    free(self->escapes);
    free(self->candidates);
    for (int set = 0; set < LOSS_SETS; set++) {
        free(self->losses[set]);
        free(self->ghosts[set]);
        free(self->changed[set]);
    }
    free(self->changed[WIN_FLAGS]);
    for (size_t i = 0; self->seeds && i < placement_seed_lists(self->shape); i++)
        mntb_buffer_free(&self->seeds[i]);
    free(self->seeds);
    free(self->findings);
    *self = (placement){.turn = self->turn};
}

plane_men placement_men(const placement *self, int32_t plane)
{
    plane_men men = {{0}};
    mntb_place_plane(&self->shape->layout, self->turn.sector,
                     self->turn.first_plane + (uint32_t)plane, men.squares);
    return men;
}

static void paint_draws(general_worker *worker, general_band band, const uint64_t *legal,
                        int16_t *values)
{
    const general_shape *shape = worker->crew->shape;
    for (int32_t layer = band.first_layer; layer < band.end_layer; layer++, legal += shape->rows)
        shape->kernel->paint(values + (size_t)layer * WORD_BITS, (size_t)shape->area,
                             every_row(worker, legal), MNTB_SLICE_DRAW);
}

/* It leaves the legal positions in the sets where White's start expects them. */
void placement_seed(placement *self, general_worker *worker, int32_t plane)
{
    const general_shape *shape = self->shape;
    plane_men men = placement_men(self, plane);
    uint32_t in_sector = self->turn.first_plane + (uint32_t)plane;
    int16_t *values = self->values ? self->values[in_sector] : NULL;
    for (size_t i = 0, count = values ? placement_plane_values(shape) : 0; i < count; i++)
        values[i] = MNTB_SLICE_ILLEGAL;
    for (int32_t number = 0; number < shape->bands && worker_go_on(worker); number++) {
        general_band band = band_at(shape, number);
        band_find_apart(worker, men, band);
        for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
            uint64_t *legal =
                plane_in(self, side ? self->candidates : self->escapes, plane) + band.first_word;
            band_find_legal(worker, men, band, side, legal);
            if (values)
                paint_draws(worker, band, legal, placement_values(self, plane, side));
        }
    }

    for (int side = MNTB_WHITE; side <= MNTB_BLACK && worker_go_on(worker); side++) {
        mntb_buffer *lists = placement_seeds(self, plane, side);
        for (int32_t band = 0; band < shape->bands; band++)
            lists[band].size = 0;
        seed_captures(worker, men, side, lists, plane_in(self, self->escapes, plane));
        seed_pawn_moves(worker, men, side, self->values, in_sector, lists);
        for (int32_t band = 0; band < shape->bands; band++)
            seeds_sort(worker, &lists[band]);
    }
}

int32_t placement_next_seed(const placement *self)
{
    int32_t next = INT32_MAX;
    for (size_t list = 0; list < placement_seed_lists(self->shape); list++) {
        const seed *above = seeds_at(&self->seeds[list], self->turn.value).end;
        if (above < seeds_all(&self->seeds[list]).end && above->value < next)
            next = above->value;
    }
    return next;
}
