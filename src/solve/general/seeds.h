/* Seeds are the values that a placement of the pawns takes from outside.
 *
 * - Where a man stands on an enemy's square, he has just captured, and the seed is the smaller
 *   ending's value. So captures need no code of their own in the kernel.
 * - Where a pawn can move, the seed is the value of the best such move.
 *
 * In a DTZ table, what lies past a zeroing move is cut down to its result first (smaller.h). A seed
 * is switched on when the solver reaches its value. A slab's seeds for one side to move are
 * collected in the worker, and then sorted. */
#ifndef MNTB_SOLVE_GENERAL_SEEDS_H
#define MNTB_SOLVE_GENERAL_SEEDS_H

#include "solve/general/worker.h"

/* `stack` is numbered in its slab, and `word` is the fast man's square. Illegal values are left
 * out. */
void seeds_add(general_worker *worker, size_t stack, int32_t word, int32_t black_king, int value);

/* `values` has one for each square of Black's king. Unless `legal` is NULL, it is a stack's words,
 * and only its positions are taken. */
void seeds_add_row(general_worker *worker, size_t stack, int32_t word, const int16_t *values,
                   const uint64_t *legal);

/* Moves the worker's seeds to an empty list, in order of value and then of line. */
void seeds_sort(general_worker *worker, mntb_buffer *list);

seed_run seeds_all(const mntb_buffer *list);
seed_run seeds_at(const mntb_buffer *sorted, int32_t value);

#endif
