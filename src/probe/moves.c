/* The public calls that assess a position or its moves. move_order.c has the order itself. */
#include "chess/counting.h"
#include "probe/arguments.h"
#include "probe/move_order.h"

size_t mntb_move_bound(const mntb_position *position)
{
    if (!position || mntb_check_board(position->board.files, position->board.ranks, NULL) ||
        (unsigned)position->piece_count > MNTB_MAX_PIECES)
        return 0;
    return mntb_most_moves(mntb_variant_of(position), position->board, position->piece_count);
}

mntb_status mntb_assess(mntb_tablebase *tablebase, const mntb_position *position,
                        mntb_assessment *assessment, mntb_error *error)
{
    if (!tablebase || !position || !assessment)
        return MNTB_FAIL_NULL(error);
    mntb_inquiry inquiry;
    mntb_status status = mntb_inquire(&inquiry, tablebase, true, position, assessment, error);
    if (status || !inquiry.absence.status)
        return status;
    bool might_mate = assessment->dtz == 1 && !(assessment->known & MNTB_KNOWN_PLIES);
    if (assessment->result == MNTB_RESULT_UNKNOWN || might_mate) {
        mntb_move_list list;
        if (!(status = mntb_assess_each_move(&inquiry, position, &list)))
            mntb_learn_from_moves(&list, assessment);
        mntb_buffer_free(&list.buffer);
    }
    return status || assessment->known ? status : mntb_report_absence(&inquiry);
}

/* The tables are asked only if the clock does not settle it. */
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

mntb_status mntb_assess_moves(mntb_tablebase *tablebase, const mntb_position *position,
                              mntb_assessed_move *moves, size_t capacity, size_t *count,
                              mntb_error *error)
{
    if (!tablebase || !position || (!moves && capacity) || !count)
        return MNTB_FAIL_NULL(error);
    mntb_inquiry inquiry;
    mntb_assessment own;
    mntb_status status = mntb_inquire(&inquiry, tablebase, true, position, &own, error);
    if (status)
        return status;
    mntb_move_list list;
    if (!(status = mntb_order_moves(&inquiry, position, &own, &list)))
        *count = list.count;
    for (size_t i = 0; !status && i < list.count && i < capacity; i++)
        moves[i] = list.moves[i].assessed;
    mntb_buffer_free(&list.buffer);
    return status;
}

mntb_status mntb_best_move(mntb_tablebase *tablebase, const mntb_position *position,
                           mntb_move *move, int *found, mntb_error *error)
{
    if (!tablebase || !position || !move || !found)
        return MNTB_FAIL_NULL(error);
    mntb_inquiry inquiry;
    mntb_assessment own;
    mntb_status status = mntb_inquire(&inquiry, tablebase, false, position, &own, error);
    if (status || (*found = mntb_plays_for_mate(position, &own) &&
                            mntb_find_move_on_mate(tablebase, position, own.value.plies, move)))
        return status;
    inquiry.wants_dtz = true;
    if (!(own.known & MNTB_KNOWN_DTZ) && (status = mntb_assess_directly(&inquiry, position, &own)))
        return status;
    mntb_move_list list;
    status = mntb_order_moves(&inquiry, position, &own, &list);
    if ((*found = !status && list.count))
        *move = list.moves->assessed.move;
    mntb_buffer_free(&list.buffer);
    return status;
}

/* Fails, naming the missing table, if the move's distance to mate is not known. */
static mntb_status require_plies(mntb_tablebase *tablebase, const mntb_position *position,
                                 const mntb_assessed_move *move, mntb_error *error)
{
    if (move->assessment.known & MNTB_KNOWN_PLIES)
        return MNTB_OK;
    mntb_position next = *position;
    mntb_make_move(&next, move->move);
    return mntb_probe(tablebase, &next, &(mntb_value){0}, error);
}

mntb_status mntb_rank_moves(mntb_tablebase *tablebase, const mntb_position *position,
                            mntb_ranked_move *moves, size_t capacity, size_t *count,
                            mntb_error *error)
{
    if (!tablebase || !position || (!moves && capacity) || !count)
        return MNTB_FAIL_NULL(error);
    mntb_inquiry inquiry;
    mntb_assessment own;
    mntb_status status = mntb_inquire(&inquiry, tablebase, false, position, &own, error);
    if (status || !(own.known & MNTB_KNOWN_PLIES))
        return status ? status : mntb_report_absence(&inquiry);
    mntb_move_list list;
    status = mntb_order_moves(&inquiry, position, &own, &list);
    for (size_t i = 0; !status && i < list.count; i++) {
        const mntb_assessed_move *move = &list.moves[i].assessed;
        status = require_plies(tablebase, position, move, error);
        if (i < capacity)
            moves[i] = (mntb_ranked_move){move->move, move->assessment.value};
    }
    if (!status)
        *count = list.count;
    mntb_buffer_free(&list.buffer);
    return status;
}

/* ---- Best lines ---- */

/* Whether a line that plays the first move is sure to end. */
static bool makes_progress(const mntb_move_list *list, const mntb_assessment *own)
{
    if (!list->count || list->moves->assessed.assessment.value.outcome != own->value.outcome)
        return false;
    const mntb_assessed_move *best = &list->moves->assessed;
    const mntb_assessment *found = &best->assessment;
    const mntb_position *position = &list->position;
    if (mntb_captured_by(position, best->move) != MNTB_NOBODY ||
        position->pieces[mntb_piece_at(position, best->move.from)].kind == MNTB_PAWN)
        return true;
    if (list->by_dtz)
        return found->known & MNTB_KNOWN_DTZ && abs(found->dtz) <= abs(own->dtz);
    return found->known & own->known & MNTB_KNOWN_PLIES && found->value.plies <= own->value.plies;
}

static mntb_status find_best_move(mntb_inquiry *inquiry, const mntb_position *position,
                                  mntb_assessment *own, mntb_move *move)
{
    mntb_move_list list;
    mntb_status status = mntb_order_moves(inquiry, position, own, &list);
    if (!status && own->value.outcome && makes_progress(&list, own))
        *move = list.moves->assessed.move;
    else if (!status && own->result != MNTB_RESULT_DRAW)
        status =
            inquiry->absence.status
                ? mntb_report_absence(inquiry)
                : MNTB_FAIL(inquiry->error, MNTB_CORRUPT_FILE,
                            "a table for %dx%d is wrong: no move attains a distance that it holds",
                            (int)position->board.files, (int)position->board.ranks);
    mntb_buffer_free(&list.buffer);
    return status;
}

mntb_status mntb_best_line(mntb_tablebase *tablebase, const mntb_position *position,
                           mntb_move *moves, size_t capacity, size_t *count, mntb_error *error)
{
    if (!tablebase || !position || (!moves && capacity) || !count)
        return MNTB_FAIL_NULL(error);
    mntb_position current = *position;
    size_t length = 0;
    for (;;) {
        mntb_inquiry inquiry;
        mntb_assessment own;
        mntb_status status = mntb_inquire(&inquiry, tablebase, true, &current, &own, error);
        if (status)
            return status;
        if (own.known & MNTB_KNOWN_PLIES && own.value.plies <= 0)
            break;
        size_t before = length;
        if (mntb_plays_for_mate(&current, &own)) {
            int32_t plies = own.value.plies;
            for (; plies && length < capacity &&
                   mntb_find_move_on_mate(tablebase, &current, plies, &moves[length]);
                 plies--)
                mntb_make_move(&current, moves[length++]);
            if (!plies || length >= capacity) {
                length += (size_t)plies;
                break;
            }
        }
        if (length > before)
            continue;
        mntb_move move = {.promotion = 0};
        if ((status = find_best_move(&inquiry, &current, &own, &move)))
            return status;
        if (own.result == MNTB_RESULT_DRAW)
            break;
        if (length++ < capacity)
            moves[length - 1] = move;
        mntb_make_move(&current, move);
    }
    *count = length;
    return MNTB_OK;
}
