/* The page's questions about one position: its value and moves, and its heat maps. */
#include "chess/counting.h"
#include "cli/options.h"
#include "page_position.h"
#include "routes.h"
#include "shapes.h"

#include <string.h>

enum {
    FIFTY_MOVES_PLIES = 100
};

/* ---- Counting rules ---- */

static int winner_of(const mntb_position *position, mntb_value value)
{
    return value.outcome == MNTB_LOSS ? mntb_opponent(position->side_to_move)
                                      : position->side_to_move;
}

/* `spare` is in plies, and negative for a mate that comes too late. */
static json_t *json_count(const char *rule, mntb_fit fit, int64_t spare)
{
    static const char *const words[] = {"no", "yes", "unknown"};
    return json_pack("{ss ss so}", "rule", rule, "fits", words[fit], "spare",
                     fit == MNTB_FIT_UNKNOWN ? json_null() : json_integer(spare));
}

static json_t *json_makruk_count(const char *rule, const mntb_position *position, mntb_value value,
                                 int64_t counted)
{
    mntb_position start = *position; /* of the count, which goes by the men and the side to move */
    start.side_to_move ^= counted % 2;
    mntb_allowance allowed = mntb_count_allowance(&start, winner_of(position, value));
    int64_t plies = value.plies + counted;
    if (plies <= allowed.surely)
        return json_count(rule, MNTB_FIT_YES, allowed.surely - plies);
    return json_count(rule, plies > allowed.at_most ? MNTB_FIT_NO : MNTB_FIT_UNKNOWN,
                      allowed.at_most - plies);
}

static bool is_orthodox_krk(const mntb_position *position)
{
    return !mntb_variant_of(position)->name && position->piece_count == 3 &&
           strchr(mntb_material_name(position).text, 'R');
}

/* Orthodox KRvK is Makruk's too. Its FENs do not carry that count, so `counted` does. */
static json_t *json_counts(exchange *request, const mntb_position *position, mntb_value value,
                           int64_t counted)
{
    json_t *counts = json_array();
    mntb_counting counting = mntb_variant_of(position)->count_rule.counting;
    if (value.plies <= 0)
        return counts;
    if (counting != MNTB_COUNT_NONE) {
        const char *rule = counting == MNTB_COUNT_ASEAN ? "asean" : "makruk";
        if (mntb_count_allowance(position, winner_of(position, value)).surely != INT32_MAX)
            json_push(&counts, json_makruk_count(rule, position, value, 0));
        return counts;
    }
    mntb_fit fit = mntb_judge_mate(request->tablebase, position, value, MNTB_FIFTY_MOVES);
    int64_t spare = (int64_t)FIFTY_MOVES_PLIES - position->halfmove_clock - value.plies;
    json_push(&counts, json_count("fifty_moves", fit, spare));
    if (is_orthodox_krk(position))
        json_push(&counts, json_makruk_count("makruk", position, value,
                                             position->count_limit > 0 ? 0 : counted));
    return counts;
}

/* The most plies that a mate from here may take under the rule, and be sure to fit it. */
static int32_t allowance(const mntb_position *position, mntb_rule rule)
{
    int32_t plies = 0;
    for (int32_t step = 1 << 20; step; step /= 2)
        if (mntb_mate_fits(position, (mntb_value){MNTB_WIN, plies + step}, rule))
            plies += step;
    return plies;
}

/* ---- The value and the moves ---- */

static json_t *json_facts(const mntb_position *position, mntb_value value, size_t move_count)
{
    bool check = mntb_in_check(position, position->side_to_move);
    bool dead = value.outcome == MNTB_DRAW && mntb_has_insufficient_material(position);
    return json_pack("{sb sb sb s{si si}}", "check", check, "stalemate", !check && !move_count,
                     "insufficient_material", dead, "allowance", "fifty_moves",
                     allowance(position, MNTB_FIFTY_MOVES), "makruk",
                     allowance(position, MNTB_MAKRUK));
}

static json_t *json_moves(const mntb_position *position, const mntb_ranked_move *moves,
                          size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        mntb_position next = *position;
        json_push(&list, json_join(json_step(&next, moves[i].move), json_value(moves[i].value)));
    }
    return list;
}

mntb_status api_position(exchange *request)
{
    mntb_position position;
    mntb_value value;
    int64_t counted = 0;
    const char *plies = exchange_parameter(request, "counted").text;
    mntb_status status =
        plies ? cli_read_integer(plies, 0, INT32_MAX, &counted, &request->error) : MNTB_OK;
    if (status != MNTB_OK || (status = page_probe_position(request, &position, &value)))
        return status;
    mntb_ranked_move *moves;
    size_t count;
    status = exchange_rank_moves(request, &position, &moves, &count);
    if (status == MNTB_OK)
        status = exchange_merge(request,
                                json_join(json_value(value), json_facts(&position, value, count)));
    if (status == MNTB_OK)
        status = exchange_set(request, "counts", json_counts(request, &position, value, counted));
    if (status == MNTB_OK)
        status = exchange_set(request, "moves", json_moves(&position, moves, count));
    free(moves);
    return status;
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

mntb_status api_heat(exchange *request)
{
    mntb_position position;
    int piece = 0;
    mntb_status status = page_read_position(request, &position);
    if (status != MNTB_OK || (status = find_piece(request, &position, &piece)) ||
        (status = exchange_open_position(request, &position)))
        return status;
    size_t area = (size_t)mntb_area(position.board);
    int32_t *plies = calloc(area, sizeof *plies);
    if (!plies)
        return mntb_no_memory(&request->error, "the heat map");
    status = mntb_probe_slice(request->tablebase, &position, piece, plies, area, &request->error);
    if (status == MNTB_OK) {
        json_t *cells = json_array();
        for (size_t i = 0; i < area; i++)
            json_push(&cells, json_integer(plies[i]));
        json_t *from = json_square(position.pieces[piece].square);
        status = exchange_merge(request, json_pack("{so so}", "from", from, "plies", cells));
    }
    free(plies);
    return status;
}
