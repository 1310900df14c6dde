/* The statistics of the results under a rule and of the distances to zeroing, from a fresh clock.
 */
#include "cli/json.h"
#include "query_words.h"
#include "stats_output.h"

#include <inttypes.h>

/* The positions with one side to move and one DTZ. */
typedef struct dtz_count {
    int32_t dtz;
    mntb_result result;
    uint64_t positions, classes;
} dtz_count;

/* Steps through the distances that occur, the wins and then the losses. Start from zeros. Checkmate
 * has a code of its own, but shares the DTZ -1. */
static bool next_count(const table_view *view, int side, dtz_count *count)
{
    for (int32_t dtz = count->dtz;;) {
        dtz += dtz < 0 ? -1 : 1;
        if (dtz > 0 && 2 * dtz + 1 >= view->lengths[side])
            dtz = -1;
        if (dtz < -1 && -2 * dtz >= view->lengths[!side])
            return false;
        int winner = dtz > 0 ? side : !side;
        int32_t code = dtz > 0 ? 2 * dtz + 1 : -2 * dtz;
        *count = (dtz_count){dtz, view_result(view, side, code), 0, 0};
        for (int32_t own = dtz == -1 ? 0 : code; own <= code && own < view->lengths[winner];
             own += 2) {
            count->positions += view->counts->wins[winner].histogram[own];
            count->classes += view->counts->wins[winner].classes[own];
        }
        if (count->positions)
            return true;
    }
}

static json_t *side_json(const table_view *view, int side)
{
    json_t *histogram = json_array();
    for (dtz_count count = {0}; next_count(view, side, &count);)
        cli_json_push(&histogram,
                      json_pack("{si sI sI}", "dtz", (int)count.dtz, "positions",
                                (json_int_t)count.positions, "classes", (json_int_t)count.classes));
    int32_t longest = view->counts->wins[side].longest_plies;
    return json_pack("{sI sI sI sI sI sI so so so}", "legal", (json_int_t)view->counts->legal[side],
                     "win", (json_int_t)view_count_result(view, side, MNTB_RESULT_WIN),
                     "cursed_win",
                     (json_int_t)view_count_result(view, side, MNTB_RESULT_CURSED_WIN), "draw",
                     (json_int_t)view_count_result(view, side, MNTB_RESULT_DRAW), "blessed_loss",
                     (json_int_t)view_count_result(view, side, MNTB_RESULT_BLESSED_LOSS), "loss",
                     (json_int_t)view_count_result(view, side, MNTB_RESULT_LOSS), "longest_dtz",
                     longest < 0 ? json_null() : json_integer(dtz_of_code(longest)), "longest_fen",
                     stats_longest_fen(view, side), "histogram", histogram);
}

static void put_json(cli_rows *rows, const table_view *view)
{
    cli_put_json(rows, "white", side_json(view, MNTB_WHITE));
    cli_put_json(rows, "black", side_json(view, MNTB_BLACK));
}

static void put_tsv_rows(cli_rows *rows, const table_view *view, const cli_rules *rules)
{
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++)
        for (dtz_count count = {0}; next_count(view, side, &count);) {
            cli_put_number(rows, "dtz", count.dtz);
            cli_put_text(rows, "result", mntb_result_name(count.result));
            cli_put_text(rows, "to_move", stats_colour(side));
            cli_put_number(rows, "positions", (int64_t)count.positions);
            cli_put_number(rows, "classes", (int64_t)count.classes);
            cli_put_text(rows, "winner", stats_colour(count.dtz > 0 ? side : !side));
            stats_put_table(rows, view, rules);
            cli_end_row(rows);
        }
}

static bool print_longest(const table_view *view, int winner)
{
    json_t *fen = stats_longest_fen(view, winner);
    if (!fen)
        return false;
    if (json_is_string(fen))
        printf("%s's greatest DTZ is %d\n%s\n", mntb_colour_name(winner),
               (int)dtz_of_code(view->counts->wins[winner].longest_plies), json_string_value(fen));
    json_decref(fen);
    return true;
}

static bool print_text(const table_view *view)
{
    const mntb_ending *ending = &view->ending;
    printf("%s on %dx%d, under %s\n", mntb_spell_material(ending->material, ending->variant).text,
           ending->board.files, ending->board.ranks, query_rule_words(view_rule(view)).text);
    if (!print_longest(view, MNTB_WHITE) || !print_longest(view, MNTB_BLACK))
        return false;
    printf("\n%-12s %16s %16s\n", "result", "White to move", "Black to move");
    for (mntb_result result = MNTB_RESULT_WIN; result >= MNTB_RESULT_LOSS; result--)
        printf("%-12s %16" PRIu64 " %16" PRIu64 "\n", mntb_result_name(result),
               view_count_result(view, MNTB_WHITE, result),
               view_count_result(view, MNTB_BLACK, result));
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        dtz_count count = {0};
        for (bool first = true; next_count(view, side, &count); first = false) {
            if (first)
                printf("\n%6s %8s to move\n", "DTZ", mntb_colour_name(side));
            printf("%6d %16" PRIu64 "  %s\n", (int)count.dtz, count.positions,
                   mntb_result_name(count.result));
        }
    }
    return true;
}

const stats_writer stats_dtz_writer = {
    "dtz result to_move positions classes winner files ranks material rule " CLI_VARIANT_COLUMNS,
    print_text, put_tsv_rows, put_json};
