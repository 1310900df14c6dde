#include "inspect/positions/view.h"

#include "probe/open.h"
#include "probe/table_id.h"

/* Where a man of the stored material comes in the view's. */
static int man_in_view(const mntb_ending *stored, mntb_orientation orientation, int man)
{
    int men = stored->material.men;
    return orientation.swap_colours ? (man + men - stored->material.white_men) % men : man;
}

static void orient(table_view *view, const mntb_statistics *counts)
{
    mntb_orientation orientation;
    mntb_ending stored = mntb_stored_ending(&view->ending, &orientation);
    int black_king = stored.material.white_men;
    view->is_krk = mntb_is_krk(&stored);
    view->fastest_man = man_in_view(&stored, orientation, view->is_krk ? 1 : black_king);
    view->slowest_man = man_in_view(&stored, orientation, view->is_krk ? black_king : 0);
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        int as_stored = colour ^ orientation.swap_colours;
        mntb_wins *wins = &view->wins[colour];
        view->legal[colour] = counts->legal[as_stored];
        view->drawn[colour] = counts->drawn[as_stored];
        *wins = counts->wins[as_stored];
        for (int man = 0; man < stored.material.men; man++)
            wins->longest[man_in_view(&stored, orientation, man)].square = mntb_orient_square(
                stored.board, orientation, counts->wins[as_stored].longest[man].square);
        for (int32_t plies = 0; plies < counts->length; plies++)
            if (wins->histogram[plies])
                view->lengths[colour] = plies + 1;
    }
}

mntb_status view_open(table_view *view, const char *search_path, const mntb_ending *ending,
                      const on_demand_options *solving, mntb_error *error)
{
    *view = (table_view){.ending = *ending};
    mntb_table_id id = mntb_id_of_ending(ending);
    mntb_status status = mntb_check_ending(ending, error);
    if (status || (status = mntb_open_for_any_ending(search_path, &view->tablebase, error)))
        return status;
    status = mntb_check_table(view->tablebase, &id, error);
    if (status == MNTB_MISSING_TABLE)
        status = on_demand_solve(view->tablebase, ending, solving, error);
    const mntb_statistics *counts;
    if (status || (status = mntb_get_table_statistics(view->tablebase, &id, &counts, error)))
        return status;
    orient(view, counts);
    return MNTB_OK;
}

void view_close(table_view *view)
{
    mntb_close(view->tablebase);
    view->tablebase = NULL;
}

mntb_position view_position(const table_view *view, int side_to_move)
{
    mntb_material material = view->ending.material;
    mntb_position position = {view->ending.board, (uint8_t)side_to_move, .move_number = 1,
                              .piece_count = material.men};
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
        position.pieces[man].square = view->wins[winner].longest[man].square;
    return position;
}

uint64_t view_count(const table_view *view, int side_to_move, int32_t plies)
{
    if (plies == MNTB_SLICE_DRAW)
        return view->drawn[side_to_move];
    int winner = plies % 2 ? side_to_move : !side_to_move;
    return plies < view->lengths[winner] ? view->wins[winner].histogram[plies] : 0;
}

uint64_t view_decided(const table_view *view, int side_to_move, mntb_outcome outcome)
{
    bool wins = outcome == MNTB_WIN;
    uint64_t count = 0;
    for (int32_t plies = wins; plies < view->lengths[wins ? side_to_move : !side_to_move];
         plies += 2)
        count += view_count(view, side_to_move, plies);
    return count;
}
