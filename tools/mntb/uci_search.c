/* From `go` to `bestmove`. */
#include "base/error.h"
#include "cli/progress.h"
#include "uci.h"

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

static mntb_status put_variation(uci_engine *self, mntb_buffer *out, mntb_ranked_move first,
                                 int number, mntb_error *error)
{
    const mntb_position *position = &self->reading.position;
    mntb_position next = *position;
    mntb_make_move(&next, first.move);
    bool draw = first.value.outcome == MNTB_DRAW;
    mntb_value next_value = {(mntb_outcome)-first.value.outcome, draw ? -1 : first.value.plies - 1};
    mntb_move *replies = NULL;
    size_t count;
    mntb_status status = query_line(&self->tables, &next, next_value, &replies, &count, error);
    if (status == MNTB_OK) {
        mntb_buffer_format(out, "info depth %zu multipv %d score %s %d pv", count + 1, number,
                           draw ? "cp" : "mate",
                           first.value.outcome * query_moves_to_mate(first.value));
        put_moves(out, position, &first.move, 1);
        put_moves(out, position, replies, count);
        mntb_put_text(out, "\n");
        if (number == 1)
            choose(self, first.move, count ? replies : NULL);
    }
    free(replies);
    return status;
}

static mntb_status look_up(uci_engine *self, mntb_buffer *out, mntb_error *error)
{
    const mntb_position *position = &self->reading.position;
    if (self->position_error.status != MNTB_OK)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "there is no position to search: %s",
                         self->position_error.message);
    if (!mntb_has_legal_move(position)) {
        mntb_buffer_format(out, "info depth 0 score %s 0\n",
                           mntb_in_check(position, position->side_to_move) ? "mate" : "cp");
        stpcpy(self->search.bestmove, "(none)");
        return MNTB_OK;
    }
    query_ranking *ranking = &self->ranking;
    mntb_status status = query_rank(&self->tables, position, SIZE_MAX, ranking, error);
    int shown = 0;
    for (size_t i = 0; status == MNTB_OK && i < ranking->count && shown < self->multi_pv; i++)
        if (uci_allows(&self->search.allowed, ranking->moves[i].move))
            status = put_variation(self, out, ranking->moves[i], ++shown, error);
    return status;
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
    mntb_error error;
    mntb_status status = look_up(self, &lines, &error);
    bool missing = status == MNTB_MISSING_TABLE;
    if (missing && search->failure.status != MNTB_OK)
        error = search->failure;
    if (missing && !search->solved)
        await_job(self, 0);
    else if ((missing || status == MNTB_UNSUPPORTED_MATERIAL) && search->mate)
        await_job(self, search->mate < SEARCH_MAX_MOVES ? search->mate : SEARCH_MAX_MOVES);
    else
        conclude(self, &lines, status == MNTB_OK ? NULL : &error);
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

/* A null move would forfeit a game. Tables go on being solved, for the next search. */
static void break_off(uci_engine *self)
{
    uci_search *search = &self->search;
    mntb_move move;
    if (search->allowed.size)
        memcpy(&move, search->allowed.bytes, sizeof move);
    else
        mntb_legal_moves(&self->reading.position, &move, 1);
    if (self->job.task.mate)
        uci_cancel_job(&self->job);
    uci_tell("stopped before the answer was known: the move is only a legal one");
    choose(self, move, NULL);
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
