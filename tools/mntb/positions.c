#include "base/error.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "inspect/positions/select.h"
#include "notation/text.h"
#include "table_choice.h"

#include <signal.h>
#include <stdio.h>

static const cli_usage USAGE = {
    "mntb positions BOARD [OPTION...]",
    "Lists the positions of a table that pass every filter, with their outcomes for the side to\n"
    "move. White is the side named first. A small missing table is solved in memory.",
    "mntb positions 8x10 --longest\n"
    "mntb positions 8x8 --side b --classes --format tsv\n"
    "mntb positions 8x8 --material KPvK --zugzwang --side w\n"
    "mntb positions 12x12 --plies 21..30 --sample 100 --seed 7 --format epd",
    0, 1};

/* ---- Options ---- */

static mntb_status read_plies(const char *text, void *target, mntb_error *error)
{
    position_filter *filter = target;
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

static const char *outcome_name(mntb_outcome outcome)
{
    return outcome == MNTB_DRAW ? "draw" : outcome == MNTB_WIN ? "win" : "loss";
}

static mntb_status read_outcome(const char *text, void *target, mntb_error *error)
{
    for (mntb_outcome outcome = MNTB_LOSS; outcome <= MNTB_WIN; outcome++)
        if (mntb_span_is((mntb_span){text, text + strlen(text)}, outcome_name(outcome))) {
            *(unsigned *)target |= outcome_bit(outcome);
            return MNTB_OK;
        }
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not win, loss or draw", text);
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
    cli_format format;
    uint64_t limit, printed;
    cli_progress bar;
    mntb_buffer fen;
    const cli_rules *rules;
    cli_rows rows;
} printer;

/* EPD has no clocks. `dm` is its opcode for a direct mate in so many moves. */
static void print_epd(char *fen, int32_t plies)
{
    for (int clocks = 0; clocks < 2; clocks++)
        *strrchr(fen, ' ') = '\0';
    mntb_outcome outcome = outcome_of_plies(plies);
    printf("%s c0 \"%s\";", fen, outcome_name(outcome));
    if (outcome != MNTB_DRAW)
        printf(" c1 \"%d\";", plies);
    if (outcome == MNTB_WIN)
        printf(" dm %d;", (plies + 1) / 2);
    putchar('\n');
}

static void print_text(const char *fen, int32_t plies)
{
    if (plies < 0)
        printf("%s ; draw\n", fen);
    else
        printf("%s ; %s in %d %s\n", fen, outcome_name(outcome_of_plies(plies)), plies,
               plies == 1 ? "ply" : "plies");
}

static bool print_position(void *context, const mntb_position *position, int32_t plies)
{
    printer *self = context;
    if (self->printed == self->limit)
        return false;
    cli_progress_clear(&self->bar);
    if (self->format & (FORMAT_TSV | FORMAT_JSON)) {
        cli_put_fen(&self->rows, "fen", position);
        cli_put_text(&self->rows, "outcome", outcome_name(outcome_of_plies(plies)));
        cli_put_optional(&self->rows, "plies", plies >= 0, plies);
        cli_put_variant(&self->rows, self->rules, position->variant);
        return cli_end_row(&self->rows) && ++self->printed < self->limit;
    }
    self->fen.size = 0;
    mntb_write_fen(&self->fen, position);
    if (self->fen.failed)
        return false;
    if (self->format == FORMAT_EPD)
        print_epd((char *)self->fen.bytes, plies);
    else
        print_text((const char *)self->fen.bytes, plies);
    return ++self->printed < self->limit && !ferror(stdout);
}

static int print_positions(printer *self, const table_view *view, position_filter filter)
{
    signal(SIGPIPE, SIG_DFL);
    self->rows = cli_start_rows(self->format, "fen outcome plies " CLI_VARIANT_COLUMNS);
    self->bar = cli_progress_start();
    mntb_error error;
    mntb_status status = select_positions(view, filter, (position_sink){print_position, self},
                                          cli_progress_callback(&self->bar), &error);
    cli_progress_clear(&self->bar);
    int code = status ? cli_fail(&error) : self->fen.failed ? cli_no_memory() : EXIT_DONE;
    mntb_buffer_free(&self->fen);
    if (code)
        cli_abandon_rows(&self->rows);
    else
        code = cli_finish_rows(&self->rows);
    if (!code && self->format == FORMAT_TEXT && !self->printed && self->limit)
        cli_note("no position passes the filters%s",
                 filter.longest && !filter.sides && !filter.outcomes
                     ? "; for Black's longest wins, add --side b --outcome win"
                     : "");
    return code;
}

int run_positions(int argc, char **argv)
{
    table_choice choice = {0};
    position_filter filter = {0};
    printer out = {.limit = UINT64_MAX, .rules = &choice.rules};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON | FORMAT_EPD};
    const cli_option options[] = {
        {"longest", NULL, "White's longest wins; with --side b, Black's longest defences",
         cli_read_flag, &filter.longest},
        {"plies", "N", "mate in so many plies, or in a range such as 21..30", read_plies, &filter},
        {"outcome", "O", "win, loss or draw for the side to move; may be repeated", read_outcome,
         &filter.outcomes},
        {"side", "S", "the side to move: w or b", read_side, &filter.sides},
        {"zugzwang", NULL, "mutual zugzwangs: each side would do better not to move", cli_read_flag,
         &filter.zugzwang},
        {"classes", NULL, "one position for each set of symmetric ones", cli_read_flag,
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
    out.format = format.chosen;
    table_view view = {0};
    mntb_error error;
    int code =
        choose_one_table(&choice, &arguments, &error) || open_chosen(&choice, 0, &view, &error)
            ? cli_fail(&error)
            : print_positions(&out, &view, filter);
    view_close(&view);
    free_table_choice(&choice);
    return code;
}
