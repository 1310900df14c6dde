/* Works out what a slab must hold, from the table's values one move later. Each cell keeps the
 * score of its best move. The inner men's moves are tried first, from all their squares at once,
 * and those of the outer men and of Black's king as each row is asked for. */
#ifndef MNTB_VERIFY_DERIVE_H
#define MNTB_VERIFY_DERIVE_H

#include "examiner.h"
#include "slab.h"
#include "sweep.h"

typedef struct deriver {
    examiner *worker;
    const slab_shape *shape;
    score *arrivals, *best; /* slabs: the score of a move that ends in the cell, and of its best */
    sweep plane;
    score *moved, *spare;   /* a row, and two */
    score *padded, *inside; /* for verify_try_black_king */
    int32_t *values;        /* a row */
    size_t *starts;         /* where each row of the plane lies in the slab */
    unsigned rows_done;
} deriver;

/* For slabs of up to so many cells. */
uint64_t verify_deriver_memory(mntb_board board, size_t cells);

/* False if memory has run out. Free it even then. */
bool verify_deriver_start(deriver *self, examiner *worker, size_t cells);
void verify_deriver_free(deriver *self);

/* Takes up the slab that has the outer men so. Black's king is lifted. */
void verify_derive_slab(deriver *self, placement men, const slab_shape *shape);

/* The values of one of its rows, which is in order and not crowded. NULL if the work has stopped.
 */
const int32_t *verify_derive_row(deriver *self, const placement *men);

#endif
