#include "inspect/review/judge.h"

#include "base/error.h"
#include "chess/rules.h"

const char *mark_symbol(move_mark mark)
{
    static const char *const symbols[] = {NULL, "!", "?!", "?", "??"};
    return symbols[mark];
}

mntb_status rank_moves(mntb_tablebase *tablebase, const mntb_position *position, size_t most,
                       move_ranking *ranking, mntb_error *error)
{
    size_t possible = most > 1 ? mntb_move_bound(position) : 1, count = 0;
    most = most < possible ? most : possible;
    ranking->count = 0;
    ranking->moves = mntb_buffer_reserve(&ranking->memory, (most + 1) * sizeof *ranking->moves);
    if (!ranking->moves)
        return mntb_no_memory(error, "the list of moves");
    mntb_status status =
        mntb_assess_moves(tablebase, position, ranking->moves, most, &count, error);
    if (status == MNTB_OK)
        ranking->count = count < most ? count : most;
    return status;
}

/* The results that are still possible, given what is known. */
typedef struct result_range {
    int worst, best;
} result_range;

static result_range range_of(const mntb_assessment *assessment)
{
    if (assessment->result != MNTB_RESULT_UNKNOWN)
        return (result_range){assessment->result, assessment->result};
    mntb_outcome outcome = assessment->value.outcome; /* 0 if it is not known */
    return (result_range){outcome == MNTB_WIN ? MNTB_RESULT_CURSED_WIN : MNTB_RESULT_LOSS,
                          outcome == MNTB_LOSS ? MNTB_RESULT_BLESSED_LOSS : MNTB_RESULT_WIN};
}

/* 1, 0 or -1: the rule draws a cursed win and a blessed loss. */
static int score_of(int result)
{
    return result / 2;
}

static bool is_only_move(const mntb_assessed_move *moves, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (range_of(&moves[i].assessment).best >= range_of(&moves->assessment).worst)
            return false;
    return count > 1;
}

static int32_t cost_of(const mntb_assessment *move, const mntb_assessment *best)
{
    bool is_drawn = best->result != MNTB_RESULT_UNKNOWN && !score_of(best->result);
    if (is_drawn || !(move->known & best->known & MNTB_KNOWN_PLIES) ||
        move->value.outcome != best->value.outcome)
        return 0;
    int32_t cost = best->value.outcome * (move->value.plies - best->value.plies) / 2;
    return cost > 0 ? cost : 0;
}

move_verdict judge_move(const mntb_assessed_move *moves, size_t count, size_t move)
{
    if (move == 0)
        return (move_verdict){is_only_move(moves, count) ? MARK_ONLY : MARK_NONE, 0};
    result_range played = range_of(&moves[move].assessment), best = range_of(&moves->assessment);
    if (played.best < best.worst)
        return (move_verdict){
            score_of(played.worst) < score_of(best.best) ? MARK_BLUNDER : MARK_MISTAKE, 0};
    int32_t cost = cost_of(&moves[move].assessment, &moves->assessment);
    return (move_verdict){cost ? MARK_SLOWER : MARK_NONE, cost};
}

typedef struct only_search {
    mntb_tablebase *tablebase;
    const mntb_position *position;
    int result; /* that the position is sure of */
    size_t legal, keeping;
    mntb_move move;
    mntb_status status;
    mntb_error *error;
} only_search;

static bool try_move(void *context, mntb_move move)
{
    only_search *self = context;
    mntb_position next = *self->position;
    mntb_make_move(&next, move);
    mntb_assessment reply;
    if ((self->status = mntb_assess(self->tablebase, &next, &reply, self->error)))
        return false;
    self->legal++;
    if (-range_of(&reply).worst >= self->result) {
        self->keeping++;
        self->move = move;
    }
    return self->keeping < 2;
}

static mntb_status find_only_move(mntb_tablebase *tablebase, const mntb_position *position,
                                  bool *found, mntb_move *move, mntb_error *error)
{
    mntb_assessment own;
    *found = false;
    mntb_status status = mntb_assess(tablebase, position, &own, error);
    if (status != MNTB_OK || range_of(&own).worst == MNTB_RESULT_LOSS)
        return status;
    only_search search = {tablebase, position, range_of(&own).worst, .error = error};
    mntb_visit_legal_moves(position, try_move, &search);
    *found = search.status == MNTB_OK && search.keeping == 1 && search.legal > 1;
    *move = search.move;
    return search.status;
}

/* With equal results, the lesser DTZ is the quicker win or the longer defence. */
static bool is_best_reply(const move_ranking *replies, size_t reply)
{
    const mntb_assessment *own = &replies->moves[reply].assessment;
    for (size_t i = 0; i < replies->count; i++)
        if (replies->moves[i].assessment.result == own->result &&
            replies->moves[i].assessment.dtz < own->dtz)
            return false;
    return own->result == replies->moves->assessment.result;
}

mntb_status has_only_line(mntb_tablebase *tablebase, const mntb_position *position, int length,
                          bool *found, mntb_error *error)
{
    mntb_move move;
    mntb_status status = find_only_move(tablebase, position, found, &move, error);
    if (!*found || length <= 1)
        return status;
    *found = false;
    mntb_position next = *position;
    mntb_make_move(&next, move);
    move_ranking replies = {0};
    status = rank_moves(tablebase, &next, SIZE_MAX, &replies, error);
    for (size_t i = 0; i < replies.count && status == MNTB_OK && !*found; i++) {
        if (!is_best_reply(&replies, i))
            continue;
        mntb_position after = next;
        mntb_make_move(&after, replies.moves[i].move);
        status = has_only_line(tablebase, &after, length - 1, found, error);
    }
    mntb_buffer_free(&replies.memory);
    return status;
}
