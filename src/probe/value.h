/* Outcomes and distances. */
#ifndef MNTB_PROBE_VALUE_H
#define MNTB_PROBE_VALUE_H

#include <mntb/mntb.h>

/* The winner is to move exactly when the plies are odd. */
static inline mntb_value mntb_value_of_plies(int32_t plies)
{
    mntb_outcome decided = (mntb_outcome)(2 * (plies & 1) - 1);
    return (mntb_value){plies == MNTB_SLICE_DRAW ? MNTB_DRAW : decided, plies};
}

/* The mover's value, given the opponent's after the move. */
static inline mntb_value mntb_value_before(mntb_value after)
{
    return after.outcome == MNTB_DRAW ? after : mntb_value_of_plies(after.plies + 1);
}

/* Greater for a quicker win and for a slower loss. */
static inline int32_t mntb_value_merit(mntb_value value)
{
    return value.outcome == MNTB_DRAW ? 0 : value.outcome * (INT32_MAX - value.plies);
}

#endif
