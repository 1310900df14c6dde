/* How a piece moves, as data: a list of leaps and rides. */
#ifndef MNTB_CHESS_MOVEMENT_H
#define MNTB_CHESS_MOVEMENT_H

#include "chess/symmetry.h"

#include <mntb/variant.h>

enum {
    MNTB_LONGEST_STEP = 3, /* in files or ranks */
    MNTB_MAX_STEPS = 48,
    MNTB_LEAP = 1,
    MNTB_RIDE = MNTB_MAX_SIDE
};

/* As White's piece moves and captures. The steps are in order of ranks and then files, and each
 * comes once, so equal movements have equal lists. */
typedef struct mntb_movement {
    int count;
    const mntb_step *steps;
} mntb_movement;

/* Black's piece is White's, turned half round. */
static inline mntb_step mntb_step_of(const mntb_movement *movement, int index, int colour)
{
    mntb_step step = movement->steps[index];
    if (colour == MNTB_WHITE)
        return step;
    return (mntb_step){(int8_t)-step.files, (int8_t)-step.ranks, step.range};
}

/* A total order that is the same in every variant, with the more mobile piece first: negative if
 * `a` comes first, and 0 if the two move alike. */
int mntb_compare_movements(const mntb_movement *a, const mntb_movement *b);

/* Bit s is set if symmetry s leaves the movement as it is. */
unsigned mntb_movement_symmetries(const mntb_movement *movement);

#endif
