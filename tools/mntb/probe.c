/* mntb probe: the value and the moves of one position, or of each in a file. */
#include "cli/report.h"
#include "commands.h"
#include "probe_output.h"
#include "probe_picture.h"
#include "query.h"

static const cli_usage usage = {
    "mntb probe POSITION [OPTION...], or mntb probe --file F [OPTION...]",
    "Gives the outcome for the side to move, the distance to mate, the result under the "
    "move-count\n"
    "rule, and every move with its own, safest first. A position is a FEN of any board, an EPD, a\n"
    "link, a PGN game, a UCI command or a piece list. A small missing table is solved in memory.",
    "mntb probe '7k/8/8/8/8/8/8/R6K w'\n"
    "mntb probe 'White: Ka1, Rc4; Black: Kd5' --board 8x10\n"
    "mntb probe 'Ka1 Ab1 kj8' --variant capablanca --format svg --heat A > mate.svg\n"
    "mntb probe --file positions.epd --format tsv --rule fifty",
    0, CLI_ANY};

typedef struct prober {
    mntb_read_options reading;
    cli_format_choice format;
    const char *heat;
    query_tables tables;
    query_answer answer;
    cli_rows rows;
    mntb_buffer out; /* text or a picture */
} prober;

static bool draws(const prober *self)
{
    return self->format.chosen == FORMAT_SVG || self->format.chosen == FORMAT_LATEX;
}

/* A picture is drawn here, since its heat map may fail as the answer may. */
static void ask(prober *self, const mntb_reading *reading, probe_report *report, mntb_error *error)
{
    const mntb_position *position = &reading->position;
    size_t most = self->format.chosen & (FORMAT_TEXT | FORMAT_JSON) ? SIZE_MAX : 1;
    mntb_status status = query_ask(&self->tables, position, most, &self->answer, error);
    if (status == MNTB_OK && draws(self))
        status = probe_write_picture(
            &self->out, &self->tables, position, &self->answer.ranking, self->heat,
            self->format.chosen == FORMAT_SVG ? MNTB_SVG : MNTB_LATEX, error);
    report->reading = reading;
    report->failure = status == MNTB_OK ? NULL : error;
}

static probe_report unanswered(const prober *self, const mntb_error *error)
{
    return (probe_report){.failure = error, .answer = &self->answer, .rules = self->tables.rules};
}

/* False if there is no use in going on. */
static bool print_report(prober *self, const probe_report *report)
{
    mntb_buffer *out = &self->out;
    if (self->format.chosen & (FORMAT_TSV | FORMAT_JSON))
        probe_put_row(&self->rows, report);
    if (self->format.chosen == FORMAT_TEXT && report->line)
        mntb_buffer_format(out, "%sLine %llu%s\n", self->rows.count ? "\n" : "",
                           (unsigned long long)report->line, report->failure ? ": error" : "");
    if (self->format.chosen == FORMAT_TEXT && !report->failure)
        probe_write_text(out, report);
    if (out->size && !out->failed)
        fwrite(out->bytes, 1, out->size, stdout);
    out->size = 0;
    return cli_end_row(&self->rows) && !out->failed;
}

static int finish(prober *self, int code)
{
    int printed = cli_finish_rows(&self->rows);
    return self->out.failed ? cli_no_memory() : printed ? printed : code;
}

static int probe_operands(prober *self, const cli_arguments *arguments)
{
    mntb_reading reading;
    mntb_error error;
    probe_report report = unanswered(self, &error);
    if (query_read_operands(arguments, &self->reading, &reading, &error) == MNTB_OK)
        ask(self, &reading, &report, &error);
    int code = report.failure ? cli_fail(&error) : EXIT_DONE;
    self->rows = cli_start_object(self->format.chosen, probe_columns(self->tables.rules));
    print_report(self, &report);
    return finish(self, code);
}

static int probe_file(prober *self, const char *path)
{
    query_file file;
    mntb_reading reading;
    mntb_error error;
    if (query_open_file(&file, path, &self->reading, &error) != MNTB_OK)
        return cli_fail(&error);
    self->rows = cli_start_rows(self->format.chosen, probe_columns(self->tables.rules));
    for (bool printed = true; printed && query_next_position(&file, &reading, &error);) {
        probe_report report = unanswered(self, &error);
        if (error.status == MNTB_OK) {
            ask(self, &reading, &report, &error);
            if (report.failure)
                query_blame(&file, &error);
        }
        report.line = file.line;
        printed = print_report(self, &report);
    }
    return finish(self, query_close_file(&file));
}

static int check_usage(const prober *self, const char *file, int operands)
{
    if (!file == !operands)
        return cli_bad_input("give %s. Usage: %s",
                             file ? "a position or --file, not both" : "a position, or --file",
                             usage.synopsis);
    if (self->heat && !draws(self))
        return cli_bad_input("--heat needs --format svg or --format latex");
    if (file && self->format.chosen == FORMAT_SVG)
        return cli_bad_input("an SVG picture shows one position: give it in place of --file");
    return EXIT_DONE;
}

int run_probe(int argc, char **argv)
{
    cli_rules rules = {0};
    prober self = {
        .format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON | FORMAT_SVG | FORMAT_LATEX},
        .tables = {.rules = &rules}};
    const char *file = NULL;
    const cli_option options[] = {
        {"file", "F", "probe each position in a FEN, EPD, CSV or PGN file; - is standard input",
         cli_read_text, &file},
        query_board_option(&self.reading),
        query_game_end_option(&self.reading),
        CLI_VARIANT_OPTIONS(&rules),
        cli_rule_option(&rules),
        cli_format_option(&self.format),
        {"heat", "PIECE", "in a picture, show the mate with this piece (R, a1) on each square",
         cli_read_text, &self.heat},
        cli_dir_option(&self.tables.dir),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    int code = check_usage(&self, file, arguments.count);
    if (code != EXIT_DONE)
        return code;
    mntb_error error;
    if (query_load_rules(&rules, &self.reading, &error) != MNTB_OK ||
        query_open_tables(&self.tables, &error) != MNTB_OK)
        code = cli_fail(&error);
    else
        code = file ? probe_file(&self, file) : probe_operands(&self, &arguments);
    query_close_tables(&self.tables);
    cli_free_rules(&rules);
    mntb_buffer_free(&self.answer.ranking.memory);
    mntb_buffer_free(&self.out);
    return code;
}
