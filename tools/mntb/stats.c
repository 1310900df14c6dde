/* mntb stats: the counts of some tables, one table at a time. */
#include "cli/report.h"
#include "commands.h"
#include "stats_output.h"
#include "table_choice.h"

#include <stdio.h>
#include <string.h>

static const cli_usage USAGE = {
    "mntb stats BOARD... [OPTION...]",
    "Shows a table's counts, and how many positions lie at each distance from mate, or with\n"
    "--metric dtz from a zeroing move. White is the side named first. A small missing table is\n"
    "solved in memory.",
    "mntb stats 8x8\n"
    "mntb stats 6x6 --material KQvKR --metric dtz --rule 10\n"
    "mntb stats 3x3..20 --format json",
    0, CLI_ANY};

/* One table's failure does not stop the rest. JSON is an array if `several` may be asked for. */
static int print_tables(table_choice *choice, cli_format format, bool several)
{
    const stats_writer *writer =
        choice->rules.metric == MNTB_DTZ ? &stats_dtz_writer : &stats_dtm_writer;
    cli_rows rows = (several ? cli_start_rows : cli_start_object)(format, writer->columns);
    int first_failure = EXIT_DONE;
    for (size_t i = 0, printed = 0; i < chosen_count(choice); i++) {
        table_view view;
        mntb_error error;
        int code = EXIT_DONE;
        if (open_chosen(choice, i, &view, &error) != MNTB_OK) {
            code = cli_fail(&error);
        } else if (format == FORMAT_TSV) {
            writer->put_tsv_rows(&rows, &view, &choice->rules);
        } else if (format == FORMAT_JSON) {
            stats_put_table(&rows, &view, &choice->rules);
            writer->put_json(&rows, &view);
            cli_end_row(&rows);
        } else {
            fputs(printed++ ? "\n" : "", stdout);
            code = writer->print_text(&view) ? EXIT_DONE : cli_no_memory();
        }
        first_failure = first_failure ? first_failure : code;
    }
    int code = cli_finish_rows(&rows);
    return first_failure ? first_failure : code;
}

int run_stats(int argc, char **argv)
{
    table_choice choice = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {TABLE_CHOICE_OPTIONS(&choice), cli_format_option(&format), {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_error error;
    bool is_range = arguments.count && strstr(arguments.operands[0], "..");
    int code = choose_tables(&choice, &arguments, &error) != MNTB_OK
                   ? cli_fail(&error)
                   : print_tables(&choice, format.chosen, is_range || chosen_count(&choice) > 1);
    free_table_choice(&choice);
    return code;
}
