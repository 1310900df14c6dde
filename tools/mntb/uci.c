/* mntb uci: reading the commands, and keeping them in step with the job. */
#include "uci.h"

#include "base/error.h"
#include "cli/report.h"
#include "commands.h"
#include "notation/records/lines.h"

#include <poll.h>

static const cli_usage usage = {
    "mntb uci [OPTION...]",
    "Plays every ending that has a table perfectly, as a UCI engine on standard input and output.\n"
    "The board's size and the clock come from the FEN. A small missing table is solved in memory.",
    "printf 'position fen 7k/8/8/8/8/8/8/R6K w\\ngo\\n' | mntb uci", 0, 0};

static void set_position(uci_engine *self, mntb_span rest)
{
    mntb_read_options options = {.variant = self->variant, .rule = self->rule};
    mntb_error *error = &self->position_error;
    error->status = MNTB_OK;
    if (self->variant)
        mntb_read_position(rest.at, span_length(rest), &options, &self->reading, error);
    else
        *error = self->variant_error;
    if (error->status != MNTB_OK)
        uci_tell(error->message);
    else if (*self->reading.warning)
        uci_tell(self->reading.warning);
}

static void be_ready(uci_engine *self, mntb_span rest)
{
    (void)rest;
    while (self->search.waiting && uci_job_is_quick(&self->job))
        uci_collect_job(self);
    puts("readyok");
}

/* A script may send its next command at once, and still expects the answer to the last. */
static void finish_search(uci_engine *self)
{
    fflush(stdout);
    while (self->search.waiting)
        uci_collect_job(self);
}

/* A table is small and is waited for, but a search for a mate may take for ever. */
static void quit(uci_engine *self, mntb_span rest)
{
    while (self->search.waiting && !self->job.task.mate)
        uci_collect_job(self);
    uci_stop(self, rest);
    self->quit = true;
}

static const struct command {
    const char *names;
    void (*run)(uci_engine *self, mntb_span rest);
    bool waits; /* for the search */
} commands[] = {{"uci", uci_identify, true},
                {"isready", be_ready, false},
                {"setoption", uci_set_option, true},
                {"position", set_position, true},
                {"go", uci_go, true},
                {"stop", uci_stop, false},
                {"ponderhit", uci_ponder_hit, false},
                {"quit", quit, false},
                {"ucinewgame debug register", NULL, false}};

static const struct command *find_command(mntb_span word)
{
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (mntb_span_is_among(word, commands[i].names))
            return &commands[i];
    return NULL;
}

/* The protocol asks that unknown words before a command be skipped. */
static void obey(uci_engine *self, mntb_span line)
{
    if (span_length(line) > MNTB_MAX_TEXT) {
        finish_search(self);
        set_position(self, line); /* which refuses it, so that no stale position is searched */
        return;
    }
    line = mntb_span_trim(line);
    const struct command *command = NULL;
    mntb_span rest = line;
    while (!command && !span_is_empty(rest))
        command = find_command(mntb_span_take_word(&rest));
    if (!command && !span_is_empty(line))
        uci_tell_about("unknown command", line);
    if (command && command->waits)
        finish_search(self);
    if (command && command->run)
        command->run(self, rest);
}

typedef struct listener {
    uci_engine *engine;
    mntb_lines lines;
    mntb_stream input;
} listener;

/* Reads standard input, and sees to each job that ends meanwhile. */
static mntb_status await_input(void *context, void *bytes, size_t capacity, size_t *size,
                               mntb_error *error)
{
    listener *self = context;
    struct pollfd sources[] = {{self->lines.descriptor, POLLIN, 0},
                               {self->engine->job.done[0], POLLIN, 0}};
    while (fflush(stdout) == 0 && self->engine->job.running && !sources[0].revents)
        if (poll(sources, 2, -1) > 0 && sources[1].revents)
            uci_collect_job(self->engine);
    return self->input.read(self->input.context, bytes, capacity, size, error);
}

static int converse(uci_engine *engine)
{
    listener self = {.engine = engine};
    mntb_open_lines(&self.lines, "-", NULL);
    self.input = self.lines.stream;
    self.lines.stream = (mntb_stream){await_input, &self};
    int code = EXIT_DONE;
    while (!engine->quit && !ferror(stdout)) {
        mntb_line line;
        mntb_error error;
        if (mntb_next_line(&self.lines, &line, &error) != MNTB_OK) {
            cli_note("standard input: %s", error.message);
            code = cli_exit_code(error.status);
        }
        if (line.text) {
            obey(engine, span_of_line(line));
            continue;
        }
        if (!engine->search.held)
            finish_search(engine);
        quit(engine, (mntb_span){0});
    }
    mntb_free_lines(&self.lines);
    return code;
}

int run_uci(int argc, char **argv)
{
    uci_engine self = {0};
    const char *dir = NULL;
    const cli_option options[] = {
        CLI_VARIANT_OPTIONS(&self.typed), cli_rule_option(&self.typed), cli_dir_option(&dir), {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    self.dir = dir;
    mntb_error error;
    if (uci_open_job(&self.job, &error) != MNTB_OK)
        return cli_fail(&error);
    int code = uci_open_options(&self, &error) == MNTB_OK ? converse(&self) : cli_fail(&error);
    uci_close_job(&self.job);
    uci_close_options(&self);
    mntb_buffer_free(&self.answer.ranking.memory);
    free_best_line(&self.line);
    mntb_buffer_free(&self.search.allowed);
    return code;
}
