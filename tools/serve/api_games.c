/* The page's questions about a file of PGN games: one game's moves, and that game annotated. */
#include "inspect/review/game.h"
#include "notation/records/records.h"
#include "page_position.h"
#include "routes.h"
#include "rules.h"
#include "shapes.h"
#include "tables.h"

#include <stdio.h>

/* The game that the parameter `game` numbers, from 1, or else the first that can be read. */
typedef struct choice {
    int64_t number; /* 0 if the text has no game */
    mntb_pgn_game game;
    mntb_error fault; /* what stopped the reading of that game, if anything did */
    json_t *titles;   /* of all the games */
    json_t *position; /* the text of the first record that is no game, or NULL */
} choice;

static const char *tag_or(const mntb_pgn_game *game, const char *name, const char *otherwise)
{
    const char *value = mntb_game_tag(game, name);
    return value && *value && strcmp(value, "?") != 0 ? value : otherwise;
}

/* "Timman - Lutz, Hoogovens 1/2-1/2" */
static json_t *json_title(const mntb_pgn_game *game)
{
    const char *event = tag_or(game, "Event", "");
    const char *result = game->result && *game->result != '*' ? game->result : "";
    return json_sprintf("%s \u2013 %s%s%s%s%s", tag_or(game, "White", "White"),
                        tag_or(game, "Black", "Black"), *event ? ", " : "", event,
                        *result ? " " : "", result);
}

/* A game with a fault can still be shown as far as that. */
static bool can_be_shown(const choice *chosen)
{
    return chosen->number && (chosen->fault.status == MNTB_OK || chosen->game.count);
}

static void consider(choice *chosen, mntb_line record, const mntb_read_options *options,
                     int64_t wanted)
{
    mntb_pgn_game game;
    mntb_error fault = {.status = MNTB_OK};
    mntb_read_game(record.text, record.length, options, &game, &fault);
    if (!game.count && !game.tag_count) { /* a position, and no game */
        if (!chosen->position)
            chosen->position = json_stringn(record.text, record.length);
        mntb_free_game(&game);
        return;
    }
    cli_json_push(&chosen->titles, json_title(&game));
    choice next = {(int64_t)json_array_size(chosen->titles), game, fault, chosen->titles,
                   chosen->position};
    bool is_better = !chosen->number || (!can_be_shown(chosen) && can_be_shown(&next));
    if (wanted ? next.number == wanted : is_better) {
        mntb_free_game(&chosen->game);
        *chosen = next;
    } else {
        mntb_free_game(&game);
    }
}

/* The caller frees the choice, even after a failure. */
static mntb_status choose_game(exchange *request, choice *chosen)
{
    *chosen = (choice){.titles = json_array()};
    parameter text;
    int64_t wanted = 0;
    mntb_status status = exchange_require(request, "position", &text);
    if (status || (status = exchange_number(request, "game", 1, INT32_MAX, &wanted)))
        return status;
    mntb_records records = {.options = rules_for_reading(request)};
    mntb_open_bytes(&records.lines, text.text, text.length);
    mntb_line record;
    while (!(status = mntb_next_record(&records, &record, &request->error)) && record.text)
        consider(chosen, record, &records.options, wanted);
    mntb_free_records(&records);
    if (status == MNTB_OK && wanted && !chosen->number)
        return MNTB_FAIL(&request->error, MNTB_INVALID_ARGUMENT, "the text has no game %d",
                         (int)wanted);
    if (status != MNTB_OK || !chosen->number)
        return status;
    if (!can_be_shown(chosen)) {
        request->error = chosen->fault;
        return chosen->fault.status;
    }
    return chosen->game.count > MAX_LINE_PLIES
               ? exchange_line_too_long(request)
               : page_check_board(request, chosen->game.start.board);
}

static void free_choice(choice *chosen)
{
    mntb_free_game(&chosen->game);
    json_decref(chosen->titles);
    json_decref(chosen->position);
}

/* ---- Reading ---- */

/* A table that is being solved, or is damaged, counts: the position's verdict will say so. */
static bool table_answers(exchange *request, const mntb_position *position)
{
    return tables_open_for(request, position) != MNTB_OK || !request->absence.status ||
           tables_cover(request, position);
}

/* It waits for no solve, so that the page can show the game at once. */
static mntb_status describe_game(exchange *request, const choice *chosen)
{
    const mntb_pgn_game *game = &chosen->game;
    mntb_position position = game->start;
    json_t *steps = json_array();
    size_t first = 0;
    request->timeout = 0;
    for (size_t i = 0; i < game->count; i++) {
        first += first == i && !table_answers(request, &position);
        cli_json_push(&steps, json_join(json_step(&position, game->moves[i]),
                                        json_pack("{sb}", "chosen", true)));
        mntb_play_ply(&position, game->moves[i]);
    }
    mntb_buffer pgn = {0};
    mntb_write_game(&pgn, game);
    json_t *reply =
        json_pack("{so so so sI so sO sI}", "position", json_position(&game->start), "rules",
                  json_rules(request, mntb_variant_of(&game->start)), "steps", steps, "first",
                  (json_int_t)first, "pgn", pgn.failed ? NULL : cli_json_text((char *)pgn.bytes),
                  "titles", chosen->titles, "number", (json_int_t)chosen->number);
    mntb_buffer_free(&pgn);
    const char *warning = chosen->fault.status ? chosen->fault.message : game->warning;
    if (*warning)
        reply = json_join(reply, json_pack("{so}", chosen->fault.status ? "fault" : "warning",
                                           cli_json_text(warning)));
    return exchange_merge(request, reply);
}

mntb_status api_game(exchange *request)
{
    choice chosen;
    mntb_status status = choose_game(request, &chosen);
    if (status == MNTB_OK && chosen.number)
        status = describe_game(request, &chosen);
    else if (status == MNTB_OK && chosen.position)
        status = exchange_set(request, "text", json_incref(chosen.position));
    free_choice(&chosen);
    return status;
}

/* ---- Annotating ---- */

static mntb_status annotate(exchange *request, const mntb_pgn_game *game)
{
    reviewed_move *reviews = calloc(game->count + 1, sizeof *reviews);
    if (!reviews)
        return mntb_no_memory(&request->error, "the review");
    mntb_position position = game->start;
    move_ranking ranking = {0};
    mntb_status status = MNTB_OK;
    for (size_t i = 0; i < game->count && status == MNTB_OK; i++) {
        status = tables_open_for(request, &position);
        if (status == MNTB_OK)
            status = review_move(request->tablebase, &position, game->moves[i], &ranking,
                                 &reviews[i], &request->error);
        mntb_play_ply(&position, game->moves[i]);
    }
    if (status == MNTB_OK)
        write_reviewed_game(&request->body, game, reviews);
    mntb_buffer_free(&ranking.memory);
    free(reviews);
    return status;
}

mntb_status api_review(exchange *request)
{
    choice chosen;
    mntb_status status = choose_game(request, &chosen);
    if (status == MNTB_OK && chosen.fault.status)
        status = (request->error = chosen.fault).status;
    if (status == MNTB_OK)
        status = chosen.number
                     ? annotate(request, &chosen.game)
                     : MNTB_FAIL(&request->error, MNTB_BAD_SYNTAX, "the text has no game");
    request->type = PGN_TYPE;
    snprintf(request->file_name, sizeof request->file_name, "review.pgn");
    free_choice(&chosen);
    return status;
}
