/* The DTM table gives the outcome and the plies, and the DTZ table the outcome and the DTZ. The
 * result follows from the DTZ and the clock. Without the DTZ, it follows only where the mate surely
 * comes in time, or surely does not. Nothing is ever guessed. */
#include "probe/assess.h"

#include "base/error.h"
#include "probe/entries.h"
#include "probe/lookup.h"
#include "probe/value.h"

const char *mntb_result_name(mntb_result result)
{
    static const char *const names[] = {"loss", "blessed-loss", "draw", "cursed-win", "win"};
    return result >= MNTB_RESULT_LOSS && result <= MNTB_RESULT_WIN
               ? names[result - MNTB_RESULT_LOSS]
               : "unknown";
}

mntb_result mntb_worst_result(const mntb_assessment *assessment)
{
    if (assessment->result != MNTB_RESULT_UNKNOWN)
        return assessment->result;
    return assessment->value.outcome == MNTB_WIN ? MNTB_RESULT_CURSED_WIN : MNTB_RESULT_LOSS;
}

mntb_result mntb_best_result(const mntb_assessment *assessment)
{
    if (assessment->result != MNTB_RESULT_UNKNOWN)
        return assessment->result;
    return assessment->value.outcome == MNTB_LOSS ? MNTB_RESULT_BLESSED_LOSS : MNTB_RESULT_WIN;
}

static const mntb_assessment UNKNOWN = {.result = MNTB_RESULT_UNKNOWN};
static const mntb_assessment DRAWN = {{MNTB_DRAW, MNTB_SLICE_DRAW},
                                      MNTB_RESULT_DRAW,
                                      0,
                                      MNTB_KNOWN_OUTCOME | MNTB_KNOWN_PLIES | MNTB_KNOWN_DTZ};
static const mntb_assessment CHECKMATED = {
    {MNTB_LOSS, 0}, MNTB_RESULT_LOSS, -1, MNTB_KNOWN_OUTCOME | MNTB_KNOWN_PLIES | MNTB_KNOWN_DTZ};

void mntb_narrow_result(mntb_assessment *assessment, mntb_result worst, mntb_result best)
{
    if (assessment->result != MNTB_RESULT_UNKNOWN)
        return;
    worst = worst > mntb_worst_result(assessment) ? worst : mntb_worst_result(assessment);
    best = best < mntb_best_result(assessment) ? best : mntb_best_result(assessment);
    if (worst > MNTB_RESULT_DRAW || best < MNTB_RESULT_DRAW) {
        assessment->value.outcome = worst > MNTB_RESULT_DRAW ? MNTB_WIN : MNTB_LOSS;
        assessment->known |= MNTB_KNOWN_OUTCOME;
    }
    if (worst == best)
        assessment->result = worst;
    if (assessment->result == MNTB_RESULT_DRAW)
        *assessment = DRAWN;
}

/* ---- What the distance to mate proves ---- */

static int winner_of(const mntb_position *position, mntb_outcome outcome)
{
    return position->side_to_move ^ (outcome == MNTB_LOSS);
}

/* The shortest count that the winner could be given: with the loser's king bared, no piece lost,
 * and the pawns promoted to whatever the count is strictest on. */
static int32_t shortest_later_count(const mntb_position *position, mntb_count_rule rule, int winner)
{
    const mntb_pawn_rules *pawns = &mntb_variant_of(position)->pawns;
    int32_t shortest = INT32_MAX;
    for (int choice = 0; !choice || choice < pawns->promotion_count; choice++) {
        mntb_position bared = *position;
        bared.side_to_move = (uint8_t)mntb_opponent(winner);
        bared.piece_count = 0;
        for (int i = 0; i < position->piece_count; i++) {
            mntb_piece piece = position->pieces[i];
            if (piece.kind == MNTB_PAWN)
                piece.kind = pawns->promotions[choice];
            if (piece.colour == winner || piece.kind == MNTB_KING)
                bared.pieces[bared.piece_count++] = piece;
        }
        int32_t horizon = mntb_phase_of(&bared, rule).horizon;
        shortest = horizon < shortest ? horizon : shortest;
    }
    return shortest;
}

static bool comes_in_time(const mntb_position *position, mntb_count_rule rule, mntb_value value)
{
    if (rule.counting == MNTB_COUNT_OTHER || value.plies > mntb_plies_left(position))
        return false;
    return rule.counting == MNTB_COUNT_NONE || mntb_counts_to_mate(position) ||
           value.plies - 1 <=
               shortest_later_count(position, rule, winner_of(position, value.outcome));
}

bool mntb_mate_is_in_time(const mntb_position *position, mntb_value value)
{
    return comes_in_time(position, mntb_rule_of(position), value);
}

static mntb_ending ending_of(const mntb_position *position)
{
    const mntb_variant *variant = mntb_variant_of(position);
    return mntb_make_ending(
        position->board, mntb_material_of(position->pieces, position->piece_count, variant, NULL),
        variant);
}

bool mntb_dtz_is_dtm(const mntb_position *position)
{
    if (mntb_counts_to_mate(position))
        return true;
    if (position->piece_count > MNTB_MAX_MEN)
        return false;
    mntb_ending ending = ending_of(position);
    ending = mntb_dtz_ending(&ending, mntb_rule_of(position));
    return !mntb_is_dtz(&ending);
}

/* False only where a table shows that the side never wins the position's ending. */
static bool might_ever_win(mntb_tablebase *tablebase, const mntb_position *position, int colour)
{
    mntb_ending ending = ending_of(position);
    mntb_material material = ending.material;
    if ((colour == MNTB_WHITE ? material.white_men : material.men - material.white_men) == 1)
        return false;
    mntb_entry *entry;
    if (mntb_require_entry(tablebase, &ending, &entry, NULL))
        return true;
    mntb_orientation orientation;
    mntb_stored_ending(&ending, &orientation);
    const mntb_statistics *statistics = &mntb_table_of(entry)->table->contents.statistics;
    const uint64_t *wins = statistics->wins[colour ^ orientation.swap_colours].histogram;
    for (int32_t plies = 0; plies < statistics->length; plies++)
        if (wins[plies])
            return true;
    return false;
}

/* Whether a win could pass through a pawn's move or a capture. If not, its DTZ is its DTM. */
static bool might_zero(mntb_tablebase *tablebase, const mntb_position *position, int winner)
{
    for (int taken = 0; taken < position->piece_count; taken++)
        if (position->pieces[taken].kind == MNTB_PAWN)
            return true;
    for (int taken = 0; taken < position->piece_count; taken++) {
        if (position->pieces[taken].kind == MNTB_KING)
            continue;
        mntb_position rest = *position;
        rest.pieces[taken] = rest.pieces[--rest.piece_count];
        if (might_ever_win(tablebase, &rest, winner))
            return true;
    }
    return false;
}

/* ---- Reading the tables ---- */

mntb_status mntb_report_absence(const mntb_inquiry *inquiry)
{
    return MNTB_FAIL(inquiry->error, inquiry->absence.status, "%s", inquiry->absence.message);
}

/* Whether the failure means only that there is no table. A board past the limits or a rule that is
 * not modelled has the same status, but then not even the legal moves are known. */
static bool is_absence(mntb_status status, const mntb_position *position)
{
    bool has_no_table = status == MNTB_UNSUPPORTED_MATERIAL || status == MNTB_OVER_LIMIT;
    return status == MNTB_MISSING_TABLE || (has_no_table && !mntb_check_position(position, NULL));
}

static mntb_status read_distance(mntb_inquiry *inquiry, const mntb_position *position,
                                 mntb_count_rule rule, mntb_value *value, bool *found)
{
    mntb_error failure;
    mntb_status status =
        mntb_is_no_rule(rule)
            ? mntb_probe(inquiry->tablebase, position, value, &failure)
            : mntb_probe_distance(inquiry->tablebase, position, rule, value, &failure);
    *found = !status;
    if (!status)
        return MNTB_OK;
    if (!is_absence(status, position))
        return MNTB_FAIL(inquiry->error, status, "%s", failure.message);
    if (!inquiry->absence.status)
        inquiry->absence = failure;
    return MNTB_OK;
}

static void set_dtz(mntb_assessment *assessment, const mntb_position *position, mntb_value dtz)
{
    assessment->value.outcome = dtz.outcome;
    assessment->dtz = dtz.outcome * dtz.plies;
    assessment->result = mntb_result_of(dtz.outcome, dtz.plies <= mntb_plies_left(position));
    assessment->known |= MNTB_KNOWN_OUTCOME | MNTB_KNOWN_DTZ;
}

/* Assesses a draw or a checkmate, which no rule changes. False for any other value. */
static bool settle_at_once(mntb_value value, mntb_assessment *assessment)
{
    if (value.plies <= 0)
        *assessment = value.outcome == MNTB_DRAW ? DRAWN : CHECKMATED;
    return value.plies <= 0;
}

mntb_status mntb_assess_directly(mntb_inquiry *inquiry, const mntb_position *position,
                                 mntb_assessment *assessment)
{
    mntb_value dtm, dtz;
    bool has_dtm, has_dtz = false;
    mntb_status status = read_distance(inquiry, position, MNTB_DTM, &dtm, &has_dtm);
    if (status || (has_dtm && settle_at_once(dtm, assessment)))
        return status;
    *assessment = UNKNOWN;
    mntb_count_rule rule = mntb_rule_of(position);
    if (has_dtm) {
        assessment->value = dtm;
        assessment->known = MNTB_KNOWN_OUTCOME | MNTB_KNOWN_PLIES;
        if (rule.counting == MNTB_COUNT_OTHER)
            return MNTB_OK;
        if (comes_in_time(position, rule, dtm))
            assessment->result = mntb_result_of(dtm.outcome, true);
        if (assessment->result != MNTB_RESULT_UNKNOWN && !inquiry->wants_dtz)
            return MNTB_OK;
    }
    bool counts_to_mate = mntb_counts_to_mate(position);
    if (!counts_to_mate && (status = read_distance(inquiry, position, rule, &dtz, &has_dtz)))
        return status;
    if (has_dtz) {
        if (!settle_at_once(dtz, assessment))
            set_dtz(assessment, position, dtz);
    } else if (has_dtm) {
        if (counts_to_mate ||
            !might_zero(inquiry->tablebase, position, winner_of(position, dtm.outcome)))
            set_dtz(assessment, position, dtm);
        else if (mntb_plies_left(position) < 1)
            assessment->result = mntb_result_of(dtm.outcome, false);
    } else if (!mntb_has_legal_move(position)) {
        *assessment = mntb_in_check(position, position->side_to_move) ? CHECKMATED : DRAWN;
    }
    return MNTB_OK;
}

mntb_status mntb_assess_move(mntb_inquiry *inquiry, const mntb_position *position, mntb_move move,
                             mntb_assessment *assessment)
{
    mntb_position next = *position;
    mntb_make_move(&next, move);
    mntb_assessment reply;
    mntb_status status = mntb_assess_directly(inquiry, &next, &reply);
    if (status)
        return status;
    *assessment = reply;
    if (reply.value.outcome == MNTB_DRAW) /* or unknown */
        return MNTB_OK;
    mntb_outcome outcome = (mntb_outcome)-reply.value.outcome;
    bool has_plies = reply.known & MNTB_KNOWN_PLIES, mates = has_plies && !reply.value.plies;
    *assessment = (mntb_assessment){{outcome, reply.value.plies + has_plies},
                                    MNTB_RESULT_UNKNOWN,
                                    .known = reply.known & ~(unsigned)MNTB_KNOWN_DTZ};
    if (mntb_rule_of(position).counting == MNTB_COUNT_OTHER)
        return MNTB_OK;
    bool has_result = reply.result != MNTB_RESULT_UNKNOWN;
    bool holds = reply.result == mntb_result_of(reply.value.outcome, true);
    bool zeroing = mates || mntb_is_zeroing(position, move, &next);
    if (zeroing && has_result)
        set_dtz(assessment, position,
                (mntb_value){outcome, holds ? 1 : mntb_horizon(position) + 1});
    else if (!zeroing && reply.known & MNTB_KNOWN_DTZ)
        set_dtz(assessment, position, (mntb_value){outcome, abs(reply.dtz) + 1});
    else if (has_result || mntb_plies_left(position) < 1)
        assessment->result = mntb_result_of(outcome, holds);
    return MNTB_OK;
}
