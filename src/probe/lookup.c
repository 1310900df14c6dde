/* A warm probe goes straight: the pieces give a piece map and a stored position, which give a block
 * and a value. It only notices that something is amiss. The cold path then checks the position in
 * full, names any fault, and opens the table. */
#include "probe/lookup.h"

#include "probe/shortcut.h"

void mntb_position_of_list(const mntb_piece_list *list, mntb_position *position)
{
    *position = (mntb_position){.board = list->board,
                                .side_to_move = (unsigned)list->side_to_move > MNTB_BLACK
                                                    ? UINT8_MAX
                                                    : (uint8_t)list->side_to_move,
                                .en_passant = list->en_passant,
                                .variant = list->variant,
                                .piece_count = list->count};
    for (int i = 0; i < list->count && list->count <= MNTB_MAX_PIECES; i++)
        position->pieces[i] = list->pieces[i];
}

static mntb_status look_up_cold(mntb_tablebase *tablebase, const mntb_position *position,
                                mntb_count_rule rule, mntb_value *value, mntb_error *error)
{
    *value = mntb_value_of_plies(MNTB_SLICE_DRAW);
    mntb_status status = mntb_check_position(position, error);
    if (status || position->piece_count == 2)
        return status;
    mntb_piece_list list = mntb_list_of(position);
    const mntb_piece_map *map;
    mntb_stored_position stored = {0};
    int32_t held;
    if (!(status = mntb_require_map(tablebase, &list, rule, &map, &stored, error)) &&
        !(status = mntb_read_stored(map->entry, mntb_table_of(map->entry), &stored, list.count,
                                    &held, error)))
        *value = mntb_value_of_stored(held, map->holds_codes);
    return status;
}

/* With the number of men a constant, the loops over them unroll. */
MNTB_INLINE bool look_up_any(mntb_tablebase *tablebase, const mntb_piece_list *list,
                             mntb_count_rule rule, mntb_value *value, mntb_status *status,
                             mntb_error *error)
{
    switch (list->count) {
    case 3:
        return mntb_look_up_warm(tablebase, list, 3, rule, false, value, status, error);
    case 4:
        return mntb_look_up_warm(tablebase, list, 4, rule, false, value, status, error);
    case 5:
        return mntb_look_up_warm(tablebase, list, 5, rule, false, value, status, error);
    case MNTB_MAX_MEN:
        return mntb_look_up_warm(tablebase, list, MNTB_MAX_MEN, rule, false, value, status, error);
    default:
        return false;
    }
}

mntb_status mntb_look_up(mntb_tablebase *tablebase, const mntb_position *position,
                         mntb_count_rule rule, mntb_value *value, mntb_error *error)
{
    mntb_piece_list list = mntb_list_of(position);
    mntb_status status;
    if (look_up_any(tablebase, &list, rule, value, &status, error))
        return status;
    return look_up_cold(tablebase, position, rule, value, error);
}

mntb_status mntb_look_up_list(mntb_tablebase *tablebase, const mntb_piece_list *list,
                              mntb_value *value, mntb_error *error)
{
    mntb_status status;
    if (look_up_any(tablebase, list, MNTB_DTM, value, &status, error))
        return status;
    mntb_position position;
    mntb_position_of_list(list, &position);
    return look_up_cold(tablebase, &position, MNTB_DTM, value, error);
}
