/* mntb probe: the value and the moves of one position, or of each in a file. */
#include "base/error.h"
#include "cli/report.h"
#include "commands.h"
#include "probe_output.h"

#include <string.h>
#include <strings.h>

static const cli_usage usage = {
    "mntb probe POSITION [OPTION...], or mntb probe --file F [OPTION...]",
    "Gives the outcome for the side to move, the distance to mate, and every move with its own.\n"
    "A position is a FEN of any board, an EPD, a link, a PGN game, a UCI command or a piece\n"
    "list. A small missing table is solved in memory.",
    "mntb probe '7k/8/8/8/8/8/8/R6K w'\n"
    "mntb probe 'White: Ka1, Rc4; Black: Kd5' --board 8x10\n"
    "mntb probe --file positions.epd --format tsv --rule fifty",
    0, CLI_ANY};

typedef struct prober {
    mntb_read_options reading;
    cli_format_choice format;
    mntb_rule rule;
    mntb_tablebase *tablebase;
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

static probe_answer ask(prober *self, const mntb_reading *reading, mntb_error *error)
{
    size_t most = self->format.chosen == FORMAT_TSV ? 1 : SIZE_MAX;
    mntb_status status =
        query_rank(self->tablebase, &reading->position, most, &self->ranking, error);
    return (probe_answer){0, reading, status == MNTB_OK ? NULL : error, &self->ranking, self->rule};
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
    out->size = 0;
    if (self->format.chosen == FORMAT_TSV) {
        probe_write_tsv(out, answer);
    } else if (self->format.chosen == FORMAT_JSON) {
        json_t *object = probe_json(answer);
        mntb_buffer_format(out, "%s\n", self->rows ? "," : "");
        out->failed |= json_dump_callback(object, append_json, out, 0) != 0;
        json_decref(object);
    } else {
        if (answer->line)
            mntb_buffer_format(out, "%sLine %llu%s\n", self->rows ? "\n" : "",
                               (unsigned long long)answer->line, answer->failure ? ": error" : "");
        probe_write_text(out, answer);
    }
    self->rows++;
    if (out->size && !out->failed)
        fwrite(out->bytes, 1, out->size, stdout);
    return !out->failed;
}

static int probe_operands(prober *self, const cli_arguments *arguments)
{
    mntb_reading reading;
    mntb_error error;
    probe_answer answer = {.failure = &error, .rule = self->rule};
    if (query_read_operands(arguments, &self->reading, &reading, &error) == MNTB_OK)
        answer = ask(self, &reading, &error);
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
    if (self->format.chosen != FORMAT_TEXT)
        fputs(self->format.chosen == FORMAT_TSV ? probe_tsv_heading(self->rule) : "[", stdout);
    bool printed = true;
    while (printed && query_next_position(&file, &reading, &error)) {
        probe_answer answer = {.failure = &error, .rule = self->rule};
        if (error.status == MNTB_OK) {
            answer = ask(self, &reading, &error);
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

int run_probe(int argc, char **argv)
{
    prober self = {.format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON}};
    const char *dir = NULL, *file = NULL;
    const cli_option options[] = {
        {"file", "F", "probe each position in a FEN, EPD or PGN file; - is standard input",
         cli_read_text, &file},
        query_board_option(&self.reading),
        query_game_end_option(&self.reading),
        {"rule", "R", "say whether the mate fits a move count: fifty, makruk or none", read_rule,
         &self.rule},
        {"format", "F", "text (default), tsv or json", cli_read_format, &self.format},
        cli_dir_option(&dir),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    if (!file == !arguments.count)
        return cli_bad_input("give %s. Usage: %s",
                             file ? "a position or --file, not both" : "a position, or --file",
                             usage.synopsis);
    mntb_error error;
    if (mntb_open(cli_search_path(dir), &self.tablebase, &error) != MNTB_OK)
        return cli_fail(&error);
    int code = file ? probe_file(&self, file) : probe_operands(&self, &arguments);
    mntb_close(self.tablebase);
    mntb_buffer_free(&self.ranking.memory);
    mntb_buffer_free(&self.out);
    return code;
}
