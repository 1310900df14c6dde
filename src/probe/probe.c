/* The value of one position: the table's, corrected for any rights that the position has. */
#include "probe/probe.h"

#include "chess/rules.h"
#include "probe/arguments.h"
#include "probe/castling_search.h"
#include "probe/en_passant.h"
#include "probe/krk_shortcut.h"
#include "probe/lookup.h"
#include "probe/piece_map.h"

/* These two are kept out of line, so that the shortcut stays short. */
__attribute__((noinline)) mntb_status mntb_probe_distance(mntb_tablebase *tablebase,
                                                          const mntb_position *position,
                                                          mntb_count_rule rule, mntb_value *value,
                                                          mntb_error *error)
{
    if (!position->castling && !mntb_has_en_passant(position))
        return mntb_look_up(tablebase, position, rule, value, error);
    mntb_status status = mntb_look_up_with_en_passant(tablebase, position, rule, value, error);
    return status ? status : mntb_allow_for_castling(tablebase, position, rule, value, error);
}

__attribute__((noinline)) static mntb_status probe_list_with_en_passant(mntb_tablebase *tablebase,
                                                                        const mntb_piece_list *list,
                                                                        mntb_value *value,
                                                                        mntb_error *error)
{
    mntb_position position;
    mntb_position_of_list(list, &position);
    return mntb_look_up_with_en_passant(tablebase, &position, MNTB_DTM, value, error);
}

mntb_status mntb_probe(mntb_tablebase *tablebase, const mntb_position *position, mntb_value *value,
                       mntb_error *error)
{
    if (!tablebase || !position || !value)
        return MNTB_FAIL_NULL(error);
    mntb_piece_list list = mntb_list_of(position);
    if (!position->castling && mntb_take_krk_shortcut(tablebase, &list, value))
        return MNTB_OK;
    return mntb_probe_distance(tablebase, position, MNTB_DTM, value, error);
}

mntb_status mntb_probe_pieces(mntb_tablebase *tablebase, const mntb_piece_list *given,
                              mntb_value *value, mntb_error *error)
{
    if (!tablebase || !given || !given->pieces || !value)
        return MNTB_FAIL_NULL(error);
    mntb_piece_list list = {given->variant ? given->variant : &mntb_orthodox,
                            given->board,
                            given->pieces,
                            given->count,
                            given->side_to_move,
                            given->en_passant};
    if (mntb_take_krk_shortcut(tablebase, &list, value))
        return MNTB_OK;
    if (mntb_point_of(list.en_passant))
        return probe_list_with_en_passant(tablebase, &list, value, error);
    return mntb_look_up_list(tablebase, &list, value, error);
}

mntb_status mntb_probe_outcome(mntb_tablebase *tablebase, const mntb_piece_list *list,
                               mntb_outcome *outcome, mntb_error *error)
{
    if (!outcome)
        return MNTB_FAIL_NULL(error);
    mntb_value value;
    mntb_status status = mntb_probe_pieces(tablebase, list, &value, error);
    if (!status)
        *outcome = value.outcome;
    return status;
}
