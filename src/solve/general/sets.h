/* Retrograde analysis of one placement of the pawns, which without pawns is the whole ending.
 *
 * White's wins are found first, and then Black's. The solver counts up through the values, and a
 * *step* finds the positions that have one: wins at an odd value, and losses at an even one. It
 * keeps three sets:
 * - `escapes`: the winner is to move, and has not been shown to win;
 * - `candidates`: the loser is to move, has not been shown to lose, and no pawn's move saves him;
 * - `losses`: those that one step took from the candidates.
 * An escape with a move into the losses is a win, and a candidate with no move into the escapes is
 * a loss. A step writes only sets that it does not read across slabs, so slabs run in any order,
 * on any threads.
 *
 * A step stamps each line in which it finds something. The step that reads those results visits
 * only lines that can move into a stamped one, so a late step costs little more than it finds.
 *
 * In a DTM table a value is a number of plies, so a move into a loss of value v wins with v + 1. In
 * a DTZ table either side can win at any distance, since the loser may have to zero. There a value
 * is twice the distance, plus one for a win, and that move wins with v + 3. The losses of v + 2 are
 * found in between, so two sets of losses take turns. Nothing else differs but the seeds. */
#ifndef MNTB_SOLVE_GENERAL_SETS_H
#define MNTB_SOLVE_GENERAL_SETS_H

#include "solve/general/journal.h"

enum {
    LOSS_SETS = 2,
    WINS = LOSS_SETS, /* where arrays have an entry for each set of losses, and then one for wins */
    VALUE_WORDS = (MNTB_MAX_GENERAL_PLIES + WORD_BITS) / WORD_BITS
};

/* The first win that a slab's latest step of wins found. */
typedef struct slab_win {
    int32_t value; /* 0 for none */
    int32_t fast_man, black_king;
    uint32_t stack;
} slab_win;

typedef struct placement_sets {
    const general_shape *shape;
    uint32_t sector, first_plane; /* the table's plane, in the sector, of the first one here */
    int winner;
    int32_t value;

    /* Each set has a line of padding before it and after it. */
    uint64_t *escapes, *candidates, *losses[LOSS_SETS];
    uint64_t *ghosts[LOSS_SETS]; /* of the losses if White wins; else the first is of the escapes */
    uint16_t *stamps[WINS + 1];
    _Atomic uint16_t *slab_stamps[WINS + 1];
    atomic_int last_gain[WINS + 1]; /* the latest value at which anything was stamped */

    mntb_buffer *seeds;                      /* by slab and side to move */
    _Atomic uint64_t (*seeded)[VALUE_WORDS]; /* by winner: the values that have seeds */
    slab_win *wins;                          /* by slab */
    mntb_buffer
        *outboxes; /* by slab, the entries for other ranks' ghosts; NULL if there are none */

    journal *journals; /* by page and side to move, from the first plane on; NULL if unwanted */
    chunk_store *store;
} placement_sets;

static inline size_t own_slabs(const general_shape *shape)
{
    return (size_t)shape->planes * shape->plane_slabs;
}

static inline size_t ghost_slabs(const general_shape *shape)
{
    return (size_t)shape->ghost_count * shape->plane_slabs;
}

static inline size_t slab_lines(const general_shape *shape)
{
    return shape->slab_stacks * (size_t)shape->layers;
}

/* No two steps of a placement have the same stamp, and none has 0. */
static inline uint16_t stamp_of(const placement_sets *sets, int32_t value)
{
    return (uint16_t)(sets->winner << 15 | (value + 4));
}

/* The set of losses that an even value writes, which is the one that the value + lag reads. */
static inline int loss_set_of(const placement_sets *sets, int32_t value)
{
    return (value + (value & 1)) / 2 % sets->shape->loss_sets;
}

/* Which stamps the present step writes. */
static inline int stamps_written(const placement_sets *sets)
{
    return sets->value & 1 ? WINS : loss_set_of(sets, sets->value);
}

static inline int mover_of(const placement_sets *sets)
{
    return sets->value & 1 ? sets->winner : !sets->winner;
}

/* The men that a slab's plane fixes. */
static inline stack_men men_of_slab(const placement_sets *sets, size_t slab)
{
    stack_men men = {{0}};
    mntb_place_plane(&sets->shape->layout, sets->sector,
                     sets->first_plane + (uint32_t)(slab / sets->shape->plane_slabs), men.squares);
    return men;
}

static inline journal *journal_of(const placement_sets *sets, int32_t plane, size_t stack, int side)
{
    size_t page = ((size_t)plane * sets->shape->plane_stacks + stack) / sets->shape->page_stacks;
    return &sets->journals[2 * page + (size_t)side];
}

/* Writes down that the positions of a line's words & mask have this value. */
static inline void record_values(const placement_sets *sets, general_worker *worker,
                                 const line_place *line, int side, int32_t value,
                                 const uint64_t *words, const uint64_t *mask)
{
    if (!sets->journals)
        return;
    journal *page = journal_of(sets, line->plane, line->stack, side);
    put_line_entries(sets->shape, &page->tail, line->stack % sets->shape->page_stacks, line->layer,
                     value, words, mask);
    journal_settle(page, worker, sets->store, false);
}

/* Allocates the arrays. False if memory has run out; they must be freed even then. */
bool sets_allocate(placement_sets *sets, bool has_other_ranks);
void sets_free(placement_sets *sets);

#endif
