/* mntb positions: the positions of one table that pass some filters. */
#include "base/error.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "inspect/positions/select.h"
#include "notation/text.h"
#include "table_choice.h"

#include <signal.h>
#include <stdio.h>
#include <strings.h>

static const cli_usage USAGE = {
    "mntb positions BOARD [OPTION...]",
    "Lists the positions of a table that pass every filter, with their outcomes for the side to\n"
    "move. White is the side named first. A small missing table is solved in memory.",
    "mntb positions 8x10 --longest\n"
    "mntb positions 8x8 --side b --classes --format tsv\n"
    "mntb positions 8x8 --material KPvK --zugzwang --side w\n"
    "mntb positions 8x8 --material KPvK --only-line 4 --outcome win --classes\n"
    "mntb positions 12x12 --plies 21..30 --sample 100 --seed 7 --format epd",
    0, 1};

/* ---- Options ---- */

static mntb_status read_plies(const char *text, void *target, mntb_error *error)
{
    mntb_position_filter *filter = target;
    mntb_span rest = {text, text + strlen(text)};
    filter->by_distance = mntb_span_take_number(&rest, &filter->least_plies);
    filter->most_plies = filter->least_plies;
    if (mntb_span_take_prefix(&rest, ".."))
        filter->by_distance &= mntb_span_take_number(&rest, &filter->most_plies);
    if (filter->by_distance && span_is_empty(rest) && filter->least_plies <= filter->most_plies)
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                     "'%.64s' is not a number of plies, or a rising range such as 21..30", text);
}

static mntb_status read_outcome(const char *text, void *target, mntb_error *error)
{
    for (mntb_outcome outcome = MNTB_LOSS; outcome <= MNTB_WIN; outcome++)
        if (!strcasecmp(text, cli_outcome_name(outcome))) {
            *(uint32_t *)target |= MNTB_OUTCOME_BITS(outcome);
            return MNTB_OK;
        }
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not win, loss or draw", text);
}

static mntb_status read_result(const char *text, void *target, mntb_error *error)
{
    for (mntb_result result = MNTB_RESULT_LOSS; result <= MNTB_RESULT_WIN; result++)
        if (!strcasecmp(text, mntb_result_name(result))) {
            *(uint32_t *)target |= MNTB_RESULT_BIT(result);
            return MNTB_OK;
        }
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                     "'%.64s' is not win, cursed-win, draw, blessed-loss or loss", text);
}

static mntb_status read_switch(const char *text, void *target, mntb_error *error)
{
    (void)text, (void)error;
    if (!*(int32_t *)target)
        *(int32_t *)target = 1;
    return MNTB_OK;
}

static mntb_status read_side(const char *text, void *target, mntb_error *error)
{
    mntb_span side = {text, text + strlen(text)};
    if (!mntb_span_is_among(side, "w white b black"))
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not w or b", text);
    *(unsigned *)target = 1U << (to_lower(*text) == 'w' ? MNTB_WHITE : MNTB_BLACK);
    return MNTB_OK;
}

static mntb_status read_at_least(const char *text, int64_t least, uint64_t *target,
                                 mntb_error *error)
{
    int64_t number = 0;
    mntb_status status = cli_read_integer(text, least, INT64_MAX / 16, &number, error);
    *target = (uint64_t)number;
    return status;
}

static mntb_status read_positive(const char *text, void *target, mntb_error *error)
{
    return read_at_least(text, 1, target, error);
}

static mntb_status read_natural(const char *text, void *target, mntb_error *error)
{
    return read_at_least(text, 0, target, error);
}

/* ---- Output ---- */

typedef struct printer {
    const table_view *view;
    const cli_rules *rules;
    uint64_t limit;
    cli_progress bar;
    cli_rows rows;
    mntb_buffer fen;
} printer;

/* EPD has no clocks. `dm` is its opcode for a direct mate in so many moves. */
static void print_epd(char *fen, const char *result, int32_t distance, int32_t mate_in)
{
    for (int clocks = 0; clocks < 2; clocks++)
        *strrchr(fen, ' ') = '\0';
    printf("%s c0 \"%s\";", fen, result);
    if (strcmp(result, "draw") != 0)
        printf(" c1 \"%d\";", distance);
    if (mate_in)
        printf(" dm %d;", mate_in);
    putchar('\n');
}

static void print_line(printer *self, const mntb_position *position, int32_t value)
{
    bool is_dtz = self->view->is_dtz;
    const char *result = mntb_result_name(view_result(self->view, position->side_to_move, value));
    self->fen.size = 0;
    mntb_write_fen(&self->fen, position);
    char *fen = (char *)self->fen.bytes;
    if (self->fen.failed)
        return;
    if (self->rows.format == FORMAT_EPD)
        print_epd(fen, result, is_dtz ? dtz_of_code(value) : value,
                  !is_dtz && value % 2 ? (value + 1) / 2 : 0);
    else if (value == MNTB_SLICE_DRAW)
        printf("%s ; draw\n", fen);
    else if (is_dtz)
        printf("%s ; %s with DTZ %d\n", fen, result, dtz_of_code(value));
    else
        printf("%s ; %s in %d %s\n", fen, result, value, value == 1 ? "ply" : "plies");
}

static void put_row(printer *self, const mntb_position *position, int32_t value)
{
    const table_view *view = self->view;
    cli_rows *rows = &self->rows;
    cli_put_fen(rows, "fen", position);
    cli_put_text(rows, "outcome", cli_outcome_name(outcome_of_value(value)));
    if (view->is_dtz) {
        cli_put_text(rows, "result",
                     mntb_result_name(view_result(view, position->side_to_move, value)));
        cli_put_number(rows, "dtz", dtz_of_code(value));
        cli_put_rule(rows, view_rule(view));
    } else {
        cli_put_optional(rows, "plies", value >= 0, value);
    }
    cli_put_variant(rows, self->rules, position->variant);
}

static int print_position(void *context, const mntb_position *position, int32_t value)
{
    printer *self = context;
    if (self->rows.count == self->limit)
        return false;
    cli_progress_clear(&self->bar);
    (self->rows.format & (FORMAT_TSV | FORMAT_JSON) ? put_row : print_line)(self, position, value);
    return cli_end_row(&self->rows) && !self->fen.failed && self->rows.count < self->limit;
}

static int print_positions(printer *self, mntb_position_filter filter, cli_format format)
{
    signal(SIGPIPE, SIG_DFL);
    self->rows = cli_start_rows(format, self->view->is_dtz
                                            ? "fen outcome result dtz rule " CLI_VARIANT_COLUMNS
                                            : "fen outcome plies " CLI_VARIANT_COLUMNS);
    self->bar = cli_progress_start();
    mntb_error error;
    mntb_status status =
        select_positions(self->view, filter, (mntb_position_sink){print_position, self},
                         cli_progress_callback(&self->bar), &error);
    cli_progress_clear(&self->bar);
    int code = status ? cli_fail(&error) : self->fen.failed ? cli_no_memory() : EXIT_DONE;
    mntb_buffer_free(&self->fen);
    if (code) {
        cli_abandon_rows(&self->rows);
        return code;
    }
    if (format == FORMAT_TEXT && !self->rows.count && self->limit)
        cli_note("no position passes the filters%s",
                 filter.longest && !filter.sides && !filter.results
                     ? "; for Black's longest wins, add --side b --outcome win"
                     : "");
    return cli_finish_rows(&self->rows);
}

int run_positions(int argc, char **argv)
{
    table_choice choice = {0};
    table_view view;
    mntb_position_filter filter = {0};
    uint32_t results = 0;
    printer out = {&view, &choice.rules, .limit = UINT64_MAX};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON | FORMAT_EPD};
    const cli_option options[] = {
        {"longest", NULL, "White's longest wins; with --side b, Black's longest defences",
         read_switch, &filter.longest},
        {"plies", "N", "a distance of so many plies, or in a range such as 21..30", read_plies,
         &filter},
        {"outcome", "O", "win, loss or draw for the side to move; may be repeated", read_outcome,
         &filter.results},
        {"result", "R", "with --metric dtz: a result, such as cursed-win; may be repeated",
         read_result, &results},
        {"side", "S", "the side to move: w or b", read_side, &filter.sides},
        {"zugzwang", NULL, "mutual zugzwangs: each side would do better not to move", read_switch,
         &filter.zugzwang},
        {"full-point", NULL, "zugzwangs in which whoever moves loses", read_switch,
         &filter.full_point},
        {"only-move", NULL, "just one of several moves keeps the win or the draw", read_switch,
         &filter.only_moves},
        {"only-line", "N", "at least so many only moves in a row", cli_read_range,
         &(cli_range){1, MNTB_MAX_ONLY_MOVES, &filter.only_moves}},
        {"classes", NULL, "one position for each set of symmetric ones", read_switch,
         &filter.classes},
        {"sample", "N", "so many of those that pass, chosen uniformly at random", read_positive,
         &filter.sample},
        {"seed", "N", "the same seed gives the same sample (default: 0)", read_natural,
         &filter.seed},
        {"limit", "N", "stop after so many", read_natural, &out.limit},
        TABLE_CHOICE_OPTIONS(&choice),
        cli_format_option(&format),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;
    if (results && (filter.results || choice.rules.metric != MNTB_DTZ))
        return cli_bad_input("--result needs --metric dtz, and takes the place of --outcome");
    filter.results |= results;
    choice.needs_smaller = filter.only_moves;
    mntb_error error;
    int code =
        choose_one_table(&choice, &arguments, &error) || open_chosen(&choice, 0, &view, &error)
            ? cli_fail(&error)
            : print_positions(&out, filter, format.chosen);
    free_table_choice(&choice);
    return code;
}
