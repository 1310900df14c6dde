/* The page's questions about lines: the moves that a link holds, and best play after them. */
#include "page_position.h"
#include "routes.h"
#include "rules.h"
#include "shapes.h"

#include <stdio.h>
#include <string.h>

/* A line that is being played out. */
typedef struct walk {
    exchange *request;
    mntb_position start, position;
    mntb_buffer moves;
    json_t *steps;
} walk;

static size_t length_of(const walk *line)
{
    return line->moves.size / sizeof(mntb_move);
}

/* `more` are further keys of the step. */
static mntb_status play(walk *line, mntb_move move, json_t *more)
{
    json_push(&line->steps, json_join(json_step(&line->position, move), more));
    mntb_buffer_append(&line->moves, &move, sizeof move);
    if (length_of(line) > MAX_LINE_PLIES)
        return MNTB_FAIL(&line->request->error, MNTB_OVER_LIMIT,
                         "the line passes the server's limit of %d plies", MAX_LINE_PLIES);
    return line->moves.failed ? mntb_no_memory(&line->request->error, "the line") : MNTB_OK;
}

/* At most so many plies. Sets the value from before them. */
static mntb_status play_best(walk *line, size_t plies, mntb_value *value)
{
    exchange *request = line->request;
    mntb_move *moves = NULL;
    size_t count = 0;
    mntb_status status = mntb_probe(request->tablebase, &line->position, value, &request->error);
    if (status == MNTB_OK)
        status = exchange_best_line(request, &line->position, *value, plies, &moves, &count);
    for (size_t i = 0; i < count && status == MNTB_OK; i++)
        status = play(line, moves[i], json_object());
    free(moves);
    return status;
}

/* The step tells the move's value, and the best move's. */
static mntb_status play_chosen(walk *line, const char *text, size_t length)
{
    const mntb_position *position = &line->position;
    mntb_move move;
    mntb_ranked_move *ranked = NULL;
    size_t count = 0;
    mntb_status status = mntb_read_move(position, text, length, &move, &line->request->error);
    if (status == MNTB_OK)
        status = exchange_rank_moves(line->request, position, &ranked, &count);
    for (size_t i = 0; i < count && status == MNTB_OK; i++)
        if (mntb_same_move(ranked[i].move, move)) {
            json_t *san = json_pack("{ss}", "san", mntb_move_san(position, ranked->move).text);
            json_t *best = json_pack("{so}", "best", json_join(san, json_value(ranked->value)));
            status = play(line, move, json_join(json_value(ranked[i].value), best));
        }
    free(ranked);
    return status;
}

/* The parameter `moves`: words between spaces or underscores, each a move or a number of plies of
 * best play. */
static mntb_status play_given(walk *line, const char *text)
{
    mntb_value value;
    mntb_status status = exchange_probe(line->request, &line->position, &value);
    while (status == MNTB_OK && *(text += strspn(text, "_ "))) {
        size_t length = strcspn(text, "_ ");
        if (strspn(text, "0123456789") == length)
            status = play_best(line, strtoul(text, NULL, 10), &value);
        else
            status = play_chosen(line, text, length);
        text += length;
    }
    return status;
}

/* Plays the given moves, and then if `value` is not NULL best play, whose value it sets. The
 * caller ends the walk, even after a failure. */
static mntb_status start_walk(exchange *request, walk *line, mntb_value *value)
{
    *line = (walk){.request = request, .steps = json_array()};
    mntb_status status = page_read_position(request, &line->start);
    line->position = line->start;
    const char *given = exchange_parameter(request, "moves").text;
    if (status == MNTB_OK && (given || value))
        status = play_given(line, given ? given : "");
    return status == MNTB_OK && value ? play_best(line, SIZE_MAX, value) : status;
}

/* The steps go into the reply, unless `key` is NULL. */
static mntb_status end_walk(walk *line, mntb_status status, const char *key)
{
    if (status == MNTB_OK && key)
        status = exchange_set(line->request, key, json_incref(line->steps));
    json_decref(line->steps);
    mntb_buffer_free(&line->moves);
    return status;
}

mntb_status api_read(exchange *request)
{
    walk line;
    mntb_error fault;
    mntb_status status = start_walk(request, &line, NULL);
    if (status == MNTB_OK)
        status =
            exchange_set(request, "rules", rules_as_json(request, mntb_variant_of(&line.start)));
    if (status == MNTB_OK && mntb_check_position(&line.start, &fault) != MNTB_OK)
        status = exchange_set(request, "illegal", json_message(fault.message));
    return end_walk(&line, status, "steps");
}

mntb_status api_line(exchange *request)
{
    walk line;
    mntb_value value;
    mntb_status status = start_walk(request, &line, &value);
    return end_walk(&line, status, "line");
}

static void write_pgn(exchange *request, const walk *line, mntb_value value)
{
    bool chosen = exchange_parameter(request, "moves").length > 0;
    /* A line that is not drawn ends in mate, so the first mover wins if its length is odd. */
    mntb_outcome decided = length_of(line) % 2 ? MNTB_WIN : MNTB_LOSS;
    mntb_write_pgn(&request->body,
                   &(mntb_game){.start = &line->start,
                                .moves = (const mntb_move *)(const void *)line->moves.bytes,
                                .count = length_of(line),
                                .outcome = value.outcome == MNTB_DRAW ? MNTB_DRAW : decided,
                                .event = chosen ? "Analysis" : "Best play"});
    request->type = "application/x-chess-pgn";
    const mntb_ending *ending = &request->ending;
    mntb_material_letters name = {"KvK"};
    if (ending->material.men)
        name = mntb_spell_material(mntb_stored_ending(ending, NULL).material, ending->variant);
    snprintf(request->file_name, sizeof request->file_name, "%s-%dx%d.pgn", name.text,
             line->start.board.files, line->start.board.ranks);
}

mntb_status api_pgn(exchange *request)
{
    walk line;
    mntb_value value;
    mntb_status status = start_walk(request, &line, &value);
    if (status == MNTB_OK)
        write_pgn(request, &line, value);
    return end_walk(&line, status, NULL);
}
