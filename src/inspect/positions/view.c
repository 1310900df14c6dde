#include "inspect/positions/view.h"

#include "probe/table_id.h"

/* Where a man of the stored material comes in the view's. */
static int man_in_view(const mntb_ending *stored, mntb_orientation orientation, int man)
{
    int men = stored->material.men;
    return orientation.swap_colours ? (man + men - stored->material.white_men) % men : man;
}

static void find_storage_order(table_view *view)
{
    mntb_orientation orientation;
    mntb_ending stored = mntb_stored_ending(&view->ending, &orientation);
    int black_king = stored.material.white_men;
    bool is_krk = mntb_is_krk(&stored);
    view->has_rectangles = is_krk && !view->is_dtz;
    view->fastest_man = man_in_view(&stored, orientation, is_krk ? 1 : black_king);
    view->slowest_man = man_in_view(&stored, orientation, is_krk ? black_king : 0);
}

mntb_status view_attach(table_view *view, mntb_tablebase *tablebase, const mntb_ending *ending,
                        bool is_dtz, mntb_rule rule, mntb_error *error)
{
    *view = (table_view){tablebase, *ending, is_dtz, .rule = is_dtz ? rule : MNTB_NO_RULE};
    mntb_table_id id = mntb_id_of_ending(ending);
    mntb_status status = is_dtz
                             ? mntb_get_dtz_statistics(tablebase, &id, rule, &view->counts, error)
                             : mntb_get_table_statistics(tablebase, &id, &view->counts, error);
    if (status != MNTB_OK)
        return status;
    find_storage_order(view);
    for (int winner = MNTB_WHITE; winner <= MNTB_BLACK; winner++)
        for (int32_t value = 0; value < view->counts->length; value++)
            if (view->counts->wins[winner].histogram[value])
                view->lengths[winner] = value + 1;
    return MNTB_OK;
}

mntb_position view_position(const table_view *view, int side_to_move)
{
    mntb_material material = view->ending.material;
    mntb_position position = {view->ending.board, (uint8_t)side_to_move, .move_number = 1,
                              .rule = view->rule, .piece_count = material.men};
    for (int man = 0; man < material.men; man++)
        position.pieces[man] = (mntb_piece){.colour = (uint8_t)mntb_colour_of_man(material, man),
                                            .kind = material.kinds[man]};
    mntb_set_variant(&position, view->ending.variant);
    return position;
}

mntb_position view_longest_win(const table_view *view, int winner)
{
    mntb_position position = view_position(view, winner);
    for (int man = 0; man < position.piece_count; man++)
        position.pieces[man] = view->counts->wins[winner].longest[man];
    return position;
}

mntb_status view_slice(const table_view *view, const mntb_position *position, int man,
                       int32_t *values, mntb_error *error)
{
    return (view->is_dtz ? mntb_probe_dtz_slice : mntb_probe_slice)(
        view->tablebase, position, man, values, (size_t)mntb_area(position->board), error);
}

uint64_t view_count(const table_view *view, int side_to_move, int32_t value)
{
    if (value == MNTB_SLICE_DRAW)
        return view->counts->drawn[side_to_move];
    int winner = value % 2 ? side_to_move : !side_to_move;
    return value < view->lengths[winner] ? view->counts->wins[winner].histogram[value] : 0;
}

uint64_t view_count_result(const table_view *view, int side_to_move, mntb_result result)
{
    uint64_t count = 0;
    for (int32_t value = MNTB_SLICE_DRAW; value < view_value_limit(view); value++)
        if (view_result(view, side_to_move, value) == result)
            count += view_count(view, side_to_move, value);
    return count;
}
