#include "cli/json.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "inspect/catalogue/catalogue.h"
#include "paths.h"

#include <inttypes.h>

static const cli_usage USAGE = {
    "mntb list [OPTION...]",
    "Lists the tables present, with White's longest mates, sizes and checksums. It reads only\n"
    "their headers: 'mntb verify' tests the rest.",
    "mntb list --dir tables", 0, 0};

typedef struct listing {
    cli_format format;
    json_t *rows;
    uint64_t tables, bytes;
    int exit_code;
} listing;

static void note_failure(listing *self, const mntb_error *error)
{
    int code = cli_fail(error);
    self->exit_code = self->exit_code ? self->exit_code : code;
}

static cli_words number_words(int32_t number, const char *for_zero)
{
    cli_words words;
    if (number)
        snprintf(words.text, sizeof words.text, "%d", number);
    else
        snprintf(words.text, sizeof words.text, "%s", for_zero);
    return words;
}

static void print_table(listing *self, const char *path, const catalogue_header *table)
{
    char checksum[17], board[24];
    int32_t moves = table->longest_moves;
    snprintf(checksum, sizeof checksum, "%016" PRIx64, table->checksum);
    snprintf(board, sizeof board, "%dx%d", table->board.files, table->board.ranks);
    if (self->format == FORMAT_JSON) {
        /* The path is null if it is not UTF-8. */
        self->rows = cli_json_append(
            self->rows,
            json_pack("{si si ss so sI ss so?}", "files", table->board.files, "ranks",
                      table->board.ranks, "material", table->material.text, "longest_moves",
                      moves ? json_integer(moves) : json_null(), "bytes", (json_int_t)table->bytes,
                      "checksum", checksum, "path", json_string(path)));
    } else if (self->format == FORMAT_TSV) {
        printf("%d\t%d\t%s\t%" PRIu64 "\t", table->board.files, table->board.ranks,
               number_words(moves, "").text, table->bytes);
        print_path(path);
        printf("\t%s\t%s\n", table->material.text, checksum);
    } else {
        if (!self->tables)
            puts("board       material  longest (moves)       size  checksum          path");
        printf("%-11s %-9s %15s %10s  %s  ", board, table->material.text,
               number_words(moves, "none").text, cli_size_words((double)table->bytes).text,
               checksum);
        print_path(path);
        putchar('\n');
    }
    self->tables++;
    self->bytes += table->bytes;
}

/* Only files with a table's name, since no query finds any other. */
static void print_tables(listing *self, const char *search_path)
{
    catalogue found = {0};
    mntb_error error;
    if (catalogue_scan(&found, search_path, &error) != MNTB_OK)
        note_failure(self, &error);
    for (size_t i = 0; i < catalogue_count(&found); i++) {
        const catalogue_file *file = catalogue_at(&found, i);
        catalogue_header header;
        if (!file->board.files)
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
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {cli_dir_option(&dir), cli_format_option(&format), {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;

    listing self = {format.chosen, .rows = format.chosen == FORMAT_JSON ? json_array() : NULL};
    if (self.format == FORMAT_TSV)
        puts("files\tranks\tlongest_moves\tbytes\tpath\tmaterial\tchecksum");
    print_tables(&self, cli_search_path(dir));
    int code = self.format == FORMAT_JSON ? cli_print_json(self.rows) : EXIT_DONE;
    if (self.format == FORMAT_TEXT && self.tables)
        printf("Total: %" PRIu64 " table%s, %s\n", self.tables, self.tables == 1 ? "" : "s",
               cli_size_words((double)self.bytes).text);
    else if (self.format == FORMAT_TEXT && !self.exit_code)
        cli_note("no tables in %s: 'mntb generate' makes them", cli_search_path(dir));
    return code ? code : self.exit_code;
}
