/* Which positions of a table are wanted. */
#ifndef MNTB_POSITIONS_FILTER_H
#define MNTB_POSITIONS_FILTER_H

#include "inspect/positions/view.h"

#include <mntb/positions.h>
#include <stdlib.h>

/* Fills in the defaults, and settles what the table's statistics can. Afterwards `sides` has only
 * the sides that are worth reading, which may be neither. The calls below need that done. */
void narrow_filter(const table_view *view, mntb_position_filter *filter);

/* Whether the value has a wanted result and distance. */
static inline bool filter_passes(const table_view *view, const mntb_position_filter *filter,
                                 int side, int32_t value)
{
    int32_t plies = view->is_dtz && value >= 0 ? abs(dtz_of_code(value)) : value;
    return value != MNTB_SLICE_ILLEGAL &&
           (!filter->by_distance ||
            (plies >= filter->least_plies && plies <= filter->most_plies)) &&
           filter->results & MNTB_RESULT_BIT(view_result(view, side, value));
}

/* The number of positions whose side and value pass. */
uint64_t count_passing(const table_view *view, const mntb_position_filter *filter);

/* `other_value` is that of the same placement with the other side to move. */
bool is_wanted_zugzwang(const table_view *view, const mntb_position_filter *filter, int side,
                        int32_t value, int32_t other_value);

#endif
