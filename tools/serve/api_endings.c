/* The page's questions about whole endings and boards. */
#include "base/random.h"
#include "chess/counting.h"
#include "cli/options.h"
#include "embedded.h"
#include "generate/on_demand.h"
#include "inspect/positions/pick.h"
#include "page_position.h"
#include "probe/table_id.h"
#include "routes.h"
#include "rules.h"
#include "shapes.h"
#include "tables.h"

#include <time.h>

enum {
    LISTED_MEN = 4, /* endings of more are listed only if they have a table */
    MAX_LISTED = 1000,
    PLACING_TRIES = 2000,
    STUDY_SECONDS = 20
};

/* The rook, or else what a pawn becomes, or else any piece but the king. */
static uint8_t default_piece(const mntb_variant *variant)
{
    if (rules_offer_piece(variant, MNTB_ROOK))
        return MNTB_ROOK;
    for (int i = 0; i < variant->pawns.promotion_count; i++)
        if (rules_offer_piece(variant, variant->pawns.promotions[i]))
            return variant->pawns.promotions[i];
    uint8_t kind = MNTB_KINDS - 1;
    while (kind > MNTB_PAWN && (kind == MNTB_KING || !rules_offer_piece(variant, kind)))
        kind--;
    return kind;
}

/* The parameters `board` and `material`. The defaults are the variant's board or 8x8, and KRvK. */
static mntb_status read_ending(exchange *request, mntb_ending *ending)
{
    const mntb_variant *variant = request->variant ? request->variant : &mntb_orthodox;
    mntb_error *error = &request->error;
    *ending = mntb_krk_ending(variant->board.files ? variant->board : (mntb_board){8, 8});
    ending->variant = variant;
    const char *board = exchange_parameter(request, "board").text;
    parameter men = exchange_parameter(request, "material");
    mntb_status status = board ? cli_read_board(board, &ending->board, error) : MNTB_OK;
    if (status == MNTB_OK)
        status = mntb_check_variant_board(variant, ending->board, error);
    if (status == MNTB_OK && men.text)
        status = mntb_read_material(men.text, men.length, variant, &ending->material, error);
    else
        ending->material.kinds[1] = default_piece(variant);
    return status == MNTB_OK ? mntb_check_ending(ending, error) : status;
}

static mntb_status open_view(exchange *request, const mntb_ending *ending, table_view *view)
{
    mntb_status status = tables_require(request, ending);
    return status ? status
                  : view_attach(view, request->tablebase, ending, false, MNTB_NO_RULE,
                                &request->error);
}

static bool ever_wins(const mntb_statistics *counts, int colour)
{
    return counts->wins[colour].longest_plies > 0;
}

static json_t *json_longest_moves(const mntb_statistics *counts, int colour)
{
    return ever_wins(counts, colour) ? json_integer((counts->wins[colour].longest_plies + 1) / 2)
                                     : json_null();
}

static mntb_status reply_with_position(exchange *request, const mntb_position *position)
{
    return exchange_merge(request,
                          json_pack("{so so}", "position", json_position(position), "rules",
                                    json_rules(request, mntb_variant_of(position))));
}

/* ---- One ending ---- */

/* The kings in opposite corners, and the other men scattered until that is legal. */
static bool find_any_position(const mntb_ending *ending, mntb_position *position)
{
    mntb_material material = ending->material;
    int32_t area = mntb_area(ending->board);
    uint64_t scatter = 0;
    *position = (mntb_position){.board = ending->board, .piece_count = material.men};
    mntb_set_variant(position, ending->variant);
    for (int tries = 0; tries < PLACING_TRIES; tries++) {
        position->side_to_move = tries < PLACING_TRIES / 2 ? MNTB_WHITE : MNTB_BLACK;
        for (int man = 0; man < material.men; man++) {
            int colour = mntb_colour_of_man(material, man);
            int32_t corner = colour == MNTB_WHITE ? 0 : area - 1;
            int32_t square =
                material.kinds[man] == MNTB_KING ? corner : mntb_random_below(&scatter, area);
            position->pieces[man] = (mntb_piece){mntb_square_of(ending->board, square),
                                                 (uint8_t)colour, material.kinds[man]};
        }
        if (mntb_check_position(position, NULL) == MNTB_OK)
            return true;
    }
    return false;
}

static json_t *json_side(const mntb_statistics *counts, int colour)
{
    return json_pack("{sI sI so}", "legal", (json_int_t)counts->legal[colour], "drawn",
                     (json_int_t)counts->drawn[colour], "wins",
                     cli_json_counts(counts->wins[colour].histogram, counts->length));
}

mntb_status api_board(exchange *request)
{
    parameter board;
    mntb_ending ending;
    table_view view;
    mntb_status status = request->variant ? MNTB_OK : exchange_require(request, "board", &board);
    if (status != MNTB_OK || (status = read_ending(request, &ending)) ||
        (status = open_view(request, &ending, &view)))
        return status;
    const mntb_statistics *counts = view.counts;
    mntb_position position;
    bool wins = ever_wins(counts, MNTB_WHITE);
    if (wins)
        position = view_longest_win(&view, MNTB_WHITE);
    json_t *fen =
        wins || find_any_position(&ending, &position) ? cli_json_fen(&position) : json_null();
    return exchange_merge(
        request, json_pack("{si si so so so so so so}", "files", ending.board.files, "ranks",
                           ending.board.ranks, "material", json_material(&ending), "longest_moves",
                           json_longest_moves(counts, MNTB_WHITE), "fen", fen, "white",
                           json_side(counts, MNTB_WHITE), "black", json_side(counts, MNTB_BLACK),
                           "histogram",
                           cli_json_counts(counts->wins[MNTB_WHITE].histogram, counts->length)));
}

/* Without a table, the position is one whose verdict will tell the page how to make it. */
mntb_status api_start(exchange *request)
{
    mntb_ending ending;
    mntb_status status = read_ending(request, &ending);
    if (status != MNTB_OK || (status = page_check_board(request, ending.board)))
        return status;
    table_view view;
    status = open_view(request, &ending, &view);
    if (status != MNTB_OK && status != MNTB_MISSING_TABLE)
        return status;
    int winner = status == MNTB_OK && ever_wins(view.counts, MNTB_WHITE) ? MNTB_WHITE : MNTB_BLACK;
    mntb_position position;
    if (status == MNTB_OK && ever_wins(view.counts, winner))
        position = view_longest_win(&view, winner);
    else if (!find_any_position(&ending, &position))
        return MNTB_FAIL(&request->error, MNTB_ILLEGAL_POSITION, "%dx%d has no room for %s",
                         ending.board.files, ending.board.ranks,
                         mntb_spell_material(ending.material, ending.variant).text);
    return reply_with_position(request, &position);
}

/* ---- Studies ---- */

static mntb_status read_study(exchange *request, mntb_position_filter *filter)
{
    parameter kind;
    int64_t length = 3, seed = 0;
    mntb_status status = exchange_require(request, "kind", &kind);
    if (status != MNTB_OK ||
        (status = exchange_number(request, "length", 1, MNTB_MAX_ONLY_MOVES, &length)) ||
        (status = exchange_number(request, "seed", 0, INT64_MAX, &seed)))
        return status;
    if (!strcmp(kind.text, "only-win"))
        *filter =
            (mntb_position_filter){.results = MNTB_RESULT_BIT(MNTB_RESULT_WIN), .only_moves = 1};
    else if (!strcmp(kind.text, "only-draw"))
        *filter =
            (mntb_position_filter){.results = MNTB_RESULT_BIT(MNTB_RESULT_DRAW), .only_moves = 1};
    else if (!strcmp(kind.text, "only-line"))
        *filter = (mntb_position_filter){.results = MNTB_RESULT_BIT(MNTB_RESULT_WIN),
                                         .only_moves = (int)length};
    else if (!strcmp(kind.text, "zugzwang"))
        *filter = (mntb_position_filter){.zugzwang = true, .full_point = true};
    else
        return MNTB_FAIL(&request->error, MNTB_BAD_SYNTAX,
                         "the kind of study is only-win, only-draw, only-line or zugzwang");
    filter->seed = (uint64_t)seed;
    return MNTB_OK;
}

typedef struct study_limits {
    const site *site;
    time_t deadline;
} study_limits;

static int may_go_on(void *context, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    const study_limits *limits = context;
    return !limits->site->stopping && time(NULL) < limits->deadline;
}

mntb_status api_study(exchange *request)
{
    mntb_ending ending;
    mntb_position_filter filter;
    mntb_status status = read_ending(request, &ending);
    if (status != MNTB_OK || (status = page_check_board(request, ending.board)) ||
        (status = read_study(request, &filter)))
        return status;
    mntb_ending under_rule = ending;
    under_rule.rule = mntb_resolve_rule(ending.variant, ending.board, request->rule);
    table_view view;
    if ((status = tables_require(request, &under_rule)) ||
        (status =
             view_attach(&view, request->tablebase, &ending, true, request->rule, &request->error)))
        return status;
    study_limits limits = {request->site, time(NULL) + STUDY_SECONDS};
    bool found;
    mntb_position position;
    status = pick_position(&view, filter, (mntb_progress){may_go_on, &limits}, &found, &position,
                           &request->error);
    if (status == MNTB_INTERRUPTED && !request->site->stopping)
        return MNTB_FAIL(
            &request->error, MNTB_OVER_LIMIT,
            "no such position was found in %d seconds: 'mntb positions' searches to the end",
            STUDY_SECONDS);
    if (status == MNTB_OK && !found)
        return MNTB_FAIL(&request->error, MNTB_INVALID_ARGUMENT, "%s on %dx%d has no such position",
                         mntb_spell_material(ending.material, ending.variant).text,
                         ending.board.files, ending.board.ranks);
    return status ? status : reply_with_position(request, &position);
}

/* ---- Lists ---- */

typedef struct listing {
    exchange *request;
    mntb_ending ending;
    json_t *endings;
} listing;

static bool list_ending(void *context, mntb_material material)
{
    listing *list = context;
    exchange *request = list->request;
    mntb_ending *ending = &list->ending;
    ending->material = material;
    if (material.men > mntb_area(ending->board) || mntb_check_ending(ending, NULL) != MNTB_OK)
        return true;
    mntb_table_id id = mntb_id_of_ending(ending);
    const mntb_statistics *counts;
    mntb_error failure;
    mntb_status status = mntb_get_table_statistics(request->tablebase, &id, &counts, &failure);
    if (status == MNTB_MISSING_TABLE && material.men > LISTED_MEN)
        return true;
    json_t *row = json_pack("{so}", "material", json_material(ending));
    if (status == MNTB_OK)
        row = json_join(row, json_pack("{so so}", "white", json_longest_moves(counts, MNTB_WHITE),
                                       "black", json_longest_moves(counts, MNTB_BLACK)));
    else if (status != MNTB_MISSING_TABLE)
        row = json_join(row, json_pack("{so}", "error", cli_json_text(failure.message)));
    else if (!on_demand_is_within_limit(ending, request->site->max_squares))
        row = json_join(row, json_pack("{so}", "command", json_command(request, ending)));
    cli_json_push(&list->endings, row);
    return json_array_size(list->endings) < MAX_LISTED;
}

mntb_status api_endings(exchange *request)
{
    listing list = {.request = request};
    mntb_coverage coverage;
    mntb_status status = read_ending(request, &list.ending);
    list.ending.material = (mntb_material){0};
    if (status != MNTB_OK || (status = tables_open(request, &list.ending)))
        return status;
    mntb_rescan(request->tablebase);
    status = mntb_get_coverage(request->tablebase, list.ending.variant, list.ending.board,
                               &coverage, &request->error);
    if (status != MNTB_OK)
        return status;
    list.endings = json_array();
    int men = coverage.largest > LISTED_MEN ? coverage.largest : LISTED_MEN;
    mntb_visit_materials(list.ending.variant, men, list_ending, &list);
    return exchange_set(request, "endings", list.endings);
}

mntb_status api_longest(exchange *request)
{
    json_t *boards = json_array();
    for (const embedded_longest *known = embedded_longest_mates; known->moves; known++)
        cli_json_push(&boards, json_pack("{si si si}", "files", known->board.files, "ranks",
                                         known->board.ranks, "moves", known->moves));
    return exchange_set(request, "boards", boards);
}
