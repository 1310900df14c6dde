#include "base/buffer.h"
#include "base/error.h"
#include "cli/json.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "probe/search_path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

static const cli_usage USAGE = {
    "mntb list [OPTION...]",
    "Lists the tables present, with their longest mates and sizes. It reads only their headers:\n"
    "'mntb verify' tests the rest.",
    "mntb list --dir tables", 0, 0};

typedef struct listed_table {
    mntb_board board;
    int32_t moves; /* 0 if White never wins */
    size_t order;  /* in the search path */
    int64_t bytes;
    char *path;
} listed_table;

typedef struct listing {
    mntb_buffer tables; /* of listed_table */
    int exit_code;
} listing;

static void note_failure(listing *self, const mntb_error *error)
{
    int code = cli_fail(error);
    self->exit_code = self->exit_code ? self->exit_code : code;
}

static mntb_status describe(const char *path, listed_table *table, mntb_error *error)
{
    mntb_tablebase *tablebase = NULL;
    const mntb_statistics *counts = NULL;
    struct stat file;
    if (stat(path, &file) != 0)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot read %s", path);
    table->bytes = file.st_size;
    mntb_status status = mntb_open(NULL, &tablebase, error);
    if (status == MNTB_OK)
        status = mntb_add_file(tablebase, path, &table->board, error);
    if (status == MNTB_OK)
        status = mntb_get_statistics(tablebase, "KRvK", table->board, &counts, error);
    if (status == MNTB_OK)
        table->moves = (counts->longest_plies + 1) / 2;
    mntb_close(tablebase);
    return status;
}

static void add_table(listing *self, const char *folder, const char *name)
{
    mntb_buffer path = {0};
    mntb_buffer_format(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    listed_table table = {.order = self->tables.size, .path = (char *)path.bytes};
    mntb_error error;
    mntb_status status = path.failed || !mntb_buffer_reserve(&self->tables, sizeof table)
                             ? mntb_no_memory(&error, "the list of tables")
                             : describe(table.path, &table, &error);
    if (status == MNTB_OK) {
        mntb_buffer_append(&self->tables, &table, sizeof table);
    } else {
        note_failure(self, &error);
        mntb_buffer_free(&path);
    }
}

static void add_folder(listing *self, mntb_folder folder)
{
    char path[PATH_MAX];
    errno = ENAMETOOLONG;
    bool fits = snprintf(path, sizeof path, "%.*s", (int)folder.length, folder.start) < PATH_MAX;
    DIR *entries = fits ? opendir(path) : NULL;
    for (const struct dirent *entry; entries && (errno = 0, entry = readdir(entries));) {
        mntb_board board;
        if (mntb_board_in_file_name(entry->d_name, &board))
            add_table(self, path, entry->d_name);
    }
    if (errno && errno != ENOENT) {
        mntb_error error;
        mntb_set_system_error(&error, MNTB_UNREADABLE_FILE, errno, "cannot read the folder %s",
                              path);
        note_failure(self, &error);
    }
    if (entries)
        closedir(entries);
}

static int compare_tables(const void *first, const void *second)
{
    const listed_table *a = first, *b = second;
    if (a->board.files != b->board.files)
        return a->board.files - b->board.files;
    if (a->board.ranks != b->board.ranks)
        return a->board.ranks - b->board.ranks;
    return a->order < b->order ? -1 : 1;
}

/* A path stays on its line and in its column, and a spreadsheet does not take it for a formula. */
static void print_path(const char *path)
{
    if (strchr("=+-@\"", *path))
        fputs("./", stdout);
    for (; *path; path++)
        putchar((unsigned char)*path < ' ' ? '?' : *path);
    putchar('\n');
}

static void print_rows(const listed_table *tables, size_t count, bool tsv)
{
    puts(tsv ? "files\tranks\tlongest_moves\tbytes\tpath"
             : "board       longest (moves)       size  path");
    for (const listed_table *table = tables; table < tables + count; table++) {
        char board[24], moves[12] = "";
        snprintf(board, sizeof board, "%d%c%d", table->board.files, tsv ? '\t' : 'x',
                 table->board.ranks);
        if (table->moves)
            snprintf(moves, sizeof moves, "%d", table->moves);
        if (tsv)
            printf("%s\t%s\t%lld\t", board, moves, (long long)table->bytes);
        else
            printf("%-11s %15s %10s  ", board, *moves ? moves : "none",
                   cli_size_words((double)table->bytes).text);
        print_path(table->path);
    }
}

static int print_json(const listed_table *tables, size_t count)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < count; i++) {
        const listed_table *table = &tables[i];
        /* The path is null if it is not UTF-8. */
        rows = cli_json_append(
            rows,
            json_pack("{si si so sI so?}", "files", table->board.files, "ranks", table->board.ranks,
                      "longest_moves", table->moves ? json_integer(table->moves) : json_null(),
                      "bytes", (json_int_t)table->bytes, "path", json_string(table->path)));
    }
    return cli_print_json(rows);
}

int run_list(int argc, char **argv)
{
    const char *dir = NULL;
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {
        cli_dir_option(&dir), {"format", "F", "text, tsv or json", cli_read_format, &format}, {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;

    listing self = {0};
    for (mntb_folder folder = {0}; mntb_next_folder(cli_search_path(dir), &folder);)
        add_folder(&self, folder);
    listed_table *tables = (listed_table *)self.tables.bytes;
    size_t count = self.tables.size / sizeof *tables;
    if (count)
        qsort(tables, count, sizeof *tables, compare_tables);

    int code = EXIT_DONE;
    if (format.chosen == FORMAT_JSON)
        code = print_json(tables, count);
    else if (count)
        print_rows(tables, count, format.chosen == FORMAT_TSV);
    else if (format.chosen == FORMAT_TSV)
        print_rows(&(listed_table){0}, 0, true);
    else if (!self.exit_code)
        cli_note("no tables in %s: 'mntb generate' makes them", cli_search_path(dir));
    for (size_t i = 0; i < count; i++)
        free(tables[i].path);
    mntb_buffer_free(&self.tables);
    return code ? code : self.exit_code;
}
