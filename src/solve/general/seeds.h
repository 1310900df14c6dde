/* Seeds are the values that a placement of the pawns takes from outside.
 *
 * - Where a man stands on an enemy's square, he has just captured, and the seed is the smaller
 *   ending's value. So captures need no code of their own in the kernel.
 * - Where a pawn can move, the seed is the value of the best such move.
 *
 * In a DTZ table, what lies past a zeroing move is cut down to its result first (smaller.h). A seed
 * is switched on when the solver reaches its value. */
#ifndef MNTB_SOLVE_GENERAL_SEEDS_H
#define MNTB_SOLVE_GENERAL_SEEDS_H

#include "solve/general/band.h"

typedef struct seed {
    uint64_t bits;
    uint32_t word; /* in the plane */
    int32_t value; /* or MNTB_SLICE_DRAW */
} seed;

typedef struct seed_run {
    const seed *first, *end;
} seed_run;

/* `lists` has a buffer for each band of a plane, for one side to move. Illegal values are left
 * out. `values` has one for each square of Black's king. */
void seeds_add(const general_shape *shape, mntb_buffer *lists, size_t row, int32_t black_king,
               int value);
void seeds_add_row(general_worker *worker, mntb_buffer *lists, size_t row, const int16_t *values);

/* Puts a list in order of value. Reports any failure of the list. */
void seeds_sort(general_worker *worker, mntb_buffer *list);

seed_run seeds_all(const mntb_buffer *list);
seed_run seeds_at(const mntb_buffer *sorted, int32_t value);

#endif
