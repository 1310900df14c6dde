/* The page's questions about lines: the moves that a link holds, judged, and best play after them.
 */
#include "generate/on_demand.h"
#include "inspect/review/game.h"
#include "inspect/review/testing_move.h"
#include "page_position.h"
#include "routes.h"
#include "shapes.h"
#include "tables.h"

#include <stdio.h>
#include <string.h>

enum {
    DRAWN_LINE_PLIES = 20 /* a draw could go on to the end of the count */
};

/* A line that is being played out. */
typedef struct walk {
    exchange *request;
    mntb_position start, position;
    mntb_buffer moves, reviews; /* of mntb_move and of reviewed_move */
    mntb_buffer history;
    move_ranking ranking;
    game_end end;
    json_t *steps;
} walk;

static size_t length_of(const walk *line)
{
    return line->moves.size / sizeof(mntb_move);
}

static json_t *json_judged(const mntb_position *position, const mntb_assessed_move *move)
{
    return json_join(json_step(position, move->move), json_assessment(&move->assessment));
}

static json_t *json_review(const mntb_position *position, const reviewed_move *review, bool chosen)
{
    json_t *step = review->is_judged ? json_judged(position, &review->played)
                                     : json_step(position, review->played.move);
    if (chosen)
        step = json_join(step, json_pack("{sb}", "chosen", true));
    if (chosen && review->is_judged)
        step = json_join(step, json_pack("{so}", "best", json_judged(position, &review->best)));
    return json_join(step, json_verdict(review->verdict));
}

static mntb_status play(walk *line, const reviewed_move *review, bool chosen)
{
    if (length_of(line) == MAX_LINE_PLIES)
        return exchange_line_too_long(line->request);
    json_t *step = json_review(&line->position, review, chosen);
    mntb_buffer_append(&line->moves, &review->played.move, sizeof(mntb_move));
    mntb_buffer_append(&line->reviews, review, sizeof *review);
    mntb_play_ply(&line->position, review->played.move);
    line->end = end_of_position(&line->position, review->played.assessment.value.outcome);
    if (is_third_occurrence(&line->history, &line->position) && !line->end)
        line->end = GAME_REPETITION;
    cli_json_push(&line->steps, json_join(step, json_end(line->end)));
    bool failed = line->moves.failed || line->reviews.failed || line->history.failed;
    return failed ? mntb_no_memory(&line->request->error, "the line") : MNTB_OK;
}

/* ---- Best play ---- */

/* For a position that has a move. Its own value is that of its best move. */
static mntb_status choose_best(walk *line, const mntb_assessment *own, reviewed_move *review)
{
    mntb_tablebase *tablebase = line->request->tablebase;
    mntb_error *error = &line->request->error;
    *review = (reviewed_move){.is_judged = true, .played.assessment = *own};
    if (own->value.outcome == MNTB_DRAW) {
        move_ranking *ranking = &line->ranking;
        size_t index;
        mntb_status status = rank_moves(tablebase, &line->position, SIZE_MAX, ranking, error);
        if (status ||
            (status = find_testing_move(tablebase, &line->position, ranking, &index, error)))
            return status;
        review->played = ranking->moves[index];
        review->verdict = judge_move(ranking->moves, ranking->count, index);
        return MNTB_OK;
    }
    int found;
    bool is_only = false;
    mntb_status status =
        mntb_best_move(tablebase, &line->position, &review->played.move, &found, error);
    if (status != MNTB_OK)
        return status;
    status = has_only_line(tablebase, &line->position, 1, &is_only, error);
    review->verdict.mark = is_only ? MARK_ONLY : MARK_NONE;
    return lacks_table(status) ? MNTB_OK : status;
}

/* Plays at most so many plies, and at most `drawn_plies` if the position is a draw. A win goes on
 * to mate even if the count runs out. `last` is the assessment of the position where it stops. */
static mntb_status play_best(walk *line, size_t plies, size_t drawn_plies, mntb_assessment *last)
{
    for (size_t played = 0;; played++) {
        mntb_status status = tables_assess(line->request, &line->position, last);
        bool is_over = last->value.outcome == MNTB_DRAW ? line->end || played >= drawn_plies
                                                        : line->end == GAME_CHECKMATE;
        if (status != MNTB_OK || !last->known || is_over || played == plies)
            return status;
        if (last->value.plies > MAX_LINE_PLIES && plies > MAX_LINE_PLIES)
            return exchange_line_too_long(line->request);
        reviewed_move review;
        if ((status = choose_best(line, last, &review)) || (status = play(line, &review, false)))
            return status;
    }
}

/* ---- The given moves ---- */

/* A game may have a null move, which is written 0000. */
static mntb_status play_chosen(walk *line, const char *text, size_t length, bool is_null)
{
    exchange *request = line->request;
    const mntb_position *position = &line->position;
    mntb_move move = {0};
    reviewed_move review;
    mntb_status status = MNTB_OK;
    if (!is_null)
        status = mntb_read_move(position, text, length, &move, &request->error);
    else if (mntb_in_check(position, position->side_to_move))
        status = MNTB_FAIL(&request->error, MNTB_BAD_SYNTAX, "a side in check cannot pass");
    if (status || (status = tables_open_for(request, position)) ||
        (status = review_move(request->tablebase, position, move, &line->ranking, &review,
                              &request->error)))
        return status;
    review.played.move = move;
    return play(line, &review, true);
}

/* The parameter `moves`: words between spaces or underscores, each a move or a number of plies of
 * best play. */
static mntb_status play_given(walk *line, const char *text)
{
    mntb_status status = mntb_check_position(&line->position, &line->request->error);
    if (status != MNTB_OK)
        return status;
    is_third_occurrence(&line->history, &line->position);
    mntb_assessment last = {0};
    if (!*text) /* the outcome tells whether the material has ended the game */
        status = tables_assess(line->request, &line->position, &last);
    line->end = end_of_position(&line->position, last.value.outcome);
    while (status == MNTB_OK && *(text += strspn(text, "_ "))) {
        size_t length = strcspn(text, "_ ");
        bool is_null = length == 4 && !strncmp(text, "0000", 4);
        if (!is_null && strspn(text, "0123456789") == length) {
            size_t plies = strtoul(text, NULL, 10);
            status = play_best(line, plies, plies, &last);
        } else {
            status = play_chosen(line, text, length, is_null);
        }
        text += length;
    }
    return status;
}

/* ---- The routes ---- */

/* The caller ends the walk, even after a failure. */
static mntb_status start_walk(exchange *request, walk *line)
{
    *line = (walk){.request = request, .steps = json_array()};
    mntb_status status = page_read_position(request, &line->start);
    line->position = line->start;
    return status;
}

/* The given moves and then best play, as far as the tables know it. With neither it fails. */
static mntb_status walk_to_the_end(exchange *request, walk *line, mntb_assessment *last)
{
    const char *given = exchange_parameter(request, "moves").text;
    size_t drawn_plies = exchange_parameter(request, "drawn").text ? DRAWN_LINE_PLIES : 0;
    mntb_status status = start_walk(request, line);
    if (status || (status = play_given(line, given ? given : "")) ||
        (status = play_best(line, SIZE_MAX, drawn_plies, last)))
        return status;
    return last->known || length_of(line) ? MNTB_OK : tables_fail(request);
}

/* The steps go into the reply, unless `key` is NULL. */
static mntb_status end_walk(walk *line, mntb_status status, const char *key)
{
    if (status == MNTB_OK && key)
        status = exchange_set(line->request, key, json_incref(line->steps));
    json_decref(line->steps);
    mntb_buffer_free(&line->moves);
    mntb_buffer_free(&line->reviews);
    mntb_buffer_free(&line->history);
    mntb_buffer_free(&line->ranking.memory);
    return status;
}

mntb_status api_read(exchange *request)
{
    walk line;
    mntb_error fault;
    const char *given = exchange_parameter(request, "moves").text;
    mntb_status status = start_walk(request, &line);
    if (status == MNTB_OK && given)
        status = play_given(&line, given);
    if (status == MNTB_OK)
        status = exchange_set(request, "rules", json_rules(request, mntb_variant_of(&line.start)));
    if (status == MNTB_OK && mntb_check_position(&line.start, &fault) != MNTB_OK)
        status = exchange_set(request, "illegal", cli_json_text(fault.message));
    return end_walk(&line, status, "steps");
}

mntb_status api_line(exchange *request)
{
    walk line;
    mntb_assessment last;
    return end_walk(&line, walk_to_the_end(request, &line, &last), "line");
}

static void write_pgn(exchange *request, const walk *line, const mntb_assessment *last)
{
    bool chosen = exchange_parameter(request, "moves").length > 0;
    mntb_pgn_game game = {
        .start = line->start,
        .moves = (const void *)line->moves.bytes,
        .count = length_of(line),
        .tags = &(mntb_tag){"Event", chosen ? "Analysis" : "Best play"},
        .tag_count = 1,
        .result = last->known ? mntb_game_result(last->value.outcome, line->position.side_to_move)
                              : NULL};
    write_reviewed_game(&request->body, &game, (const void *)line->reviews.bytes);
    request->type = PGN_TYPE;
    mntb_material_letters name = {"line"};
    if (line->start.piece_count <= MNTB_MAX_MEN) {
        mntb_ending ending = on_demand_ending_of(&line->start);
        name = mntb_spell_material(mntb_stored_ending(&ending, NULL).material, ending.variant);
    }
    snprintf(request->file_name, sizeof request->file_name, "%s-%dx%d.pgn", name.text,
             line->start.board.files, line->start.board.ranks);
}

mntb_status api_pgn(exchange *request)
{
    walk line;
    mntb_assessment last;
    mntb_status status = walk_to_the_end(request, &line, &last);
    if (status == MNTB_OK)
        write_pgn(request, &line, &last);
    return end_walk(&line, status, NULL);
}
