/* What the tables present can tell of one position or one move. */
#ifndef MNTB_PROBE_ASSESS_H
#define MNTB_PROBE_ASSESS_H

#include <mntb/variant.h>

/* One query's tablebase and failures. */
typedef struct mntb_inquiry {
    mntb_tablebase *tablebase;
    bool wants_dtz;     /* even where the distance to mate settles the result */
    mntb_error *error;  /* the caller's, which may be NULL */
    mntb_error absence; /* the first missing table's error; its status is MNTB_OK if none */
} mntb_inquiry;

/* Fails with the inquiry's absence. */
mntb_status mntb_report_absence(const mntb_inquiry *inquiry);

/* From the position's own tables, or else by seeing that it has no move. A table's absence is no
 * failure. The position may be any bytes. */
mntb_status mntb_assess_directly(mntb_inquiry *inquiry, const mntb_position *position,
                                 mntb_assessment *assessment);

/* Starts an inquiry, and assesses the position so. The absence's message is left unset, since
 * clearing it would cost as much as a probe. */
static inline mntb_status mntb_inquire(mntb_inquiry *inquiry, mntb_tablebase *tablebase,
                                       bool wants_dtz, const mntb_position *position,
                                       mntb_assessment *assessment, mntb_error *error)
{
    inquiry->tablebase = tablebase;
    inquiry->wants_dtz = wants_dtz;
    inquiry->error = error;
    inquiry->absence.status = MNTB_OK;
    return mntb_assess_directly(inquiry, position, assessment);
}

/* Assesses a legal move, from the position after it. */
mntb_status mntb_assess_move(mntb_inquiry *inquiry, const mntb_position *position, mntb_move move,
                             mntb_assessment *assessment);

/* Whether a shortest mate surely comes in time, whatever counts may start on the way. If it does,
 * it still does after any move of the loser and any move of the winner on a shortest mate. */
bool mntb_mate_is_in_time(const mntb_position *position, mntb_value value);

/* Whether the distance to zeroing is known to be that to mate, now and for the rest of the game. */
bool mntb_dtz_is_dtm(const mntb_position *position);

/* The worst and the best result that an assessment allows. */
mntb_result mntb_worst_result(const mntb_assessment *assessment);
mntb_result mntb_best_result(const mntb_assessment *assessment);

/* Adds the knowledge that the result lies between these two. */
void mntb_narrow_result(mntb_assessment *assessment, mntb_result worst, mntb_result best);

#endif
