/* The statistics of the distances to mate. */
#include "cli/json.h"
#include "stats_output.h"

#include <inttypes.h>

enum {
    BAR_WIDTH = 30
};

/* 0 if the side never wins. */
static int32_t longest_moves(const table_view *view, int winner)
{
    return (view->counts->wins[winner].longest_plies + 1) / 2;
}

static json_t *side_json(const table_view *view, int side)
{
    return json_pack("{sI sI sI sI}", "legal", (json_int_t)view->counts->legal[side], "won",
                     (json_int_t)view_count_result(view, side, MNTB_RESULT_WIN), "lost",
                     (json_int_t)view_count_result(view, side, MNTB_RESULT_LOSS), "drawn",
                     (json_int_t)view->counts->drawn[side]);
}

static json_t *wins_json(const table_view *view, int winner)
{
    const mntb_wins *wins = &view->counts->wins[winner];
    int32_t moves = longest_moves(view, winner);
    return json_pack("{so so so so}", "longest_moves", moves ? json_integer(moves) : json_null(),
                     "longest_fen", stats_longest_fen(view, winner), "histogram",
                     cli_json_counts(wins->histogram, view->lengths[winner]), "classes",
                     cli_json_counts(wins->classes, view->lengths[winner]));
}

static void put_json(cli_rows *rows, const table_view *view)
{
    static const char *const keys[] = {"longest_moves", "longest_fen", "histogram", "classes"};
    cli_put_json(rows, "white", side_json(view, MNTB_WHITE));
    cli_put_json(rows, "black", side_json(view, MNTB_BLACK));
    json_t *white_wins = wins_json(view, MNTB_WHITE);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        cli_put_json(rows, keys[i], json_incref(json_object_get(white_wins, keys[i])));
    json_decref(white_wins);
    cli_put_json(rows, "black_wins", wins_json(view, MNTB_BLACK));
}

static void put_tsv_rows(cli_rows *rows, const table_view *view, const cli_rules *rules)
{
    for (int winner = MNTB_WHITE; winner <= MNTB_BLACK; winner++) {
        const mntb_wins *wins = &view->counts->wins[winner];
        for (int32_t plies = 0; plies < view->lengths[winner]; plies++) {
            cli_put_number(rows, "plies", plies);
            cli_put_text(rows, "to_move", stats_colour(plies % 2 ? winner : !winner));
            cli_put_number(rows, "positions", (int64_t)wins->histogram[plies]);
            cli_put_number(rows, "classes", (int64_t)wins->classes[plies]);
            cli_put_text(rows, "winner", stats_colour(winner));
            stats_put_table(rows, view, rules);
            cli_end_row(rows);
        }
    }
}

static void print_histogram(const table_view *view, int winner)
{
    uint64_t most = 1;
    for (int32_t plies = 1; plies < view->lengths[winner]; plies += 2)
        most = view_count(view, winner, plies) > most ? view_count(view, winner, plies) : most;
    printf("\n%5s %7s is mated %10s mates\n", "moves", mntb_colour_name(!winner),
           mntb_colour_name(winner));
    for (int32_t plies = 0; plies <= view->lengths[winner]; plies += 2) {
        uint64_t won = plies ? view_count(view, winner, plies - 1) : 0;
        int bar = (int)((double)won / (double)most * BAR_WIDTH + 0.5);
        printf("%5d %16" PRIu64 " %16" PRIu64 "%.*s\n", plies / 2, view_count(view, !winner, plies),
               won, bar ? bar + 1 : 0, " ##############################");
    }
}

static bool print_longest(const table_view *view, int winner, const char *whose)
{
    int32_t moves = longest_moves(view, winner);
    json_t *fen = stats_longest_fen(view, winner);
    if (!fen)
        return false;
    if (moves)
        printf("%s longest mate takes %d move%s (%d %s)\n%s\n", whose, moves, moves == 1 ? "" : "s",
               2 * moves - 1, moves == 1 ? "ply" : "plies", json_string_value(fen));
    else
        printf("%s, to move, never wins\n", mntb_colour_name(winner));
    json_decref(fen);
    return true;
}

static uint64_t count_wins(const table_view *view, int side_to_move, int winner)
{
    return view_count_result(view, side_to_move,
                             side_to_move == winner ? MNTB_RESULT_WIN : MNTB_RESULT_LOSS);
}

/* Black's wins are left out where there are none. */
static bool print_text(const table_view *view)
{
    const mntb_ending *ending = &view->ending;
    bool both = view->lengths[MNTB_BLACK] > 0;
    printf("%s on %dx%d: ", mntb_spell_material(ending->material, ending->variant).text,
           ending->board.files, ending->board.ranks);
    if (!print_longest(view, MNTB_WHITE, both ? "White's" : "the") ||
        (both && !print_longest(view, MNTB_BLACK, "Black's")))
        return false;
    printf("\n%-7s %16s %16s %16s%s\n", "to move", "legal", "White wins", "drawn",
           both ? "       Black wins" : "");
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        printf("%-7s %16" PRIu64 " %16" PRIu64 " %16" PRIu64, mntb_colour_name(side),
               view->counts->legal[side], count_wins(view, side, MNTB_WHITE),
               view->counts->drawn[side]);
        if (both)
            printf(" %16" PRIu64, count_wins(view, side, MNTB_BLACK));
        putchar('\n');
    }
    for (int winner = MNTB_WHITE; winner <= MNTB_BLACK; winner++)
        if (view->lengths[winner])
            print_histogram(view, winner);
    return true;
}

const stats_writer stats_dtm_writer = {
    "plies to_move positions classes winner files ranks material " CLI_VARIANT_COLUMNS, print_text,
    put_tsv_rows, put_json};
