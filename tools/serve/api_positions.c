/* The page's questions about one position: its value and moves, and its heat maps. */
#include "chess/counting.h"
#include "cli/rules.h"
#include "generate/on_demand.h"
#include "page_position.h"
#include "routes.h"
#include "shapes.h"
#include "tables.h"

#include <string.h>

/* ---- The clock ---- */

static json_t *json_rule_name(mntb_count_rule rule)
{
    return json_sprintf("%s%s", cli_rule_words(rule).text,
                        rule.moves && !rule.counting ? "_moves" : "");
}

static bool has_limit(const mntb_position *position)
{
    return mntb_phase_of(position, mntb_rule_of(position)).kind != MNTB_UNLIMITED ||
           mntb_plies_left(position) < mntb_horizon(position);
}

/* A count that the FEN leaves out is shown as the material starts it. */
static json_t *json_clock(const mntb_position *position)
{
    mntb_count_rule rule = mntb_rule_of(position);
    mntb_position counted = *position;
    mntb_begin_count(&counted);
    int32_t limit =
        counted.count_limit ? counted.count_limit : mntb_phase_of(position, rule).count_limit;
    bool limited = has_limit(position);
    return json_pack("{so si so so}", "rule", json_rule_name(rule), "plies", counted.halfmove_clock,
                     "limit", limited ? json_integer(limit ? limit : 2 * rule.moves) : json_null(),
                     "left", limited ? json_integer(mntb_plies_left(position)) : json_null());
}

/* Whether a mate beats the rule, and by how many plies. */
static json_t *json_counts(const mntb_position *position, const mntb_assessment *found)
{
    mntb_count_rule rule = mntb_rule_of(position);
    if (found->value.outcome == MNTB_DRAW || mntb_is_no_rule(rule) ||
        !mntb_has_legal_move(position))
        return json_array();
    const char *fits = found->result == MNTB_RESULT_UNKNOWN    ? "unknown"
                       : abs(found->result) == MNTB_RESULT_WIN ? "yes"
                                                               : "no";
    int64_t spare = (int64_t)mntb_plies_left(position) - abs(found->dtz);
    bool has_spare = found->known & MNTB_KNOWN_DTZ && has_limit(position);
    return json_pack("[{so ss so}]", "rule", json_rule_name(rule), "fits", fits, "spare",
                     has_spare ? json_integer(spare) : json_null());
}

/* ---- The value and the moves ---- */

static json_t *json_moves(const mntb_position *position, const move_ranking *ranking)
{
    json_t *list = json_array();
    for (size_t i = 0; i < ranking->count; i++) {
        const mntb_assessed_move *ranked = &ranking->moves[i];
        json_t *step =
            json_join(json_step(position, ranked->move), json_assessment(&ranked->assessment));
        cli_json_push(&list,
                      json_join(step, json_verdict(judge_move(ranking->moves, ranking->count, i))));
    }
    return list;
}

/* What the rules alone tell. The page needs it even when there is no verdict, or none yet. */
static mntb_status add_moves(exchange *request, const mntb_position *position, mntb_outcome outcome)
{
    move_ranking ranking = {0};
    game_end end = end_of_position(position, outcome);
    mntb_status status =
        rank_moves(request->tablebase, position, SIZE_MAX, &ranking, &request->error);
    if (status == MNTB_OK)
        status = exchange_merge(
            request,
            json_join(json_pack("{sb sb sb so so}", "check",
                                mntb_in_check(position, position->side_to_move), "stalemate",
                                end == GAME_STALEMATE, "insufficient_material",
                                outcome == MNTB_DRAW && mntb_has_insufficient_material(position),
                                "clock", json_clock(position), "moves",
                                json_moves(position, &ranking)),
                      json_end(end)));
    mntb_buffer_free(&ranking.memory);
    return status;
}

static mntb_status add_value(exchange *request, const mntb_position *position,
                             const mntb_assessment *found)
{
    bool has_plies = found->known & MNTB_KNOWN_PLIES;
    mntb_value value;
    json_t *more =
        json_pack("{so sb sb}", "counts", json_counts(position, found), "by_dtz",
                  !has_plies || found->value.plies > mntb_plies_left(position), "has_dtm_table",
                  mntb_probe(request->tablebase, position, &value, NULL) == MNTB_OK);
    if (request->absence.status == MNTB_MISSING_TABLE &&
        !(has_plies && found->known & MNTB_KNOWN_DTZ))
        more =
            json_join(more, json_pack("{so}", "command", json_command(request, &request->ending)));
    return exchange_merge(request, json_join(json_assessment(found), more));
}

mntb_status api_position(exchange *request)
{
    mntb_position position;
    mntb_assessment found;
    mntb_status status = page_read_position(request, &position);
    if (status != MNTB_OK || (status = mntb_check_position(&position, &request->error)))
        return status;
    status = tables_assess(request, &position, &found);
    if (status == MNTB_OK)
        status = found.known ? add_value(request, &position, &found) : tables_fail(request);
    mntb_status added = add_moves(request, &position, found.value.outcome);
    return added ? added : status;
}

/* ---- The heat map ---- */

static bool is_named(mntb_piece piece, const char *name)
{
    if (!name)
        return piece.kind != MNTB_KING;
    if (piece.kind == MNTB_KING && !strcmp(name, piece.colour ? "black-king" : "white-king"))
        return true;
    return (piece.kind == MNTB_ROOK && !strcmp(name, "rook")) ||
           !strcmp(name, mntb_square_name(piece.square).text);
}

static bool has_one_king_each(const mntb_position *position)
{
    int kings[2] = {0, 0};
    for (int i = 0; i < position->piece_count; i++)
        kings[position->pieces[i].colour] += position->pieces[i].kind == MNTB_KING;
    return kings[MNTB_WHITE] == 1 && kings[MNTB_BLACK] == 1;
}

static mntb_status find_piece(exchange *request, const mntb_position *position, int *index)
{
    if (!has_one_king_each(position))
        return mntb_check_position(position, &request->error);
    const char *name = exchange_parameter(request, "piece").text;
    for (*index = 0; *index < position->piece_count; ++*index)
        if (is_named(position->pieces[*index], name))
            return MNTB_OK;
    return MNTB_FAIL(&request->error, MNTB_BAD_SYNTAX,
                     "the position has no such piece: give a piece's square, such as e4, or rook, "
                     "white-king or black-king");
}

/* The position may be illegal. Only the distances to mate are needed. */
static mntb_status require_slice(exchange *request, const mntb_position *position)
{
    if (position->piece_count <= 2 || position->piece_count > MNTB_MAX_MEN)
        return MNTB_OK; /* the probe answers the one, and refuses the other */
    mntb_ending ending = on_demand_ending_of(position);
    return tables_require(request, &ending);
}

mntb_status api_heat(exchange *request)
{
    mntb_position position;
    int piece = 0;
    mntb_status status = page_read_position(request, &position);
    if (status != MNTB_OK || (status = find_piece(request, &position, &piece)) ||
        (status = require_slice(request, &position)))
        return status;
    size_t area = (size_t)mntb_area(position.board);
    int32_t *plies = calloc(area, sizeof *plies);
    if (!plies)
        return mntb_no_memory(&request->error, "the heat map");
    status = mntb_probe_slice(request->tablebase, &position, piece, plies, area, &request->error);
    if (status == MNTB_OK) {
        json_t *cells = json_array();
        for (size_t i = 0; i < area; i++)
            cli_json_push(&cells, json_integer(plies[i]));
        json_t *from = json_square(position.pieces[piece].square);
        status = exchange_merge(request, json_pack("{so so}", "from", from, "plies", cells));
    }
    free(plies);
    return status;
}
