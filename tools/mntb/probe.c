/* mntb probe: the value and the moves of one position, or of each in a file. */
#include "base/error.h"
#include "cli/report.h"
#include "commands.h"
#include "probe/open.h"
#include "probe_output.h"
#include "probe_picture.h"
#include "query.h"

#include <string.h>
#include <strings.h>

static const cli_usage usage = {
    "mntb probe POSITION [OPTION...], or mntb probe --file F [OPTION...]",
    "Gives the outcome for the side to move, the distance to mate, and every move with its own.\n"
    "A position is a FEN of any board, an EPD, a link, a PGN game, a UCI command or a piece\n"
    "list. A small missing table is solved in memory.",
    "mntb probe '7k/8/8/8/8/8/8/R6K w'\n"
    "mntb probe 'White: Ka1, Rc4; Black: Kd5' --board 8x10\n"
    "mntb probe 'Ka1 Ab1 kj8' --variant capablanca --format svg --heat A > mate.svg\n"
    "mntb probe --file positions.epd --format tsv --rule fifty",
    0, CLI_ANY};

typedef struct prober {
    mntb_read_options reading;
    cli_format_choice format;
    mntb_rule rule;
    const char *heat;
    query_tables tables;
    query_ranking ranking;
    mntb_buffer out;
    uint64_t rows; /* printed so far */
} prober;

static mntb_status read_rule(const char *text, void *target, mntb_error *error)
{
    mntb_rule *rule = target;
    if (!strcasecmp(text, "fifty") || !strcmp(text, "50"))
        *rule = MNTB_FIFTY_MOVES;
    else if (!strcasecmp(text, "makruk"))
        *rule = MNTB_MAKRUK;
    else if (!strcasecmp(text, "none"))
        *rule = MNTB_NO_RULE;
    else
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not fifty, makruk or none", text);
    return MNTB_OK;
}

static bool draws(const prober *self)
{
    return self->format.chosen == FORMAT_SVG || self->format.chosen == FORMAT_LATEX;
}

/* A picture is drawn here, since its heat map may fail as the ranking may. */
static void ask(prober *self, const mntb_reading *reading, probe_answer *answer, mntb_error *error)
{
    const mntb_position *position = &reading->position;
    size_t most = self->format.chosen & (FORMAT_TEXT | FORMAT_JSON) ? SIZE_MAX : 1;
    mntb_status status = query_rank(&self->tables, position, most, &self->ranking, error);
    if (status == MNTB_OK && most == 1 &&
        mntb_judge_mate(self->tables.tablebase, position, self->ranking.value, self->rule) ==
            MNTB_FIT_UNKNOWN) /* a slower move may fit */
        status = query_rank(&self->tables, position, SIZE_MAX, &self->ranking, error);
    if (status == MNTB_OK && draws(self))
        status =
            probe_write_picture(&self->out, &self->tables, position, &self->ranking, self->heat,
                                self->format.chosen == FORMAT_SVG ? MNTB_SVG : MNTB_LATEX, error);
    answer->reading = reading;
    answer->failure = status == MNTB_OK ? NULL : error;
}

static probe_answer unanswered(const prober *self, const mntb_error *error)
{
    return (probe_answer){.failure = error,
                          .ranking = &self->ranking,
                          .tablebase = self->tables.tablebase,
                          .rule = self->rule};
}

static int append_json(const char *text, size_t size, void *out)
{
    mntb_buffer_append(out, text, size);
    return 0;
}

/* False if memory runs out. In JSON the row is an element of an array. */
static bool print_row(prober *self, const probe_answer *answer)
{
    mntb_buffer *out = &self->out;
    if (self->format.chosen == FORMAT_TSV) {
        probe_write_tsv(out, answer);
    } else if (self->format.chosen == FORMAT_JSON) {
        json_t *object = probe_json(answer);
        mntb_buffer_format(out, "%s\n", self->rows ? "," : "");
        out->failed |= json_dump_callback(object, append_json, out, 0) != 0;
        json_decref(object);
    } else if (self->format.chosen == FORMAT_TEXT) {
        if (answer->line)
            mntb_buffer_format(out, "%sLine %llu%s\n", self->rows ? "\n" : "",
                               (unsigned long long)answer->line, answer->failure ? ": error" : "");
        probe_write_text(out, answer);
    }
    self->rows++;
    if (out->size && !out->failed)
        fwrite(out->bytes, 1, out->size, stdout);
    out->size = 0;
    return !out->failed;
}

static int probe_operands(prober *self, const cli_arguments *arguments)
{
    mntb_reading reading;
    mntb_error error;
    probe_answer answer = unanswered(self, &error);
    if (query_read_operands(arguments, &self->reading, &reading, &error) == MNTB_OK)
        ask(self, &reading, &answer, &error);
    int code = answer.failure ? cli_fail(&error) : EXIT_DONE;
    if (self->format.chosen == FORMAT_JSON)
        return cli_print_json(probe_json(&answer)) == EXIT_DONE ? code : EXIT_ENVIRONMENT;
    if (self->format.chosen == FORMAT_TSV)
        fputs(probe_tsv_heading(self->rule), stdout);
    return print_row(self, &answer) ? code : cli_no_memory();
}

static int probe_file(prober *self, const char *path)
{
    query_file file;
    mntb_reading reading;
    mntb_error error;
    if (query_open_file(&file, path, &self->reading, &error) != MNTB_OK)
        return cli_fail(&error);
    if (self->format.chosen & (FORMAT_TSV | FORMAT_JSON))
        fputs(self->format.chosen == FORMAT_TSV ? probe_tsv_heading(self->rule) : "[", stdout);
    bool printed = true;
    while (printed && query_next_position(&file, &reading, &error)) {
        probe_answer answer = unanswered(self, &error);
        if (error.status == MNTB_OK) {
            ask(self, &reading, &answer, &error);
            if (answer.failure)
                query_blame(&file, &error);
        }
        answer.line = file.line;
        printed = print_row(self, &answer);
    }
    if (self->format.chosen == FORMAT_JSON)
        puts("\n]");
    int code = query_close_file(&file);
    return printed ? code : cli_no_memory();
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
        .rule = MNTB_NO_RULE,
        .tables = {.rules = &rules, .solves = true}};
    const char *dir = NULL, *file = NULL;
    const cli_option options[] = {
        {"file", "F", "probe each position in a FEN, EPD, CSV or PGN file; - is standard input",
         cli_read_text, &file},
        query_board_option(&self.reading),
        query_game_end_option(&self.reading),
        CLI_VARIANT_OPTIONS(&rules),
        {"rule", "R", "say whether the mate fits a move count: fifty, makruk or none", read_rule,
         &self.rule},
        cli_format_option(&self.format),
        {"heat", "PIECE", "in a picture, show the mate with this piece (R, a1) on each square",
         cli_read_text, &self.heat},
        cli_dir_option(&dir),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    int code = check_usage(&self, file, arguments.count);
    if (code != EXIT_DONE)
        return code;
    self.tables.dir = dir;
    mntb_error error;
    if (query_load_rules(&rules, &self.reading, &error) != MNTB_OK ||
        mntb_open_for_any_ending(cli_search_path(dir), &self.tables.tablebase, &error) != MNTB_OK)
        code = cli_fail(&error);
    else
        code = file ? probe_file(&self, file) : probe_operands(&self, &arguments);
    mntb_close(self.tables.tablebase);
    cli_free_rules(&rules);
    mntb_buffer_free(&self.ranking.memory);
    mntb_buffer_free(&self.out);
    return code;
}
