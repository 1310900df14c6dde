/* The value of one position: the table's, corrected for any rights that the position has. */
#include "chess/rules.h"
#include "probe/arguments.h"
#include "probe/lookup.h"
#include "probe/shortcut.h"

/* Each way through a probe is a function of its own, so that the short ones save few registers. */
#define SEPARATE __attribute__((noinline))

SEPARATE mntb_status mntb_probe_distance(mntb_tablebase *tablebase, const mntb_position *position,
                                         mntb_count_rule rule, mntb_value *value, mntb_error *error)
{
    if (!position->castling && !mntb_has_en_passant(position))
        return mntb_look_up(tablebase, position, rule, value, error);
    /* The castling field may stand for an unmodelled right, which the warm path ignores. */
    bool is_suspect = position->castling && mntb_variant_of(position)->unmodelled_rights;
    mntb_status status = is_suspect ? mntb_check_position(position, error) : MNTB_OK;
    if (!status)
        status = mntb_look_up_with_en_passant(tablebase, position, rule, value, error);
    return status ? status : mntb_allow_for_castling(tablebase, position, rule, value, error);
}

SEPARATE static mntb_status probe_three(mntb_tablebase *tablebase, const mntb_position *position,
                                        mntb_value *value, mntb_error *error)
{
    mntb_piece_list list = mntb_list_of(position);
    if (mntb_take_krk_shortcut(tablebase, &list, value))
        return MNTB_OK;
    return mntb_look_up(tablebase, position, MNTB_DTM, value, error);
}

SEPARATE static mntb_status probe_four(mntb_tablebase *tablebase, const mntb_position *position,
                                       mntb_value *value, mntb_error *error)
{
    mntb_piece_list list = mntb_list_of(position);
    mntb_status status;
    if (mntb_look_up_warm(tablebase, &list, 4, MNTB_DTM, true, value, &status, error))
        return status;
    return mntb_look_up(tablebase, position, MNTB_DTM, value, error);
}

mntb_status mntb_probe(mntb_tablebase *tablebase, const mntb_position *position, mntb_value *value,
                       mntb_error *error)
{
    if (!tablebase || !position || !value)
        return MNTB_FAIL_NULL(error);
    bool is_plain = !position->castling && !mntb_point_of(position->en_passant) &&
                    mntb_is_orthodox(position->variant);
    if (is_plain && position->piece_count == 3)
        return probe_three(tablebase, position, value, error);
    if (is_plain && position->piece_count == 4)
        return probe_four(tablebase, position, value, error);
    return mntb_probe_distance(tablebase, position, MNTB_DTM, value, error);
}

SEPARATE static mntb_status probe_list(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                       mntb_value *value, mntb_error *error)
{
    if (!mntb_point_of(list->en_passant))
        return mntb_look_up_list(tablebase, list, value, error);
    mntb_position position;
    mntb_position_of_list(list, &position);
    return mntb_look_up_with_en_passant(tablebase, &position, MNTB_DTM, value, error);
}

SEPARATE static mntb_status probe_list_of_three(mntb_tablebase *tablebase,
                                                const mntb_piece_list *list, mntb_value *value,
                                                mntb_error *error)
{
    return mntb_take_krk_shortcut(tablebase, list, value)
               ? MNTB_OK
               : mntb_look_up_list(tablebase, list, value, error);
}

SEPARATE static mntb_status probe_list_of_four(mntb_tablebase *tablebase,
                                               const mntb_piece_list *list, mntb_value *value,
                                               mntb_error *error)
{
    mntb_status status;
    if (mntb_look_up_warm(tablebase, list, 4, MNTB_DTM, true, value, &status, error))
        return status;
    return mntb_look_up_list(tablebase, list, value, error);
}

mntb_status mntb_probe_pieces(mntb_tablebase *tablebase, const mntb_piece_list *list,
                              mntb_value *value, mntb_error *error)
{
    if (!tablebase || !list || !list->pieces || !value)
        return MNTB_FAIL_NULL(error);
    bool is_plain = !mntb_point_of(list->en_passant) && mntb_is_orthodox(list->variant);
    if (is_plain && list->count == 4)
        return probe_list_of_four(tablebase, list, value, error);
    if (is_plain && list->count == 3)
        return probe_list_of_three(tablebase, list, value, error);
    return probe_list(tablebase, list, value, error);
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
