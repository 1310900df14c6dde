#include "cli/json.h"
#include "cli/report.h"
#include "commands.h"
#include "notation/notation.h"
#include "table_choice.h"

#include <inttypes.h>
#include <string.h>

enum {
    BAR_WIDTH = 30
};

static const cli_usage USAGE = {
    "mntb stats BOARD... [OPTION...]",
    "Shows a table's counts, and how many positions lie at each distance from mate.\n"
    "White is the side named first. A small missing table is solved in memory.",
    "mntb stats 8x8\n"
    "mntb stats 6x6 --material KQvKR\n"
    "mntb stats 3x3..20 --format json",
    0, CLI_ANY};

static const char *const COLOURS[] = {"white", "black"};

typedef struct report {
    const table_view *view;
    mntb_board board;
    mntb_material_letters material;
    const char *fens[2]; /* of each side's longest win, or NULL */
} report;

static int32_t longest_moves(const table_view *view, int winner)
{
    return (view->wins[winner].longest_plies + 1) / 2;
}

static json_t *array_json(const uint64_t *counts, int32_t length)
{
    json_t *array = json_array();
    for (int32_t plies = 0; plies < length; plies++)
        array = cli_json_append(array, json_integer((json_int_t)counts[plies]));
    return array;
}

static json_t *side_json(const table_view *view, int side)
{
    return json_pack("{sI sI sI sI}", "legal", (json_int_t)view->legal[side], "won",
                     (json_int_t)view_decided(view, side, MNTB_WIN), "lost",
                     (json_int_t)view_decided(view, side, MNTB_LOSS), "drawn",
                     (json_int_t)view->drawn[side]);
}

static json_t *wins_json(const report *self, int winner)
{
    const table_view *view = self->view;
    const char *fen = self->fens[winner];
    return json_pack("{so ss? so so}", "longest_moves",
                     fen ? json_integer(longest_moves(view, winner)) : json_null(), "longest_fen",
                     fen, "histogram",
                     array_json(view->wins[winner].histogram, view->lengths[winner]), "classes",
                     array_json(view->wins[winner].classes, view->lengths[winner]));
}

static json_t *report_json(const report *self)
{
    json_t *object =
        json_pack("{si si ss so so}", "files", self->board.files, "ranks", self->board.ranks,
                  "material", self->material.text, "white", side_json(self->view, MNTB_WHITE),
                  "black", side_json(self->view, MNTB_BLACK));
    if (json_object_update_new(object, wins_json(self, MNTB_WHITE)) == 0 &&
        json_object_set_new(object, "black_wins", wins_json(self, MNTB_BLACK)) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static void print_tsv(const report *self)
{
    for (int winner = MNTB_WHITE; winner <= MNTB_BLACK; winner++) {
        const mntb_wins *wins = &self->view->wins[winner];
        for (int32_t plies = 0; plies < self->view->lengths[winner]; plies++)
            printf("%d\t%s\t%" PRIu64 "\t%" PRIu64 "\t%s\t%d\t%d\t%s\n", plies,
                   COLOURS[plies % 2 ? winner : !winner], wins->histogram[plies],
                   wins->classes[plies], COLOURS[winner], self->board.files, self->board.ranks,
                   self->material.text);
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

static void print_longest(const report *self, int winner, const char *whose)
{
    int32_t moves = longest_moves(self->view, winner);
    if (self->fens[winner])
        printf("%s longest mate takes %d move%s (%d %s)\n%s\n", whose, moves, moves == 1 ? "" : "s",
               2 * moves - 1, moves == 1 ? "ply" : "plies", self->fens[winner]);
    else
        printf("%s, to move, never wins\n", mntb_colour_name(winner));
}

/* Black's wins are left out where he has none. */
static void print_text(const report *self)
{
    const table_view *view = self->view;
    bool both = view->lengths[MNTB_BLACK] > 0;
    printf("%s on %dx%d: ", self->material.text, self->board.files, self->board.ranks);
    print_longest(self, MNTB_WHITE, both ? "White's" : "the");
    if (both)
        print_longest(self, MNTB_BLACK, "Black's");
    printf("\n%-7s %16s %16s %16s%s\n", "to move", "legal", "White wins", "drawn",
           both ? "       Black wins" : "");
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        printf("%-7s %16" PRIu64 " %16" PRIu64 " %16" PRIu64, mntb_colour_name(side),
               view->legal[side],
               view_decided(view, side, side == MNTB_WHITE ? MNTB_WIN : MNTB_LOSS),
               view->drawn[side]);
        if (both)
            printf(" %16" PRIu64,
                   view_decided(view, side, side == MNTB_BLACK ? MNTB_WIN : MNTB_LOSS));
        putchar('\n');
    }
    for (int winner = MNTB_WHITE; winner <= MNTB_BLACK; winner++)
        if (view->lengths[winner])
            print_histogram(view, winner);
}

typedef struct printer {
    cli_format format;
    json_t *reports;
    size_t printed;
} printer;

static int print_table(printer *out, const table_view *view)
{
    report self = {view, view->ending.board,
                   .material = mntb_spell_material(view->ending.material, view->ending.variant)};
    mntb_buffer texts[2] = {{0}};
    for (int winner = MNTB_WHITE; winner <= MNTB_BLACK; winner++)
        if (longest_moves(view, winner)) {
            mntb_position position = view_longest_win(view, winner);
            mntb_write_fen(&texts[winner], &position);
            self.fens[winner] = (const char *)texts[winner].bytes;
        }
    int code = texts[MNTB_WHITE].failed || texts[MNTB_BLACK].failed ? cli_no_memory() : EXIT_DONE;
    if (!code && out->format == FORMAT_JSON) {
        out->reports = cli_json_append(out->reports, report_json(&self));
    } else if (!code && out->format == FORMAT_TSV) {
        fputs(out->printed ? ""
                           : "plies\tto_move\tpositions\tclasses\twinner\tfiles\tranks\tmaterial\n",
              stdout);
        print_tsv(&self);
    } else if (!code) {
        fputs(out->printed ? "\n" : "", stdout);
        print_text(&self);
    }
    out->printed += !code;
    mntb_buffer_free(&texts[MNTB_WHITE]);
    mntb_buffer_free(&texts[MNTB_BLACK]);
    return code;
}

/* One table's failure does not stop the rest. JSON is an array if `several` may be asked for. */
static int print_tables(const table_choice *choice, cli_format format, bool several)
{
    printer out = {format, .reports = format == FORMAT_JSON ? json_array() : NULL};
    int first_failure = EXIT_DONE;
    for (size_t i = 0; i < chosen_count(choice); i++) {
        table_view view;
        mntb_error error;
        int code =
            open_chosen(choice, i, &view, &error) ? cli_fail(&error) : print_table(&out, &view);
        first_failure = first_failure ? first_failure : code;
        view_close(&view);
    }
    int code = EXIT_DONE;
    if (format == FORMAT_JSON && (several || out.printed))
        code = cli_print_json(json_incref(several ? out.reports : json_array_get(out.reports, 0)));
    json_decref(out.reports);
    return first_failure ? first_failure : code;
}

int run_stats(int argc, char **argv)
{
    table_choice choice = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {TABLE_CHOICE_OPTIONS(&choice), cli_format_option(&format), {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_error error;
    bool is_range = arguments.count && strstr(arguments.operands[0], "..");
    int code = choose_tables(&choice, &arguments, &error) != MNTB_OK
                   ? cli_fail(&error)
                   : print_tables(&choice, format.chosen, is_range || chosen_count(&choice) > 1);
    free_table_choice(&choice);
    return code;
}
