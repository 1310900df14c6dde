/* Works out what a slab must hold, from the table's values one move later. Every man's moves are
 * tried from all its squares at once, and each cell keeps the score of its best move. */
#ifndef MNTB_VERIFY_DERIVE_H
#define MNTB_VERIFY_DERIVE_H

#include "slab.h"

enum {
    DERIVER_SLABS = 4
};

typedef struct deriver {
    examiner *worker;
    int32_t *derived, *arrivals, *clear, *scratch; /* slabs */
    int32_t *spare;                                /* a row */
} deriver;

/* For slabs of up to `size` cells. False if memory has run out. */
bool verify_deriver_start(deriver *self, examiner *worker, size_t size);
void verify_deriver_free(deriver *self);

/* Fills `derived`, for rows that exist. The men from `first` on stand on a1, and are all of the
 * mover's but the king. */
void verify_derive(deriver *self, const placement *men, int first);

#endif
