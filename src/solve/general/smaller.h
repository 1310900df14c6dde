/* The values that lie past a capture or a promotion, as the ending that is being solved sees them.
 *
 * In a DTM table they are the smaller ending's values. In a DTZ table a zeroing move keeps only the
 * result: the distance past it is 0 if the win holds, and the horizon if it is cursed. */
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

static inline int32_t keep_result(int32_t code, int32_t horizon_after, int32_t horizon_before)
{
    return code < 0 ? code : mntb_dtz_code(code / 2 > horizon_after ? horizon_before : 0, code & 1);
}

/* A position after a conversion, in which men may then be moved about. */
typedef struct smaller_position {
    mntb_position position;
    int captured;
    int32_t horizon; /* past the move if that zeroes, and otherwise 0 */
} smaller_position;

void smaller_start(smaller_position *self, const general_shape *shape, const stack_men *men,
                   conversion change, int side_to_move);

static inline int smaller_piece(const smaller_position *self, int man)
{
    return man - (self->captured != NO_MAN && self->captured < man);
}

static inline void smaller_move(smaller_position *self, int man, int32_t square)
{
    self->position.pieces[smaller_piece(self, man)].square =
        mntb_square_of(self->position.board, square);
}

/* The values with a man on each square in turn. After a failure they are all illegal. */
void smaller_read_row(general_worker *worker, const smaller_position *self, int man,
                      int16_t *values);

#endif
