/* Outcomes and distances. A value holds a distance to mate or, where a rule is given beside it, a
 * distance to zeroing without its sign. Either is 0 in checkmate and -1 in a draw. */
#ifndef MNTB_PROBE_VALUE_H
#define MNTB_PROBE_VALUE_H

#include <mntb/variant.h>

/* In place of a rule, asks for the distance to mate. */
#define MNTB_DTM ((mntb_count_rule){0, MNTB_COUNT_NONE})

/* From what a table holds: plies, or the code of a DTZ. Both are odd for a win. */
static inline mntb_value mntb_value_of_stored(int32_t stored, bool is_code)
{
    /* A branch here would be guessed wrong often, and only found out when the value arrives. */
    int is_draw = stored < 0;
    return (mntb_value){(mntb_outcome)(2 * (stored & 1) - 1 - is_draw), stored >> is_code};
}

static inline mntb_value mntb_value_of_plies(int32_t plies)
{
    return mntb_value_of_stored(plies, false);
}

/* The mover's value, given the opponent's after a move that does not zero. */
static inline mntb_value mntb_value_before(mntb_value after)
{
    return after.outcome == MNTB_DRAW ? after
                                      : (mntb_value){(mntb_outcome)-after.outcome, after.plies + 1};
}

/* Greater for a quicker win and for a slower loss. */
static inline int32_t mntb_value_merit(mntb_value value)
{
    return value.outcome == MNTB_DRAW ? 0 : value.outcome * (INT32_MAX - value.plies);
}

static inline mntb_result mntb_result_of(mntb_outcome outcome, bool in_time)
{
    return (mntb_result)(outcome * (1 + in_time));
}

#endif
