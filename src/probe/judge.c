/* Whether a mate comes in time. The tables are asked only if the clock does not settle it. */
#include "chess/counting.h"
#include "probe/assess.h"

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
