#include "inspect/positions/filter.h"

static int32_t most_plies(const table_view *view, int side, const position_filter *filter)
{
    int32_t plies = view->lengths[0] > view->lengths[1] ? view->lengths[0] : view->lengths[1];
    while (plies >= MNTB_SLICE_DRAW &&
           !(filter_passes(filter, plies) && view_count(view, side, plies)))
        plies--;
    return plies;
}

static void keep_longest(const table_view *view, position_filter *filter)
{
    int side = filter->sides ? filter->sides == 1U << MNTB_BLACK
                             : filter->outcomes == outcome_bit(MNTB_LOSS);
    if (!filter->outcomes)
        filter->outcomes = outcome_bit(side == MNTB_WHITE ? MNTB_WIN : MNTB_LOSS);
    int32_t plies = most_plies(view, side, &(position_filter){.outcomes = filter->outcomes});
    filter->sides = plies >= 0 && filter_passes(filter, plies) ? 1U << side : 0;
    filter->by_distance = true;
    filter->least_plies = filter->most_plies = plies;
}

void narrow_filter(const table_view *view, position_filter *filter)
{
    if (filter->longest)
        keep_longest(view, filter);
    else if (!filter->sides)
        filter->sides = 1U << MNTB_WHITE | 1U << MNTB_BLACK;
    if (!filter->outcomes)
        filter->outcomes = outcome_bit(MNTB_WIN) | outcome_bit(MNTB_DRAW) | outcome_bit(MNTB_LOSS);
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        if (most_plies(view, side, filter) < MNTB_SLICE_DRAW)
            filter->sides &= ~(1U << side);
        if (filter->zugzwang && view_decided(view, side, MNTB_WIN) == view->legal[side])
            filter->sides = 0;
    }
}

uint64_t count_passing(const table_view *view, const position_filter *filter)
{
    uint64_t count = 0;
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++)
        for (int32_t plies = most_plies(view, side, filter); plies >= MNTB_SLICE_DRAW; plies--)
            if (filter->sides >> side & 1 && filter_passes(filter, plies))
                count += view_count(view, side, plies);
    return count;
}
