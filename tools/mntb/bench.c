#include "base/error.h"
#include "bench/measure.h"
#include "cli/boards.h"
#include "cli/json.h"
#include "cli/options.h"
#include "cli/report.h"
#include "commands.h"
#include "generate/plan.h"
#include "retrograde/krk/kernel.h"

#include <string.h>

static const cli_usage USAGE = {
    "mntb bench [BOARD...] [OPTION...]",
    "Measures this machine in about a minute: solving and generation by board, threads and\n"
    "kernel, the gain over the plain solver, file sizes, probes and verification.\n"
    "The boards are 8x8, 16x16, 24x24, 32x32 and 3x300 unless others are given. Nothing is "
    "written.",
    "mntb bench\n"
    "mntb bench 48x48 --plain 24x24 --runs 3 --format json",
    0, CLI_ANY};

typedef struct machine {
    char processor[128];
    const char *kernel;
    int threads;
} machine;

static void name_processor(machine *host)
{
    snprintf(host->processor, sizeof host->processor, "unknown processor");
    FILE *info = fopen("/proc/cpuinfo", "r");
    char line[256];
    while (info && fgets(line, sizeof line, info) &&
           sscanf(line, "model name : %127[ -~]", host->processor) != 1)
        continue;
    if (info)
        fclose(info);
}

static int print_json(const machine *host, const bench_result *results, size_t count)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < count; i++) {
        const bench_result *r = &results[i];
        rows = cli_json_append(rows, json_pack("{ss si si ss? so ss si sf sf sf}", "measure",
                                               r->measure, "files", r->board.files, "ranks",
                                               r->board.ranks, "kernel", r->kernel, "threads",
                                               r->threads ? json_integer(r->threads) : json_null(),
                                               "unit", r->unit, "runs", r->runs, "median",
                                               r->median, "least", r->least, "most", r->most));
    }
    return cli_print_json(json_pack("{ss ss si so}", "processor", host->processor, "kernel",
                                    host->kernel, "threads", host->threads, "results", rows));
}

static int decimals_for(double value)
{
    int decimals = 0;
    for (; value > 0 && value < 100 && decimals < 9; decimals++)
        value *= 10;
    return decimals;
}

static void print_text(const machine *host, const bench_result *results, size_t count)
{
    printf("%s, %d threads, kernel %s\n\n%-9s %-22s %-8s %7s %11s %-9s  %s\n", host->processor,
           host->threads, host->kernel, "board", "measure", "kernel", "threads", "median", "",
           "least to most (runs)");
    for (size_t i = 0; i < count; i++) {
        const bench_result *r = &results[i];
        char board[24];
        snprintf(board, sizeof board, "%dx%d", r->board.files, r->board.ranks);
        int decimals = decimals_for(r->median);
        printf("%-9s %-22s %-8s %7.0d %11.*f %s", board, r->measure, r->kernel ? r->kernel : "",
               r->threads, decimals, r->median, r->unit);
        if (r->runs > 1)
            printf("%*s%.*f to %.*f (%d)", 11 - (int)strlen(r->unit), "", decimals, r->least,
                   decimals, r->most, r->runs);
        putchar('\n');
    }
}

/* Fills in the default number of threads too. */
static mntb_status check_plan(bench_plan *plan, mntb_error *error)
{
    if (plan->runs > BENCH_MAX_RUNS)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "--runs: the limit is %d", BENCH_MAX_RUNS);
    for (size_t i = 0; i < plan->board_count; i++)
        if (mntb_upright(plan->boards[i]).files < 3)
            return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                             "a board to measure needs sides of at least 3, or White never wins");
    batch_plan batch;
    mntb_status status = batch_plan_make(&batch, plan->boards, plan->board_count, true,
                                         (batch_limits){plan->threads, 0}, error);
    if (status != MNTB_OK)
        return status;
    plan->threads = batch.limits.threads;
    for (size_t task = 0; task < batch.count && status == MNTB_OK; task++)
        status = batch_check_memory(&batch, task, error);
    batch_plan_free(&batch);
    return status;
}

static int measure_and_print(bench_plan *plan, cli_format format)
{
    mntb_error error;
    const solve_kernel *kernel;
    if (solve_choose_kernel(NULL, &kernel, &error) != MNTB_OK ||
        check_plan(plan, &error) != MNTB_OK)
        return cli_fail(&error);
    machine host = {.kernel = kernel->name, .threads = plan->threads};
    name_processor(&host);

    mntb_buffer results = {0};
    cli_progress progress = cli_progress_start();
    mntb_status status = bench_measure(plan, &progress, &results, &error);
    cli_progress_clear(&progress);
    const bench_result *rows = (const bench_result *)results.bytes;
    int code = EXIT_DONE;
    if (status != MNTB_OK)
        code = cli_fail(&error);
    else if (format == FORMAT_JSON)
        code = print_json(&host, rows, results.size / sizeof *rows);
    else
        print_text(&host, rows, results.size / sizeof *rows);
    mntb_buffer_free(&results);
    return code;
}

int run_bench(int argc, char **argv)
{
    static const mntb_board usual[] = {{8, 8}, {16, 16}, {24, 24}, {32, 32}, {3, 300}};
    bench_plan plan = {usual, sizeof usual / sizeof *usual, .plain_board = {16, 16}, .runs = 5};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_JSON};
    const cli_option options[] = {
        {"plain", "BOARD", "the board for the plain solver (default: 16x16)", cli_read_board,
         &plan.plain_board},
        {"runs", "N", "samples of each time (default: 5)", cli_read_count, &plan.runs},
        cli_threads_option(&plan.threads),
        {"format", "F", "text or json", cli_read_format, &format},
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;
    cli_boards asked;
    mntb_error error;
    if (cli_read_boards(arguments.operands, arguments.count, &asked, &error) != MNTB_OK)
        return cli_fail(&error);
    if (asked.count) {
        plan.boards = asked.boards;
        plan.board_count = asked.count;
    }
    int code = measure_and_print(&plan, format.chosen);
    free(asked.boards);
    return code;
}
