#include "batch/summary.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "longest_output.h"
#include "theory/claims/theorems.h"

static const cli_usage USAGE = {
    "mntb longest [BOARD...] [OPTION...]",
    "Finds the longest forced mate in moves, with a position that attains it: U(m,n) for KRvK,\n"
    "and otherwise the longest win of the side named first, with that side to move. It writes no\n"
    "table, and reads none unless --dir is given. Where KRvK is too large to solve, it gives a\n"
    "theorem's value or bounds, for sides of up to 1000000. With --metric dtz it gives the\n"
    "longest distance to zeroing in plies, of wins and of cursed wins. As text, several boards\n"
    "are a grid; tsv and json give every position, and bfile is the format of the OEIS.",
    "mntb longest 8x10\n"
    "mntb longest 3..8x3..13 --format markdown\n"
    "mntb longest 8x8 --material KQvKR,KRvKQ\n"
    "mntb longest 10x10 --material KQvKR --metric dtz --rule fifty\n"
    "mntb longest 8x1000000",
    0, CLI_ANY};

static int find_and_print(longest_request request, const batch_choice *tables, cli_format format)
{
    cli_progress bar = cli_progress_start();
    request.batch.progress = cli_progress_callback(&bar);
    request.batch.note = generation_note;
    request.batch.context = &bar;
    const ending_list *asked = &tables->list;
    longest_result *results = calloc(asked->count + 1, sizeof *results);
    if (!results)
        return cli_no_memory();
    batch work;
    mntb_error error;
    int code;
    if (longest_begin(&work, &request, asked->endings, asked->count, results, &error) != MNTB_OK) {
        code = cli_fail(&error);
    } else if (request.batch.dry_run) {
        cli_progress_clear(&bar);
        code = summary_print_estimates(&work, &tables->rules, format, 0, false);
    } else {
        mntb_status status = longest_finish(&work, &request, results, asked->count, NULL);
        cli_progress_clear(&bar);
        code = longest_print(tables, results, format);
        code = code == EXIT_DONE ? cli_exit_code(status) : code;
    }
    batch_free(&work);
    free(results);
    return code;
}

int run_longest(int argc, char **argv)
{
    batch_choice tables = {0};
    longest_request request = {.batch.goal = BATCH_LONGEST};
    bool solve = false;
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON |
                                                 FORMAT_MARKDOWN | FORMAT_LATEX | FORMAT_BFILE};
    const cli_option options[] = {CHOICE_OPTIONS(&tables),
                                  cli_metric_option(&tables.rules),
                                  cli_rule_option(&tables.rules),
                                  {"dir", "D", "read the tables that are there, and solve the rest",
                                   cli_read_text, &request.batch.search_path},
                                  {"solve", NULL,
                                   "solve every board however long it takes, and use no theorem",
                                   cli_read_flag, &solve},
                                  cli_threads_option(&request.batch.limits.threads),
                                  cli_memory_option(&request.batch.limits.memory),
                                  {"dry-run", NULL, "estimate time and memory, and solve nothing",
                                   cli_read_flag, &request.batch.dry_run},
                                  cli_format_option(&format),
                                  {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;
    request.dtz = tables.rules.metric == MNTB_DTZ;
    request.rule = tables.rules.rule;
    request.theorems = !solve && !request.dtz;
    tables.rules.longest_side = request.theorems ? THEOREM_LONGEST_SIDE : 0;
    mntb_error error;
    mntb_status status = choice_load(&tables, &arguments, &error);
    if (status == MNTB_OK && format.chosen == FORMAT_BFILE)
        status = longest_check_sequence(&tables.list, &error);
    int code =
        status == MNTB_OK ? find_and_print(request, &tables, format.chosen) : cli_fail(&error);
    choice_free(&tables);
    return code;
}
