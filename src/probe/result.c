/* The result alone: for a search, and for judging a mate. */
#include "chess/counting.h"
#include "probe/arguments.h"
#include "probe/assess.h"
#include "probe/lookup.h"

mntb_status mntb_probe_result(mntb_tablebase *tablebase, const mntb_piece_list *list,
                              mntb_rule rule, mntb_result *result, mntb_error *error)
{
    if (!tablebase || !list || !list->pieces || !result)
        return MNTB_FAIL_NULL(error);
    mntb_position position;
    mntb_position_of_list(list, &position);
    position.rule = rule;
    mntb_inquiry inquiry;
    mntb_begin_inquiry(&inquiry, tablebase, false, error);
    mntb_assessment found;
    mntb_status status = mntb_assess_directly(&inquiry, &position, &found);
    if (status || !found.known)
        return status ? status : mntb_report_absence(&inquiry);
    *result = found.result;
    return MNTB_OK;
}

mntb_fit mntb_judge_mate(mntb_tablebase *tablebase, const mntb_position *position, mntb_value value,
                         mntb_rule rule)
{
    if (!position || value.outcome == MNTB_DRAW)
        return MNTB_FIT_NO;
    if (value.plies == 0 || rule == MNTB_NO_RULE)
        return MNTB_FIT_YES;
    if ((unsigned)position->piece_count > MNTB_MAX_PIECES)
        return MNTB_FIT_UNKNOWN;
    mntb_position ruled = *position;
    ruled.rule = rule;
    if (mntb_mate_is_in_time(&ruled, value))
        return MNTB_FIT_YES;
    if (mntb_rule_of(&ruled).counting == MNTB_COUNT_OTHER)
        return MNTB_FIT_UNKNOWN;
    if (mntb_plies_left(&ruled) < 1)
        return MNTB_FIT_NO;
    if (mntb_check_position(&ruled, NULL))
        return MNTB_FIT_UNKNOWN;
    if (mntb_dtz_is_dtm(&ruled))
        return value.plies <= mntb_plies_left(&ruled) ? MNTB_FIT_YES : MNTB_FIT_NO;
    mntb_assessment found;
    if (!tablebase || mntb_assess(tablebase, &ruled, &found, NULL) ||
        found.result == MNTB_RESULT_UNKNOWN)
        return MNTB_FIT_UNKNOWN;
    return abs(found.result) == MNTB_RESULT_WIN ? MNTB_FIT_YES : MNTB_FIT_NO;
}

int mntb_mate_fits(const mntb_position *position, mntb_value value, mntb_rule rule)
{
    return mntb_judge_mate(NULL, position, value, rule) == MNTB_FIT_YES;
}
