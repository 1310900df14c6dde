/* mntb bench: the options and the report. bench/measure.c does the measuring. */
#include "base/error.h"
#include "batch/choice.h"
#include "bench/measure.h"
#include "cli/options.h"
#include "cli/report.h"
#include "commands.h"
#include "generate/plan.h"
#include "solve/kernel_choice.h"

#include <stdio.h>
#include <string.h>

static const cli_usage USAGE = {
    "mntb bench [BOARD...] [OPTION...]",
    "Measures this machine in about a minute: solving and generation by board, threads and\n"
    "kernel, the gain over the plain solver, file sizes, probes and verification.\n"
    "The boards are 8x8, 16x16, 24x24, 32x32 and 3x300 unless others are given; with other\n"
    "material the board is 8x8, or the variant's. Nothing is written.",
    "mntb bench\n"
    "mntb bench 48x48 --plain 24x24 --runs 3 --format json\n"
    "mntb bench --material KQvKR",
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

static mntb_material_letters material_of(const bench_result *result)
{
    return mntb_spell_material(result->ending.material, result->ending.variant);
}

static int print_json(const machine *host, const bench_result *results, size_t count,
                      const cli_rules *rules)
{
    cli_rows report = cli_start_object(FORMAT_JSON, "");
    cli_put_text(&report, "processor", host->processor);
    cli_put_text(&report, "kernel", host->kernel);
    cli_put_number(&report, "threads", host->threads);
    cli_rows rows = cli_start_member(&report, "results");
    for (const bench_result *r = results; r < results + count; r++) {
        cli_put_text(&rows, "measure", r->measure);
        cli_put_board(&rows, r->ending.board);
        cli_put_text(&rows, "kernel", r->kernel);
        cli_put_optional(&rows, "threads", r->threads, r->threads);
        cli_put_text(&rows, "unit", r->unit);
        cli_put_number(&rows, "runs", r->runs);
        cli_put_real(&rows, "median", r->median);
        cli_put_real(&rows, "least", r->least);
        cli_put_real(&rows, "most", r->most);
        cli_put_text(&rows, "material", material_of(r).text);
        cli_put_variant(&rows, rules, r->ending.variant);
        cli_end_row(&rows);
    }
    cli_finish_rows(&rows);
    cli_end_row(&report);
    return cli_finish_rows(&report);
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
    int width = 15;
    printf("%s, %d thread%s, kernel %s\n\n%-*s %-22s %-8s %7s %11s %-9s  %s\n", host->processor,
           host->threads, host->threads == 1 ? "" : "s", host->kernel, width, "table", "measure",
           "kernel", "threads", "median", "", "least to most (runs)");
    for (size_t i = 0; i < count; i++) {
        const bench_result *r = &results[i];
        char board[48];
        snprintf(board, sizeof board, "%s-%dx%d", material_of(r).text, r->ending.board.files,
                 r->ending.board.ranks);
        int decimals = decimals_for(r->median);
        printf("%-*s %-22s %-8s %7.0d %11.*f %s", width, board, r->measure,
               r->kernel ? r->kernel : "", r->threads, decimals, r->median, r->unit);
        if (r->runs > 1)
            printf("%*s%.*f to %.*f (%d)", 11 - (int)strlen(r->unit), "", decimals, r->least,
                   decimals, r->most, r->runs);
        putchar('\n');
    }
}

static int count_granted(int threads)
{
    int granted = 0;
#pragma omp parallel num_threads(threads) reduction(+ : granted)
    granted++;
    return granted;
}

/* Sets the number of threads too, to those that OpenMP really gives. */
static mntb_status check_plan(bench_plan *plan, mntb_error *error)
{
    const ending_list *list = &plan->endings;
    if (plan->runs > BENCH_MAX_RUNS)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "--runs: the limit is %d", BENCH_MAX_RUNS);
    for (size_t i = 0; i < list->count; i++)
        if (mntb_upright(list->endings[i].board).files < 3)
            return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                             "a board to measure needs sides of at least 3, or White never wins");
    batch_plan tables;
    mntb_status status = plan_make(&tables, list->endings, list->count, true,
                                   (plan_limits){plan->threads, 0}, error);
    for (size_t task = 0; task < tables.count && status == MNTB_OK; task++)
        status = plan_check_memory(&tables, task, error);
    plan->threads = count_granted(tables.limits.threads);
    plan_free(&tables);
    return status;
}

static int measure_and_print(bench_plan *plan, cli_format format, const cli_rules *rules)
{
    mntb_error error;
    mntb_kernel kernel;
    if (mntb_choose_kernel(NULL, &kernel, &error) != MNTB_OK || check_plan(plan, &error) != MNTB_OK)
        return cli_fail(&error);
    machine host = {.kernel = mntb_kernel_name(kernel), .threads = plan->threads};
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
        code = print_json(&host, rows, results.size / sizeof *rows, rules);
    else
        print_text(&host, rows, results.size / sizeof *rows);
    mntb_buffer_free(&results);
    return code;
}

static cli_arguments usual_boards(const batch_choice *tables)
{
    static char *boards[] = {"8x8", "16x16", "24x24", "32x32", "3x300"};
    int count =
        tables->men || tables->rules.material_list ? 1 : (int)(sizeof boards / sizeof *boards);
    return (cli_arguments){boards, tables->rules.variant_name ? 0 : count, 0};
}

int run_bench(int argc, char **argv)
{
    batch_choice tables = {0};
    cli_rules unused = {0};
    bench_plan plan = {.plain_board = {16, 16}, .runs = 5};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_JSON};
    const cli_option options[] = {
        CHOICE_OPTIONS(&tables),
        cli_idle_rule_option(&unused),
        {"plain", "BOARD", "the board for the plain solver of KRvK (default: 16x16)",
         cli_read_board, &plan.plain_board},
        {"runs", "N", "samples of each time (default: 5)", cli_read_count, &plan.runs},
        cli_threads_option(&plan.threads),
        cli_format_option(&format),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;
    if (!arguments.count)
        arguments = usual_boards(&tables);
    mntb_error error;
    mntb_status status = choice_load(&tables, &arguments, &error);
    plan.endings = tables.list;
    int code = status == MNTB_OK ? measure_and_print(&plan, format.chosen, &tables.rules)
                                 : cli_fail(&error);
    choice_free(&tables);
    return code;
}
