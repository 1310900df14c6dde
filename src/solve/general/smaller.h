/* The values that lie past a capture or a pawn's move, as the ending that is being solved sees
 * them.
 *
 * In a DTM table they are the values there. In a DTZ table a zeroing move keeps only the result:
 * the distance past it is 0 if the win holds, and the horizon if it is cursed. */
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

/* Does that to a row of this ending, for a push that is a zeroing move. */
void smaller_after_push(const general_shape *shape, int16_t *values);

/* The values with a king on each square in turn. After a failure they are all illegal. */
void smaller_read_row(general_worker *worker, const int32_t *squares, conversion change,
                      int side_to_move, int king, int16_t *values);

#endif
