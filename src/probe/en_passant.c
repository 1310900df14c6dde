/* A table holds a position without its right to capture en passant, so its value is that of the
 * best of the other moves. If there are none, it holds a mate or a stalemate that is not one, and
 * the capture is forced. */
#include "chess/counting.h"
#include "probe/lookup.h"
#include "probe/value.h"

enum {
    MAX_CAPTURES = 2 * (MNTB_MAX_PROMOTIONS + 1)
};

typedef struct capture_list {
    const mntb_position *position;
    bool has_other_move;
    int count;
    mntb_move moves[MAX_CAPTURES];
} capture_list;

static bool sort_move(void *context, mntb_move move)
{
    capture_list *captures = context;
    if (mntb_same_square(move.to, captures->position->en_passant) &&
        mntb_captured_by(captures->position, move) != MNTB_NOBODY)
        captures->moves[captures->count++] = move;
    else
        captures->has_other_move = true;
    return true;
}

mntb_status mntb_look_up_with_en_passant(mntb_tablebase *tablebase, const mntb_position *position,
                                         mntb_count_rule rule, mntb_value *value, mntb_error *error)
{
    mntb_status status = mntb_look_up(tablebase, position, rule, value, error);
    if (status || !mntb_en_passant_is_possible(position))
        return status;
    capture_list captures = {.position = position};
    mntb_visit_legal_moves(position, sort_move, &captures);
    if (captures.count && !captures.has_other_move)
        *value = mntb_value_of_plies(0);
    for (int i = 0; i < captures.count; i++) {
        mntb_position next = *position;
        mntb_make_move(&next, captures.moves[i]);
        mntb_value reply;
        if ((status = mntb_look_up(tablebase, &next, rule, &reply, error)))
            return status;
        mntb_value capture = mntb_value_before(reply);
        if (reply.outcome && !mntb_is_no_rule(rule) &&
            mntb_is_zeroing(position, captures.moves[i], &next))
            capture.plies = reply.plies <= mntb_horizon(&next) ? 1 : mntb_horizon(position) + 1;
        if (mntb_value_merit(capture) > mntb_value_merit(*value))
            *value = capture;
    }
    return MNTB_OK;
}
