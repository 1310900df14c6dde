/* From `go` to `bestmove`. */
#include "base/error.h"
#include "cli/progress.h"
#include "query_words.h"
#include "uci.h"

#include <stdlib.h>

enum {
    WIN_SCORE = 20000, /* in centipawns, less the DTZ */
    UNSURE_SCORE = 100 /* a mate that may come too late */
};

static void put_moves(mntb_buffer *out, const mntb_position *position, const mntb_move *moves,
                      size_t count)
{
    for (size_t i = 0; i < count; i++)
        mntb_buffer_format(out, " %s", mntb_move_to_uci(position, moves[i]).text);
}

/* `reply` may be NULL. */
static void choose(uci_engine *self, mntb_move move, const mntb_move *reply)
{
    const mntb_position *position = &self->reading.position;
    snprintf(self->search.bestmove, sizeof self->search.bestmove, "%s%s%s",
             mntb_move_to_uci(position, move).text, reply ? " ponder " : "",
             reply ? mntb_move_to_uci(position, *reply).text : "");
}

static void release(uci_search *search)
{
    if (*search->bestmove)
        printf("bestmove %s\n", search->bestmove);
    *search->bestmove = '\0';
}

/* Prints the lines of play, or why there are none. */
static void conclude(uci_engine *self, mntb_buffer *lines, const mntb_error *failure)
{
    uci_search *search = &self->search;
    if (failure || lines->failed) {
        uci_tell(failure ? failure->message : "not enough memory for the lines of play");
        stpcpy(search->bestmove, "0000");
    } else {
        fwrite(lines->bytes, 1, lines->size, stdout);
    }
    search->waiting = false;
    if (!search->held)
        release(search);
}

/* ---- From the tables ---- */

/* A mate is announced only if it comes in time as it is. Any other win scores as engines score a
 * tablebase's, and what the rule draws scores as a draw with a lean. */
static void put_score(mntb_buffer *out, const mntb_assessment *move, bool is_mate)
{
    int sign = move->value.outcome, dtz = abs(move->dtz);
    if (is_mate)
        mntb_buffer_format(out, "mate %d", sign * query_moves_to_mate(move->value));
    else if (move->result == MNTB_RESULT_WIN || move->result == MNTB_RESULT_LOSS)
        mntb_buffer_format(out, "cp %d",
                           sign * (WIN_SCORE - (dtz < WIN_SCORE / 2 ? dtz : WIN_SCORE / 2)));
    else
        mntb_buffer_format(out, "cp %d",
                           sign * (move->result == MNTB_RESULT_UNKNOWN ? UNSURE_SCORE : 1));
}

/* If a missing table hides the replies, or the distance is only a bound, the line is the one move.
 */
static mntb_status put_variation(uci_engine *self, mntb_buffer *out,
                                 const mntb_assessed_move *first, int number, bool *is_cut,
                                 mntb_error *error)
{
    const mntb_position *position = &self->reading.position;
    mntb_position next = *position;
    mntb_make_move(&next, first->move);
    best_line *replies = &self->line;
    replies->count = 0;
    mntb_status status = query_has_bound(&first->assessment)
                             ? MNTB_OK
                             : query_find_line(&self->tables, &self->answer, &next, replies, error);
    if (status != MNTB_OK && !lacks_table(status))
        return status;
    *is_cut |= status != MNTB_OK;
    const mntb_assessment *own = &first->assessment;
    mntb_buffer_format(out, "info depth %zu multipv %d score ", replies->count + 1, number);
    put_score(out, own,
              query_mates_in_time(position, own) &&
                  (status || replies->count + 1 == (size_t)own->value.plies));
    mntb_put_text(out, " pv");
    put_moves(out, position, &first->move, 1);
    put_moves(out, position, replies->moves, replies->count);
    mntb_put_text(out, "\n");
    if (number == 1)
        choose(self, first->move, replies->count ? replies->moves : NULL);
    return MNTB_OK;
}

static bool knows_a_move(const move_ranking *ranking)
{
    for (size_t i = 0; i < ranking->count; i++)
        if (ranking->moves[i].assessment.known)
            return true;
    return false;
}

/* One move needs no other table if it is a draw, or a mate in time, as the position is. */
static bool is_settled(const uci_engine *self)
{
    const mntb_position *position = &self->reading.position;
    const mntb_assessment *own = &self->answer.assessment;
    bool is_plain = own->result == MNTB_RESULT_DRAW || query_mates_in_time(position, own);
    return is_plain && self->multi_pv == 1 && !self->search.allowed.size
               ? query_best_attains(position, &self->answer)
               : query_is_complete(position, &self->answer);
}

/* Writes the lines and chooses a move, as far as the tables present allow. It fails if they know
 * nothing. `gap` says what is missing, and its status is MNTB_OK if nothing is. */
static mntb_status look_up(uci_engine *self, mntb_buffer *out, mntb_error *gap)
{
    const mntb_position *position = &self->reading.position;
    if (self->position_error.status != MNTB_OK)
        return MNTB_FAIL(gap, MNTB_BAD_SYNTAX, "there is no position to search: %s",
                         self->position_error.message);
    if (!mntb_has_legal_move(position)) {
        mntb_buffer_format(out, "info depth 0 score %s 0\n",
                           mntb_in_check(position, position->side_to_move) ? "mate" : "cp");
        stpcpy(self->search.bestmove, "(none)");
        return MNTB_OK;
    }
    const move_ranking *ranking = &self->answer.ranking;
    mntb_status status = query_look_up(&self->tables, position, SIZE_MAX, &self->answer, gap);
    if (status != MNTB_OK && !(lacks_table(status) && knows_a_move(ranking)))
        return status;
    bool is_cut = status == MNTB_OK && !is_settled(self);
    int shown = 0;
    for (size_t i = 0; i < ranking->count && shown < self->multi_pv; i++) {
        mntb_error error;
        if (uci_allows(&self->search.allowed, ranking->moves[i].move) &&
            put_variation(self, out, &ranking->moves[i], ++shown, &is_cut, &error) != MNTB_OK) {
            *gap = error;
            return error.status;
        }
    }
    if (status == MNTB_OK && is_cut)
        mntb_set_error(gap, MNTB_MISSING_TABLE, "the tables present do not tell all");
    return MNTB_OK;
}

/* A job that an earlier search left running goes first, and may be just what is needed. */
static void await_job(uci_engine *self, int mate)
{
    uci_search *search = &self->search;
    *search->bestmove = '\0';
    if (self->job.running)
        return;
    double deadline = mate && search->milliseconds ? cli_now() + search->milliseconds / 1e3 : 0;
    search->owns_job = true;
    uci_start_job(&self->job, (uci_task){&self->tables, self->reading.position, mate,
                                         &search->allowed, deadline});
}

/* Answers from the tables, or else has them solved, or else searches for a mate if asked to. */
static void advance(uci_engine *self)
{
    uci_search *search = &self->search;
    mntb_buffer lines = {0};
    mntb_error gap = {0};
    mntb_status status = look_up(self, &lines, &gap);
    bool may_solve = gap.status == MNTB_MISSING_TABLE && !search->solved;
    bool may_search = lacks_table(gap.status) && search->mate &&
                      (status != MNTB_OK || !query_has_plies(&self->answer.assessment));
    if (gap.status == MNTB_MISSING_TABLE && search->failure.status != MNTB_OK)
        gap = search->failure;
    if (may_solve) {
        await_job(self, 0);
    } else if (may_search) {
        await_job(self, search->mate < SEARCH_MAX_MOVES ? search->mate : SEARCH_MAX_MOVES);
    } else {
        if (status == MNTB_OK && gap.status != MNTB_OK)
            uci_tell(gap.message);
        conclude(self, &lines, status == MNTB_OK ? NULL : &gap);
    }
    mntb_buffer_free(&lines);
}

/* ---- From a job ---- */

static void report_mate(uci_engine *self)
{
    uci_job *job = &self->job;
    const uci_mate *mate = &job->mate;
    mntb_buffer line = {0};
    if (mate->moves) {
        mntb_buffer_format(&line, "info depth %d multipv 1 score mate %d pv", 2 * mate->moves - 1,
                           mate->moves);
        put_moves(&line, &job->task.position, mate->line, mate->length);
        mntb_put_text(&line, "\n");
        choose(self, mate->line[0], mate->length > 1 ? &mate->line[1] : NULL);
    } else if (job->result.status == MNTB_OK) {
        mntb_set_error(&job->result, MNTB_OK, "there is no mate in %d", job->task.mate);
    }
    conclude(self, &line, mate->moves ? NULL : &job->result);
    mntb_buffer_free(&line);
}

void uci_collect_job(uci_engine *self)
{
    uci_search *search = &self->search;
    bool owned = search->owns_job;
    uci_join_job(&self->job);
    search->owns_job = false;
    if (!search->waiting)
        return;
    if (owned && self->job.task.mate) {
        report_mate(self);
        return;
    }
    if (owned) {
        search->solved = true;
        search->failure = self->job.result;
    }
    advance(self);
}

/* ---- Commands ---- */

/* A null move would forfeit a game, so it plays the safest move that is known. Tables go on being
 * solved, for the next search. */
static void break_off(uci_engine *self)
{
    uci_search *search = &self->search;
    const mntb_assessed_move *safest = self->answer.ranking.moves;
    while (!uci_allows(&search->allowed, safest->move))
        safest++;
    if (self->job.task.mate)
        uci_cancel_job(&self->job);
    uci_tell(safest->assessment.known
                 ? "stopped before the answer was known: a better move may exist"
                 : "stopped before the answer was known: the move is only a legal one");
    choose(self, safest->move, NULL);
    search->waiting = search->owns_job = false;
}

void uci_stop(uci_engine *self, mntb_span rest)
{
    (void)rest;
    while (self->search.waiting && uci_job_is_quick(&self->job))
        uci_collect_job(self);
    if (self->search.waiting)
        break_off(self);
    release(&self->search);
}

void uci_ponder_hit(uci_engine *self, mntb_span rest)
{
    (void)rest;
    self->search.held = self->search.infinite;
    if (!self->search.held)
        release(&self->search);
}

static void allow_move(uci_engine *self, mntb_span word)
{
    mntb_move move;
    if (self->position_error.status != MNTB_OK)
        return;
    if (mntb_read_move(&self->reading.position, word.at, span_length(word), &move, NULL) == MNTB_OK)
        mntb_buffer_append(&self->search.allowed, &move, sizeof move);
    else
        uci_tell_about("searchmoves: ignoring the illegal move", word);
}

void uci_go(uci_engine *self, mntb_span rest)
{
    uci_search *search = &self->search;
    release(search);
    mntb_buffer_free(&search->allowed);
    *search = (uci_search){.waiting = true};
    for (mntb_span keyword = {0}; !span_is_empty(rest);) {
        mntb_span word = mntb_span_take_word(&rest);
        if (mntb_span_is_among(word, "searchmoves ponder wtime btime winc binc movestogo depth "
                                     "nodes mate movetime infinite"))
            keyword = word;
        else if (mntb_span_is(keyword, "searchmoves"))
            allow_move(self, word);
        else if (mntb_span_is_among(keyword, "mate movetime"))
            mntb_span_take_number(&word, mntb_span_is(keyword, "mate") ? &search->mate
                                                                       : &search->milliseconds);
        search->infinite |= mntb_span_is(keyword, "infinite");
        search->held |= search->infinite || mntb_span_is(keyword, "ponder");
    }
    if (search->allowed.failed)
        conclude(self, &search->allowed, NULL);
    else
        advance(self);
}
