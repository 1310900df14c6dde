#include "base/error.h"
#include "check/output.h"
#include "check/values.h"
#include "cli/boards.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/rules.h"
#include "commands.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct request {
    const char *dir;
    cli_rules rules; /* always the orthodox ones */
    int threads;
    bool all, computed;
    cli_format_choice format;
    claim_values values;
    mntb_buffer value_paths; /* of const char * */
} request;

static mntb_status add_value_path(const char *text, void *target, mntb_error *error)
{
    mntb_buffer_append(target, &text, sizeof text);
    return ((mntb_buffer *)target)->failed ? mntb_no_memory(error, "the options") : MNTB_OK;
}

static mntb_status boards_of_values(const claim_values *values, cli_boards *list, mntb_error *error)
{
    list->count = values->count;
    list->boards = calloc(list->count, sizeof *list->boards);
    if (!list->boards)
        return mntb_no_memory(error, "the list of boards");
    for (size_t i = 0; i < list->count; i++)
        list->boards[i] = values->list[i].board;
    return MNTB_OK;
}

/* The boards named; or else those of --values; or else the claim's default range. */
static mntb_status choose_range(const claim *subject, const cli_arguments *arguments,
                                const request *asked, cli_boards *list, mntb_buffer *words,
                                mntb_error *error)
{
    if (arguments->count > 1) {
        for (int i = 1; i < arguments->count; i++)
            mntb_buffer_format(words, "%s%s", i > 1 ? " " : "", arguments->operands[i]);
        return cli_read_boards(arguments->operands + 1, arguments->count - 1, list, error);
    }
    if (asked->values.count) {
        mntb_buffer_format(words, "the boards of --values");
        return boards_of_values(&asked->values, list, error);
    }
    mntb_buffer_format(words, "%s", subject->default_range);
    char *range = (char *)subject->default_range;
    return cli_read_boards(&range, 1, list, error);
}

static int print_report(const check_report *report, cli_format format)
{
    switch (format) {
    case FORMAT_JSON:
        return check_print_json(report);
    case FORMAT_TSV:
        return check_print_tsv(report);
    case FORMAT_TEXT:
        return check_print_text(report);
    default:
        return check_print_grid(report, format);
    }
}

static int test_range(const claim *subject, const request *asked, const cli_boards *list,
                      const char *range)
{
    cli_progress progress = cli_progress_start();
    mntb_buffer words = {0};
    const char *hint = cli_generate_options(&words, &asked->rules, &mntb_orthodox, asked->dir);
    claim_options options = {.search_path = cli_search_path(asked->dir),
                             .generate_options = hint,
                             .values = asked->values,
                             .threads = asked->threads,
                             .progress = cli_progress_callback(&progress)};
    claim_result result;
    mntb_error error;
    mntb_status status = claim_run(subject, list->boards, list->count, &options, &result, &error);
    cli_progress_clear(&progress);
    mntb_buffer_free(&words);
    if (status != MNTB_OK)
        return cli_fail(&error);
    check_report report = {&result, range, asked->dir, asked->all, asked->computed};
    int code = print_report(&report, asked->format.chosen);
    free(result.cases);
    return code ? code : result.holds ? EXIT_DONE : EXIT_REFUTED;
}

static int check(request *asked, const cli_arguments *arguments)
{
    const claim *subject = claim_named(arguments->operands[0]);
    if (!subject)
        return cli_bad_input("unknown claim '%s' (see 'mntb check --help')",
                             arguments->operands[0]);
    if (asked->format.chosen & GRID_FORMATS && check_grid_part(subject) < 0)
        return cli_bad_input("'%s' has no grid: use --format text, tsv or json", subject->name);
    if (asked->computed && asked->format.chosen == FORMAT_SVG)
        return cli_bad_input("the heat map shows differences, so --computed cannot apply");
    if (asked->value_paths.size && subject->examine)
        return cli_bad_input("'%s' needs whole tables, so --values cannot serve", subject->name);

    mntb_error error;
    const char *const *paths = (const char *const *)asked->value_paths.bytes;
    if (check_read_values(subject, paths, asked->value_paths.size / sizeof *paths, &asked->values,
                          &error))
        return cli_fail(&error);

    cli_boards list;
    mntb_buffer range = {0};
    int code = choose_range(subject, arguments, asked, &list, &range, &error) ? cli_fail(&error)
               : range.failed                                                 ? cli_no_memory()
                              : test_range(subject, asked, &list, (const char *)range.bytes);
    free(list.boards);
    mntb_buffer_free(&range);
    return code;
}

static void describe(mntb_buffer *text)
{
    mntb_buffer_format(
        text, "Tests a claim on each board of a range that is in its domain. Exits with 0 if it\n"
              "holds and 1 if not. Tables that are present are used, and other boards are solved.\n"
              "\nClaims, with their default ranges:");
    for (const claim *const *entry = claim_catalogue; *entry; entry++)
        mntb_buffer_format(text, "\n  %-12s%-15s%s", (*entry)->name, (*entry)->default_range,
                           (*entry)->summary);
}

int run_check(int argc, char **argv)
{
    request asked = {
        .format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON | GRID_FORMATS}};
    const cli_option options[] = {
        cli_dir_option(&asked.dir),
        cli_idle_rule_option(&asked.rules),
        cli_threads_option(&asked.threads),
        {"values", "FILE", "trust U(m,n) from a TSV or CSV of 'mntb longest'; may be repeated",
         add_value_path, &asked.value_paths},
        {"all", NULL, "list every exception and unattained bound, not the first few", cli_read_flag,
         &asked.all},
        {"computed", NULL, "fill the grid with the computed values alone, as a paper would",
         cli_read_flag, &asked.computed},
        {"format", "F", "text (default), tsv, json; or the grid alone as markdown, latex, svg",
         cli_read_format, &asked.format},
        {0}};
    mntb_buffer description = {0};
    describe(&description);
    cli_usage usage = {"mntb check CLAIM [BOARD...] [OPTION...]", (const char *)description.bytes,
                       "mntb check table1\nmntb check table1 --computed --format latex\nmntb check "
                       "conjecture 4..12x4..20",
                       1, CLI_ANY};
    cli_arguments arguments;
    int code = description.failed                                   ? cli_no_memory()
               : cli_parse(&usage, options, argc, argv, &arguments) ? check(&asked, &arguments)
                                                                    : arguments.exit_code;
    mntb_buffer_free(&description);
    free(asked.values.list);
    mntb_buffer_free(&asked.value_paths);
    return code;
}
