#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "generate/batch.h"
#include "longest_output.h"

static const cli_usage USAGE = {
    "mntb longest [BOARD...] [OPTION...]",
    "Finds the longest forced mate in moves, with a position that attains it: U(m,n) for KRvK, "
    "and\n"
    "otherwise the longest win of the side named first, with that side to move. It writes no\n"
    "table, and reads none unless --dir is given. As text, several boards are shown as a grid;\n"
    "tsv and json give every position, and bfile is the format of the OEIS.",
    "mntb longest 8x10\n"
    "mntb longest 3..8x3..13 --format markdown\n"
    "mntb longest 8x8 --material KQvKR,KRvKQ\n"
    "mntb longest 3..30 --format bfile",
    0, CLI_ANY};

static void note(void *bar, const char *text)
{
    cli_progress_clear(bar);
    cli_note("%s", text);
}

/* An ending that failed has had its message, and gets no row. */
static int print_found(const batch *work, const table_choice *tables, cli_format format)
{
    longest_rows found = {calloc(tables->list.count + 1, sizeof *found.rows), 0,
                          choice_names_material(tables)};
    if (!found.rows)
        return cli_no_memory();
    for (size_t i = 0; i < tables->list.count; i++) {
        longest_row *row = &found.rows[found.count];
        row->ending = tables->list.endings[i];
        if (batch_longest(work, &row->ending, &row->win))
            found.count++;
        else if (format == FORMAT_BFILE) /* which has no gaps */
            break;
    }
    int code = longest_print(&found, &tables->list, format);
    free(found.rows);
    return code;
}

static int solve_and_print(batch_request request, const table_choice *tables, cli_format format)
{
    cli_progress bar = cli_progress_start();
    request.progress = cli_progress_callback(&bar);
    request.note = note;
    request.context = &bar;
    batch work;
    mntb_error error;
    if (batch_begin(&work, &request, tables->list.endings, tables->list.count, &error) != MNTB_OK) {
        batch_free(&work);
        return cli_fail(&error);
    }
    batch_survey(&work);
    batch_run(&work);
    cli_progress_clear(&bar);
    mntb_status status = batch_finish(&work, NULL);
    int code = print_found(&work, tables, format);
    batch_free(&work);
    return code == EXIT_DONE ? cli_exit_code(status) : code;
}

int run_longest(int argc, char **argv)
{
    table_choice tables = {0};
    batch_request request = {.goal = BATCH_LONGEST};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON |
                                                 FORMAT_MARKDOWN | FORMAT_LATEX | FORMAT_BFILE};
    const cli_option options[] = {CHOICE_OPTIONS(&tables),
                                  {"dir", "D", "read the tables that are there, and solve the rest",
                                   cli_read_text, &request.search_path},
                                  cli_threads_option(&request.limits.threads),
                                  cli_memory_option(&request.limits.memory),
                                  cli_format_option(&format),
                                  {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_error error;
    mntb_status status = choice_load(&tables, &arguments, &error);
    if (status == MNTB_OK && format.chosen == FORMAT_BFILE)
        status = longest_check_sequence(&tables.list, &error);
    int code =
        status == MNTB_OK ? solve_and_print(request, &tables, format.chosen) : cli_fail(&error);
    choice_free(&tables);
    return code;
}
