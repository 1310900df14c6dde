/* Retrograde analysis of one placement of the pawns, which without pawns is the whole ending.
 *
 * White's wins are found first, and then Black's. Three sets are enough:
 * - `escapes`: the winner is to move, and has not been shown to win;
 * - `candidates`: the loser is to move, has not been shown to lose, and no pawn's move saves him;
 * - `losses`: those that the last even ply took from the candidates.
 * At an odd ply, an escape with a move into the losses is a win. At an even ply, a candidate with
 * no move into the escapes is a loss. A ply writes only sets that it does not read across planes,
 * so planes run in any order, on any threads. */
#ifndef MNTB_SOLVE_GENERAL_PLACEMENT_H
#define MNTB_SOLVE_GENERAL_PLACEMENT_H

#include "solve/general/seeds.h"
#include "solve/solver.h"

/* What a plane has found so far. */
typedef struct plane_findings {
    int32_t last_seed, last_gain; /* plies */
    mntb_longest_win longest;     /* of the present winner */
} plane_findings;

typedef struct placement_turn {
    uint32_t sector, first_plane;
    int winner;
    int32_t ply;
} placement_turn;

typedef struct placement {
    const general_shape *shape;
    placement_turn turn;
    int16_t **values; /* by the sector's plane, side to move, row and square; NULL if unwanted */
    uint64_t *escapes, *candidates, *losses;
    uint64_t *ghosts;    /* of whichever set White moves into */
    uint8_t *changed[2]; /* by the parity of the ply that did it, plane or ghost, and band */
    mntb_buffer *seeds;  /* by plane, side to move and band */
    plane_findings *findings;
} placement;

/* The sizes of its arrays. */
size_t placement_set_words(const general_shape *shape);
size_t placement_ghost_words(const general_shape *shape);
size_t placement_plane_values(const general_shape *shape);
size_t placement_flags(const general_shape *shape);
size_t placement_seed_lists(const general_shape *shape);

/* False if memory has run out; it must be freed even then. */
bool placement_init(placement *self, const general_shape *shape, int16_t **values);
void placement_free(placement *self);

/* Each is run on every plane in turn: seeding once, and then for each winner a start and his plies.
 * Seeding sets the values to draws and illegal positions. */
void placement_seed(placement *self, general_worker *worker, int32_t plane);
void placement_start(placement *self, general_worker *worker, int32_t plane);
void placement_ply(placement *self, general_worker *worker, int32_t plane);

/* For the two files that implement those. */
plane_men placement_men(const placement *self, int32_t plane);

static inline mntb_buffer *placement_seeds(const placement *self, int32_t plane, int side_to_move)
{
    return self->seeds + (size_t)(2 * plane + side_to_move) * (size_t)self->shape->bands;
}

static inline int16_t *placement_values(const placement *self, int32_t plane, int side_to_move)
{
    return self->values[self->turn.first_plane + (uint32_t)plane] +
           (size_t)side_to_move * self->shape->rows * (size_t)self->shape->area;
}

static inline uint64_t *plane_in(const placement *self, uint64_t *set, int32_t plane)
{
    return set + (size_t)plane * self->shape->plane_words;
}

#endif
