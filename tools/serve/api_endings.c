/* The page's questions about whole endings and boards. */
#include "base/random.h"
#include "cli/options.h"
#include "embedded.h"
#include "generate/on_demand.h"
#include "page_position.h"
#include "probe/table_id.h"
#include "routes.h"
#include "rules.h"
#include "shapes.h"

enum {
    LISTED_MEN = 4, /* endings of more are listed only if they have a table */
    MAX_LISTED = 1000,
    PLACING_TRIES = 2000
};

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
    else if (status == MNTB_OK && !variant->letters[MNTB_ROOK])
        ending->material.kinds[1] = variant->pawns.promotions[0];
    return status == MNTB_OK ? mntb_check_ending(ending, error) : status;
}

/* A table's statistics, turned the way that its ending was asked for. */
typedef struct census {
    const mntb_statistics *stored;
    bool swapped;
    mntb_longest_win longest[2];
} census;

static mntb_status take_census(mntb_tablebase *tablebase, const mntb_ending *ending, census *counts,
                               mntb_error *error)
{
    mntb_table_id id = mntb_id_of_ending(ending);
    mntb_status status = mntb_get_table_statistics(tablebase, &id, &counts->stored, error);
    if (status != MNTB_OK)
        return status;
    mntb_orientation orientation;
    mntb_stored_ending(ending, &orientation);
    counts->swapped = orientation.swap_colours;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        const mntb_wins *wins = &counts->stored->wins[colour];
        counts->longest[colour].plies = wins->longest_plies;
        memcpy(counts->longest[colour].pieces, wins->longest, sizeof wins->longest);
    }
    mntb_orient_wins(ending, counts->longest);
    return MNTB_OK;
}

static mntb_status open_census(exchange *request, const mntb_ending *ending, census *counts)
{
    mntb_status status = exchange_open_ending(request, ending);
    return status ? status : take_census(request->tablebase, ending, counts, &request->error);
}

static json_t *json_longest_moves(const census *counts, int colour)
{
    int32_t plies = counts->longest[colour].plies;
    return plies > 0 ? json_integer((plies + 1) / 2) : json_null();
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

static json_t *json_histogram(const census *counts, int colour)
{
    const uint64_t *wins = counts->stored->wins[colour ^ counts->swapped].histogram;
    json_t *histogram = json_array();
    for (int32_t plies = 0; plies < counts->stored->length; plies++)
        json_push(&histogram, json_integer((json_int_t)wins[plies]));
    return histogram;
}

static json_t *json_side(const census *counts, int colour)
{
    int side = colour ^ counts->swapped;
    return json_pack("{sI sI so}", "legal", (json_int_t)counts->stored->legal[side], "drawn",
                     (json_int_t)counts->stored->drawn[side], "wins",
                     json_histogram(counts, colour));
}

mntb_status api_board(exchange *request)
{
    parameter board;
    mntb_ending ending;
    census counts;
    mntb_status status = request->variant ? MNTB_OK : exchange_require(request, "board", &board);
    if (status != MNTB_OK || (status = read_ending(request, &ending)) ||
        (status = open_census(request, &ending, &counts)))
        return status;
    mntb_position position;
    bool wins = counts.longest[MNTB_WHITE].plies > 0;
    if (wins)
        position = mntb_win_position(&ending, &counts.longest[MNTB_WHITE], MNTB_WHITE);
    json_t *fen = wins || find_any_position(&ending, &position) ? json_fen(&position) : json_null();
    return exchange_merge(
        request, json_pack("{si si so so so so so so}", "files", ending.board.files, "ranks",
                           ending.board.ranks, "material", json_material(&ending), "longest_moves",
                           json_longest_moves(&counts, MNTB_WHITE), "fen", fen, "white",
                           json_side(&counts, MNTB_WHITE), "black", json_side(&counts, MNTB_BLACK),
                           "histogram", json_histogram(&counts, MNTB_WHITE)));
}

/* Without a table, the position is one whose verdict will tell the page how to make it. */
mntb_status api_start(exchange *request)
{
    mntb_ending ending;
    mntb_status status = read_ending(request, &ending);
    if (status != MNTB_OK || (status = page_check_board(request, ending.board)))
        return status;
    census counts;
    status = open_census(request, &ending, &counts);
    if (status != MNTB_OK && status != MNTB_MISSING_TABLE)
        return status;
    int winner =
        status == MNTB_OK && counts.longest[MNTB_WHITE].plies > 0 ? MNTB_WHITE : MNTB_BLACK;
    mntb_position position;
    if (status == MNTB_OK && counts.longest[winner].plies > 0)
        position = mntb_win_position(&ending, &counts.longest[winner], winner);
    else if (!find_any_position(&ending, &position))
        return MNTB_FAIL(&request->error, MNTB_ILLEGAL_POSITION, "%dx%d has no room for %s",
                         ending.board.files, ending.board.ranks,
                         mntb_spell_material(ending.material, ending.variant).text);
    return exchange_merge(request, json_pack("{so so}", "position", json_position(&position),
                                             "rules", rules_as_json(request, ending.variant)));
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
    census counts;
    mntb_error failure;
    mntb_status status = take_census(request->tablebase, ending, &counts, &failure);
    if (status == MNTB_MISSING_TABLE && material.men > LISTED_MEN)
        return true;
    json_t *row = json_pack("{so}", "material", json_material(ending));
    if (status == MNTB_OK)
        row = json_join(row, json_pack("{so so}", "white", json_longest_moves(&counts, MNTB_WHITE),
                                       "black", json_longest_moves(&counts, MNTB_BLACK)));
    else if (status != MNTB_MISSING_TABLE)
        row = json_join(row, json_pack("{so}", "error", json_message(failure.message)));
    else if (!on_demand_is_within_limit(ending, request->site->max_squares))
        row = json_join(row, json_pack("{so}", "command", json_command(request, ending)));
    json_push(&list->endings, row);
    return json_array_size(list->endings) < MAX_LISTED;
}

mntb_status api_endings(exchange *request)
{
    listing list = {.request = request};
    mntb_coverage coverage;
    mntb_status status = read_ending(request, &list.ending);
    list.ending.material = (mntb_material){0};
    if (status != MNTB_OK || (status = exchange_open_ending(request, &list.ending)))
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
        json_push(&boards, json_pack("{si si si}", "files", known->board.files, "ranks",
                                     known->board.ranks, "moves", known->moves));
    return exchange_set(request, "boards", boards);
}
