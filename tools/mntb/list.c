#include "cli/options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/rules.h"
#include "commands.h"
#include "inspect/catalogue/selection.h"

#include <inttypes.h>

static const cli_usage USAGE = {
    "mntb list [OPTION...]",
    "Lists the tables present, with their metrics and rules, White's longest mates, sizes and\n"
    "checksums. It reads only their headers: 'mntb verify' tests the rest. --metric and --rule\n"
    "narrow the list to the tables that serve them.",
    "mntb list --dir tables", 0, 0};

typedef struct listing {
    cli_format format;
    cli_rows rows;
    uint64_t tables, bytes;
    int exit_code;
} listing;

static void note_failure(listing *self, const mntb_error *error)
{
    int code = cli_fail(error);
    self->exit_code = self->exit_code ? self->exit_code : code;
}

static void print_text(const listing *self, const char *path, const catalogue_header *table,
                       const char *checksum)
{
    bool dtz = !mntb_is_no_rule(table->rule);
    char board[24], moves[12];
    snprintf(board, sizeof board, "%dx%d", table->board.files, table->board.ranks);
    snprintf(moves, sizeof moves, "%d", table->longest_moves);
    if (!self->tables)
        puts("board       material  metric  rule    longest (moves)       size  checksum          "
             "path");
    printf("%-11s %-9s %-7s %-7s %15s %10s  %s  ", board, table->material.text, dtz ? "dtz" : "dtm",
           dtz ? cli_rule_words(table->rule).text : "",
           table->longest_moves ? moves
           : dtz                ? ""
                                : "none",
           cli_size_words((double)table->bytes).text, checksum);
    cli_print_path(path);
    putchar('\n');
}

static void print_row(cli_rows *rows, const char *path, const catalogue_header *table,
                      const char *checksum)
{
    cli_put_board(rows, table->board);
    cli_put_text(rows, "material", table->material.text);
    cli_put_text(rows, "metric", mntb_is_no_rule(table->rule) ? "dtm" : "dtz");
    cli_put_rule(rows, table->rule);
    cli_put_optional(rows, "longest_moves", table->longest_moves > 0, table->longest_moves);
    cli_put_number(rows, "bytes", (int64_t)table->bytes);
    cli_put_text(rows, "checksum", checksum);
    cli_put_path(rows, "path", path);
    cli_put_flag(rows, "unproven", table->unproven);
    cli_end_row(rows);
}

static void print_table(listing *self, const char *path, const catalogue_header *table)
{
    char checksum[17];
    snprintf(checksum, sizeof checksum, "%016" PRIx64, table->checksum);
    if (self->format == FORMAT_TEXT)
        print_text(self, path, table, checksum);
    else
        print_row(&self->rows, path, table, checksum);
    mntb_error refusal;
    if (table->unproven && mntb_refuse_unproven(path, &refusal))
        cli_note("%s", refusal.message);
    self->tables++;
    self->bytes += table->bytes;
}

/* Only files with a table's name, since no query finds any other. */
static void print_tables(listing *self, const selection *wanted, const char *search_path)
{
    catalogue found = {0};
    mntb_error error;
    if (catalogue_scan(&found, search_path, &error) != MNTB_OK)
        note_failure(self, &error);
    for (size_t i = 0; i < catalogue_count(&found); i++) {
        const catalogue_file *file = catalogue_at(&found, i);
        catalogue_header header;
        if (!file->board.files || !selection_has_file(wanted, file->path))
            continue;
        if (catalogue_read_header(file->path, &header, &error) == MNTB_OK)
            print_table(self, file->path, &header);
        else
            note_failure(self, &error);
    }
    catalogue_free(&found);
}

int run_list(int argc, char **argv)
{
    const char *dir = NULL;
    cli_rules rules = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {cli_dir_option(&dir),
                                  cli_metric_option(&rules),
                                  cli_rule_option(&rules),
                                  cli_format_option(&format),
                                  {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;

    listing self = {format.chosen, .rows = cli_start_rows(
                                       format.chosen, "files ranks longest_moves bytes path "
                                                      "material checksum metric rule unproven")};
    selection wanted = {.variant = &mntb_orthodox, .metric = rules.metric, .rule = rules.rule};
    print_tables(&self, &wanted, cli_search_path(dir));
    int code = cli_finish_rows(&self.rows);
    if (self.format == FORMAT_TEXT && self.tables)
        printf("Total: %" PRIu64 " table%s, %s\n", self.tables, self.tables == 1 ? "" : "s",
               cli_size_words((double)self.bytes).text);
    else if (self.format == FORMAT_TEXT && !self.exit_code)
        cli_note("no %stables in %s: 'mntb generate' makes them",
                 rules.metric || rules.rule != MNTB_OWN_RULE ? "such " : "", cli_search_path(dir));
    return code ? code : self.exit_code;
}
