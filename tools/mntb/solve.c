/* mntb solve: direct mates, with every key and its variations. */
#include "base/error.h"
#include "cli/deadline.h"
#include "cli/report.h"
#include "commands.h"
#include "solve_output.h"

#include <inttypes.h>

static const cli_usage usage = {
    "mntb solve POSITION --mate N [OPTION...]\n       mntb solve --file F [OPTION...]",
    "Finds every way for the side to move to mate in at most N moves, with any material, and\n"
    "reports shorter mates, second keys and duals. A piece list may castle if king and rook are\n"
    "at home. Exits with 1 if there is no mate in N, and with 4 if the time runs out.",
    "mntb solve 'White: Ke1; Rh1; Ng3; Nf5; e2; h3 Black: Kg2; f3' --mate 2\n"
    "mntb solve 'White: Kh8 Ae2 Black: Ka1' --fairy A=BN --mate 1\n"
    "mntb solve --file problems.epd --format tsv",
    0, CLI_ANY};

/* The most moves in the variations, without --depth and with it. */
enum {
    USUAL_TREE_SIZE = 20000,
    LARGEST_TREE_SIZE = 500000
};

typedef struct solver {
    problem_options posing;
    const char *path;
    int moves, depth; /* 0 if not given */
    cli_deadline deadline;
    cli_format_choice format;
} solver;

/* --mate overrules the stipulation of one problem. In a file it serves those that have none. */
static mntb_status stipulate(const solver *self, const mntb_reading *reading, int *moves,
                             mntb_error *error)
{
    if (*reading->other_aim)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "'%s' is not an ordinary direct mate, which is all that mntb solves",
                         reading->other_aim);
    *moves = reading->mate_in && (self->path || !self->moves) ? reading->mate_in : self->moves;
    if (!*moves)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "say in how many moves, as in --mate 2");
    if (*moves > SEARCH_MAX_MOVES)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "mate in %d: the limit is %d moves", *moves,
                         SEARCH_MAX_MOVES);
    return MNTB_OK;
}

/* The caller frees the tree's moves. */
static mntb_status solve(solver *self, const mntb_reading *reading, solve_answer *result,
                         mntb_error *error)
{
    solution_request *request = &result->request;
    mntb_status status = stipulate(self, reading, &request->moves, error);
    if (status == MNTB_OK)
        status = problem_pose(&result->posed, &self->posing, reading, error);
    if (status != MNTB_OK)
        return status;
    request->most_size = self->depth ? LARGEST_TREE_SIZE : USUAL_TREE_SIZE;
    request->depth = self->depth && self->depth < request->moves ? self->depth : request->moves;
    request->progress = cli_deadline_start(&self->deadline);
    status = solution_find(&result->posed.position, request, &result->found, error);
    cli_progress_clear(&self->deadline.progress);
    if (status == MNTB_OK && self->depth && !result->found.timed_out &&
        result->found.tree.depth < request->depth)
        cli_note("--depth %d would pass the limit of %d moves in the variations", request->depth,
                 LARGEST_TREE_SIZE);
    return status;
}

static int exit_code_of(const solution *found)
{
    return found->timed_out ? EXIT_UNDECIDED : found->keys ? EXIT_DONE : EXIT_REFUTED;
}

static int solve_operands(solver *self, const cli_arguments *arguments)
{
    mntb_reading reading;
    solve_answer result = {0};
    mntb_error error;
    if (query_read_operands(arguments, &self->posing.reading, &reading, &error) != MNTB_OK ||
        solve(self, &reading, &result, &error) != MNTB_OK)
        return cli_fail(&error);
    int code;
    if (self->format.chosen == FORMAT_TEXT) {
        code = solve_print_text(&result);
    } else {
        cli_rows rows = cli_start_object(self->format.chosen, SOLVE_COLUMNS);
        if (self->format.chosen == FORMAT_TSV)
            cli_put_number(&rows, "line", 1);
        solve_put(&rows, &result);
        cli_end_row(&rows);
        code = cli_finish_rows(&rows);
    }
    free(result.found.tree.moves);
    return code == EXIT_DONE ? exit_code_of(&result.found) : code;
}

/* A NULL result is a problem that could not be answered. False if output has failed. */
static bool print_row(cli_rows *rows, const solve_answer *result, const mntb_error *error,
                      uint64_t line)
{
    cli_put_number(rows, "line", (int64_t)line);
    if (rows->format == FORMAT_TEXT) {
        printf("%sLine %" PRIu64 ":%s\n", rows->count ? "\n" : "", line, result ? "\n" : " error");
        if (result && solve_print_text(result) != EXIT_DONE)
            return false;
    } else if (result) {
        solve_put(rows, result);
    } else {
        cli_put_text(rows, "verdict", "error");
        cli_put_text(rows, "error", error->message);
    }
    return cli_end_row(rows);
}

/* In the exit code, a problem that was not answered outranks one that ran out of time, and that
 * outranks one without a mate. */
static int solve_file(solver *self)
{
    query_file file;
    mntb_reading reading;
    mntb_error error;
    if (query_open_file(&file, self->path, &self->posing.reading, &error) != MNTB_OK)
        return cli_fail(&error);
    cli_rows rows = cli_start_rows(self->format.chosen, SOLVE_COLUMNS);
    int worst = EXIT_DONE;
    bool printed = true;
    while (printed && query_next_position(&file, &reading, &error)) {
        solve_answer result = {0};
        bool read = error.status == MNTB_OK,
             solved = read && solve(self, &reading, &result, &error) == MNTB_OK;
        if (read && !solved)
            query_blame(&file, &error);
        if (solved && exit_code_of(&result.found) > worst)
            worst = exit_code_of(&result.found);
        printed = print_row(&rows, solved ? &result : NULL, &error, file.line);
        free(result.found.tree.moves);
    }
    int unanswered = query_close_file(&file);
    if (cli_finish_rows(&rows) != EXIT_DONE || !printed)
        return EXIT_ENVIRONMENT;
    return unanswered != EXIT_DONE ? unanswered : worst;
}

int run_solve(int argc, char **argv)
{
    solver self = {.format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON}};
    const cli_option options[] = {
        {"mate", "N", "the number of moves, from 1 to 100, unless the problem says", cli_read_range,
         &(cli_range){1, SEARCH_MAX_MOVES, &self.moves}},
        {"file", "F", "solve every problem in a file; - is standard input", cli_read_text,
         &self.path},
        PROBLEM_OPTIONS(&self.posing),
        {"depth", "D", "follow variations to move D (default: to mate, if they are not too many)",
         cli_read_range, &(cli_range){1, SEARCH_MAX_MOVES, &self.depth}},
        {"time-limit", "S", "stop after S seconds on a problem", cli_read_seconds,
         &self.deadline.seconds},
        cli_format_option(&self.format),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    if (!self.path == !arguments.count)
        return cli_bad_input(
            self.path ? "give a position or --file, not both"
                      : "an argument is missing: give a position or --file (see --help)");
    mntb_error error;
    int code = problem_load_rules(&self.posing, &error) != MNTB_OK ? cli_fail(&error)
               : self.path                                         ? solve_file(&self)
                           : solve_operands(&self, &arguments);
    cli_free_rules(&self.posing.rules);
    return code;
}
