#include "cli/boards.h"
#include "cli/grid.h"
#include "cli/json.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "generate/schedule.h"
#include "notation/notation.h"

static const cli_usage USAGE = {
    "mntb longest BOARD... [OPTION...]",
    "Finds U(m,n), the longest forced mate in moves, with a position that attains it.\n"
    "It always solves, and writes no table. As text, several boards are shown as a grid;\n"
    "tsv and json give every position.",
    "mntb longest 8x10\n"
    "mntb longest 3..8x3..13 --format markdown",
    1, CLI_ANY};

typedef struct search {
    cli_boards asked;
    batch_plan plan;
    solve_longest *found; /* by task */
    cli_progress progress;
} search;

static mntb_status solve_task(void *context, size_t task, const solve_options *options,
                              mntb_error *error)
{
    search *self = context;
    return solve_find_longest(self->plan.tasks[task].board, options, &self->found[task], error);
}

static void report_failure(void *context, size_t task, const mntb_error *failure)
{
    search *self = context;
    if (!failure)
        return;
    self->found[task].moves = -1;
    cli_progress_clear(&self->progress);
    cli_fail(failure);
}

static bool show_progress(void *context, batch_progress done)
{
    cli_progress_show(&((search *)context)->progress, done.fraction, "%zu of %zu boards", done.done,
                      done.total);
    return true;
}

static solve_longest answer_for(const search *self, size_t item)
{
    mntb_board board = self->asked.boards[item];
    solve_longest longest = self->found[batch_plan_find(&self->plan, board)];
    longest.position = mntb_krk_from_upright(board, longest.position);
    return longest;
}

/* A board that failed has had its message, and gets no row. */
static void drop_failures(search *self)
{
    size_t kept = 0;
    for (size_t item = 0; item < self->asked.count; item++)
        if (answer_for(self, item).moves >= 0)
            self->asked.boards[kept++] = self->asked.boards[item];
    self->asked.count = kept;
}

/* Empty where White never wins, and NULL if memory ran out. */
static const char *fen_of(const search *self, size_t item, mntb_buffer *text)
{
    solve_longest longest = answer_for(self, item);
    if (!longest.moves)
        return "";
    mntb_position position =
        mntb_krk_position(self->asked.boards[item], longest.position, MNTB_WHITE);
    text->size = 0;
    mntb_write_fen(text, &position);
    return text->failed ? NULL : (const char *)text->bytes;
}

static cli_cell moves_cell(const void *context, size_t item)
{
    cli_cell cell = {""};
    int32_t moves = answer_for(context, item).moves;
    if (moves)
        snprintf(cell.text, sizeof cell.text, "%d", moves);
    return cell;
}

static cli_cell grid_cell(const void *context, size_t item)
{
    return answer_for(context, item).moves ? moves_cell(context, item) : (cli_cell){"-"};
}

static int print_rows(const search *self, cli_format format, mntb_buffer *text)
{
    if (format == FORMAT_TSV)
        puts("files\tranks\tmoves\tfen");
    for (size_t item = 0; item < self->asked.count; item++) {
        mntb_board board = self->asked.boards[item];
        const char *fen = fen_of(self, item, text);
        if (!fen)
            return cli_no_memory();
        cli_cell moves = moves_cell(self, item);
        if (format == FORMAT_TSV)
            printf("%d\t%d\t%s\t%s\n", board.files, board.ranks, moves.text, fen);
        else if (*fen)
            printf("U(%d,%d) = %s moves: %s\n", board.files, board.ranks, moves.text, fen);
        else
            printf("U(%d,%d): White never wins\n", board.files, board.ranks);
    }
    return EXIT_DONE;
}

static int print_json(const search *self, mntb_buffer *text)
{
    json_t *rows = json_array();
    for (size_t item = 0; item < self->asked.count; item++) {
        mntb_board board = self->asked.boards[item];
        int32_t moves = answer_for(self, item).moves;
        rows = cli_json_append(
            rows, json_pack("{si si so so}", "files", board.files, "ranks", board.ranks, "moves",
                            moves ? json_integer(moves) : json_null(), "fen",
                            moves ? json_string(fen_of(self, item, text)) : json_null()));
    }
    return cli_print_json(rows);
}

static int print_grid(const search *self, cli_format format, mntb_buffer *text)
{
    cli_grid grid;
    int code = EXIT_DONE;
    size_t count = self->asked.count;
    if (!cli_grid_lay_out(&grid, self->asked.boards, count, false)) {
        code = cli_no_memory();
    } else if (format == FORMAT_TEXT &&
               (count <= 1 || (size_t)grid.rows.count * (size_t)grid.columns.count >= 2 * count)) {
        code = print_rows(self, format, text); /* the grid would be mostly empty */
    } else if (count) {
        if (format == FORMAT_TEXT)
            puts("U(m,n), the longest forced mate on m files and n ranks, in moves");
        cli_grid_print(&grid, format, grid_cell, self);
    }
    cli_grid_free(&grid);
    return code;
}

static int solve_and_print(search *self, cli_format format)
{
    if (!(self->found = calloc(self->plan.count, sizeof *self->found)))
        return cli_no_memory();
    mntb_status status =
        batch_run(&self->plan, &(batch_job){solve_task, report_failure, show_progress, self});
    cli_progress_clear(&self->progress);
    drop_failures(self);
    mntb_buffer text = {0};
    int code = format == FORMAT_JSON  ? print_json(self, &text)
               : format == FORMAT_TSV ? print_rows(self, format, &text)
                                      : print_grid(self, format, &text);
    mntb_buffer_free(&text);
    free(self->found);
    return code == EXIT_DONE ? cli_exit_code(status) : code;
}

int run_longest(int argc, char **argv)
{
    batch_limits limits = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON |
                                                 FORMAT_MARKDOWN | FORMAT_LATEX};
    const cli_option options[] = {
        cli_threads_option(&limits.threads),
        {"memory", "SIZE", "memory to stay within (default: the machine's, or its cgroup's)",
         cli_read_size, &limits.memory},
        {"format", "F", "text, tsv, json, markdown or latex", cli_read_format, &format},
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;

    search self = {.progress = cli_progress_start()};
    mntb_error error;
    mntb_status status = cli_read_boards(arguments.operands, arguments.count, &self.asked, &error);
    if (status == MNTB_OK)
        status =
            batch_plan_make(&self.plan, self.asked.boards, self.asked.count, false, limits, &error);
    int code = status == MNTB_OK ? solve_and_print(&self, format.chosen) : cli_fail(&error);
    batch_plan_free(&self.plan);
    free(self.asked.boards);
    return code;
}
