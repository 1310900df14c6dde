#include "inspect/positions/filter.h"

/* MNTB_SLICE_ILLEGAL if no position passes. */
static int32_t greatest_value(const table_view *view, int side, const mntb_position_filter *filter)
{
    int32_t value = view_value_limit(view);
    while (value >= MNTB_SLICE_DRAW &&
           !(filter_passes(view, filter, side, value) && view_count(view, side, value)))
        value--;
    return value;
}

static void keep_longest(const table_view *view, mntb_position_filter *filter)
{
    bool only_losses = filter->results && !(filter->results & ~MNTB_OUTCOME_BITS(MNTB_LOSS));
    int side = filter->sides ? filter->sides == 1U << MNTB_BLACK : only_losses;
    if (!filter->results)
        filter->results = MNTB_OUTCOME_BITS(side == MNTB_WHITE ? MNTB_WIN : MNTB_LOSS);
    int32_t value = greatest_value(view, side, &(mntb_position_filter){.results = filter->results});
    filter->sides = value >= 0 && filter_passes(view, filter, side, value) ? 1U << side : 0;
    filter->by_distance = true;
    filter->least_plies = filter->most_plies = view->is_dtz ? abs(dtz_of_code(value)) : value;
}

void narrow_filter(const table_view *view, mntb_position_filter *filter)
{
    if (filter->longest)
        keep_longest(view, filter);
    else if (!filter->sides)
        filter->sides = 1U << MNTB_WHITE | 1U << MNTB_BLACK;
    if (!filter->results)
        filter->results = ~0U;
    filter->zugzwang |= filter->full_point;
    if (filter->only_moves) /* every move keeps a loss */
        filter->results &= ~MNTB_RESULT_BIT(MNTB_RESULT_LOSS);
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        if (greatest_value(view, side, filter) < MNTB_SLICE_DRAW)
            filter->sides &= ~(1U << side);
        bool always_wins =
            view_count_result(view, side, MNTB_RESULT_WIN) == view->counts->legal[side];
        if ((filter->zugzwang && always_wins) ||
            (filter->full_point && !view_count_result(view, side, MNTB_RESULT_LOSS)))
            filter->sides = 0;
    }
}

uint64_t count_passing(const table_view *view, const mntb_position_filter *filter)
{
    uint64_t count = 0;
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++)
        for (int32_t value = MNTB_SLICE_DRAW; value < view_value_limit(view); value++)
            if (filter->sides >> side & 1 && filter_passes(view, filter, side, value))
                count += view_count(view, side, value);
    return count;
}

/* Halving a result gives the score, 1, 0 or -1, since the rule draws what is cursed. */
bool is_wanted_zugzwang(const table_view *view, const mntb_position_filter *filter, int side,
                        int32_t value, int32_t other_value)
{
    int scores = view_result(view, side, value) / 2 + view_result(view, !side, other_value) / 2;
    return other_value != MNTB_SLICE_ILLEGAL && scores <= (filter->full_point ? -2 : -1);
}
