/* One table of a tablebase, as it was asked for: White is the side named first, and the board lies
 * as it was named.
 *
 * A *value* is what a slice gives: the plies to mate, or for the DTZ a code. Either is odd if the
 * side to move wins, and a draw is MNTB_SLICE_DRAW. A view opens, solves and owns nothing. */
#ifndef MNTB_POSITIONS_VIEW_H
#define MNTB_POSITIONS_VIEW_H

#include "chess/ending.h"

typedef struct table_view {
    mntb_tablebase *tablebase;
    mntb_ending ending;
    bool is_dtz;
    mntb_rule rule; /* MNTB_NO_RULE for the distance to mate */
    const mntb_statistics *counts;
    int32_t lengths[2]; /* of each winner's histogram, less the zeros at the end */
    int fastest_man;    /* to lift in a slice */
    int slowest_man;    /* the king whose square changes least often in the file */
    bool has_rectangles;
} table_view;

/* Views the distances to mate, or with `is_dtz` the distances to zeroing under the rule. */
mntb_status view_attach(table_view *view, mntb_tablebase *tablebase, const mntb_ending *ending,
                        bool is_dtz, mntb_rule rule, mntb_error *error);

static inline mntb_count_rule view_rule(const table_view *view)
{
    return mntb_resolve_rule(view->ending.variant, view->ending.board, view->rule);
}

/* The men in the order of the material, on a1, under the view's rule. */
mntb_position view_position(const table_view *view, int side_to_move);

/* Of a side that has a win. */
mntb_position view_longest_win(const table_view *view, int winner);

/* The value with `man` on each square in turn. */
mntb_status view_slice(const table_view *view, const mntb_position *position, int man,
                       int32_t *values, mntb_error *error);

/* No value is as large as this. */
static inline int32_t view_value_limit(const table_view *view)
{
    return view->lengths[0] > view->lengths[1] ? view->lengths[0] : view->lengths[1];
}

/* The number of positions with this value. */
uint64_t view_count(const table_view *view, int side_to_move, int32_t value);

/* The number with this result, from a fresh clock. */
uint64_t view_count_result(const table_view *view, int side_to_move, mntb_result result);

static inline mntb_outcome outcome_of_value(int32_t value)
{
    return value < 0 ? MNTB_DRAW : value % 2 ? MNTB_WIN : MNTB_LOSS;
}

static inline int32_t dtz_of_code(int32_t code)
{
    return code < 0 ? 0 : code ? outcome_of_value(code) * (code / 2) : -1;
}

/* From a fresh clock. Nothing is cursed in a view of the distances to mate. */
static inline mntb_result view_result(const table_view *view, int side_to_move, int32_t value)
{
    bool is_cursed = view->is_dtz && value > 0 && value / 2 > view->counts->horizon[side_to_move];
    return (mntb_result)(outcome_of_value(value) * (is_cursed ? 1 : 2));
}

#endif
