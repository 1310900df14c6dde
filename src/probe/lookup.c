#include "probe/lookup.h"

#include "chess/rules.h"
#include "probe/read.h"
#include "probe/route.h"
#include "probe/value.h"

/* Handles every case, and names the cause of each failure. */
static mntb_status look_up_in_full(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                   mntb_value *value, mntb_error *error)
{
    mntb_position position;
    mntb_position_of_list(list, &position);
    const mntb_route *route;
    mntb_placement placement = {0};
    int32_t plies = MNTB_SLICE_DRAW;
    mntb_status status = mntb_check_position(&position, error);
    bool bare_kings = list->count == 2;
    if (!status && !bare_kings &&
        !(status = mntb_require_route(tablebase, list, &route, &placement, error)))
        status = mntb_read_placement(route->entry, mntb_table_of(route->entry), &placement,
                                     list->count, &plies, error);
    *value = mntb_value_of_plies(plies);
    return status;
}

/* Handles a legal position whose table is open, or known to be missing. */
static inline __attribute__((always_inline)) mntb_status look_up_men(mntb_tablebase *tablebase,
                                                                     const mntb_piece_list *list,
                                                                     int men, mntb_value *value,
                                                                     mntb_error *error)
{
    mntb_placement placement;
    const mntb_route *route = mntb_follow_route(tablebase, list, men, &placement);
    mntb_cached_table *table = route ? mntb_table_of(route->entry) : NULL;
    if (table) {
        int32_t plies;
        mntb_status status =
            mntb_read_placement(route->entry, table, &placement, men, &plies, error);
        *value = mntb_value_of_plies(plies);
        if (status || plies != MNTB_SLICE_ILLEGAL)
            return status;
    } else if (route && mntb_is_legal_placement(&route->entry->legality, &placement, men) &&
               mntb_recall_miss(tablebase, route->entry, error)) {
        return MNTB_MISSING_TABLE;
    }
    return look_up_in_full(tablebase, list, value, error);
}

/* With the number of men a constant, the loops over them unroll. */
mntb_status mntb_look_up(mntb_tablebase *tablebase, const mntb_piece_list *list, mntb_value *value,
                         mntb_error *error)
{
    switch (list->count) {
    case 3:
        return look_up_men(tablebase, list, 3, value, error);
    case 4:
        return look_up_men(tablebase, list, 4, value, error);
    case 5:
        return look_up_men(tablebase, list, 5, value, error);
    case MNTB_MAX_MEN:
        return look_up_men(tablebase, list, MNTB_MAX_MEN, value, error);
    default:
        return look_up_in_full(tablebase, list, value, error);
    }
}
