/* Reading the endings that a capture or a promotion leads to. */
#ifndef MNTB_SOLVE_GENERAL_SMALLER_H
#define MNTB_SOLVE_GENERAL_SMALLER_H

#include "solve/general/worker.h"

enum {
    NO_MAN = -1
};

/* What a move has done to the material. */
typedef struct conversion {
    int captured, promoted; /* men, or NO_MAN */
    int promotion;          /* a kind */
} conversion;

mntb_position smaller_position(const general_shape *shape, const int32_t *squares,
                               conversion change, int side_to_move);

/* The values with a king on each square in turn. After a failure they are all illegal. */
void smaller_read_row(general_worker *worker, const int32_t *squares, conversion change,
                      int side_to_move, int king, int16_t *values);

#endif
