/* Retrograde analysis of one placement of the pawns, which without pawns is the whole ending.
 *
 * White's wins are found first, and then Black's. The solver counts up through the values, and at
 * each finds the positions that have it: wins at an odd value, and losses at an even one. It keeps
 * three sets:
 * - `escapes`: the winner is to move, and has not been shown to win;
 * - `candidates`: the loser is to move, has not been shown to lose, and no pawn's move saves him;
 * - `losses`: those that one even value took from the candidates.
 * An escape with a move into the losses is a win, and a candidate with no move into the escapes is
 * a loss. A step writes only sets that it does not read across planes, so planes run in any order,
 * on any threads.
 *
 * In a DTM table a value is a number of plies, so a move into a loss of value v wins with v + 1. In
 * a DTZ table either side can win at any distance, since the loser may have to zero. There a value
 * is twice the distance, plus one for a win, and that move wins with v + 3. The losses of v + 2 are
 * found in between, so two sets of losses take turns. Nothing else differs but the seeds. */
#ifndef MNTB_SOLVE_GENERAL_PLACEMENT_H
#define MNTB_SOLVE_GENERAL_PLACEMENT_H

#include "solve/general/seeds.h"
#include "solve/solver.h"

/* What a plane has found so far. */
typedef struct plane_findings {
    int32_t last_gain;        /* the latest value that a position was found to have */
    mntb_longest_win longest; /* of the present winner */
} plane_findings;

typedef struct placement_turn {
    uint32_t sector, first_plane;
    int winner;
    int32_t value;
} placement_turn;

enum {
    LOSS_SETS = 2,
    WIN_FLAGS = LOSS_SETS /* in `changed`, after those of the losses */
};

typedef struct placement {
    const general_shape *shape;
    placement_turn turn;
    int16_t **values; /* by the sector's plane, side to move, row and square; NULL if unwanted */
    uint64_t *escapes, *candidates, *losses[LOSS_SETS];
    uint64_t
        *ghosts[LOSS_SETS]; /* of the losses if White wins; otherwise the first is of the escapes */
    uint8_t
        *changed[LOSS_SETS + 1]; /* by plane or ghost, and band: whether its last step wrote it */
    mntb_buffer *seeds;          /* by plane, side to move and band */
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

/* Each is run on every plane in turn: seeding once, and then for each winner a start and his steps.
 * Seeding sets the values to draws and illegal positions. */
void placement_seed(placement *self, general_worker *worker, int32_t plane);
void placement_start(placement *self, general_worker *worker, int32_t plane);
void placement_step(placement *self, general_worker *worker, int32_t plane);

/* The least value above the present one that has a seed, or INT32_MAX. */
int32_t placement_next_seed(const placement *self);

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
