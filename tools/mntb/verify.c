#include "verify/verify.h"

#include "chess/krk.h"
#include "cli/boards.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "notation/notation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const cli_usage usage = {
    "mntb verify BOARD|FILE... [OPTION...]",
    "Proves tables right from the rules of chess: every checksum, the value of every legal\n"
    "position, and the statistics. Exits with 1 if a table is damaged or wrong, and says where.",
    "mntb verify 3..8x3..13\nmntb verify --quick tables/KRvK-128x128.mntb", 1, CLI_ANY};

typedef struct review {
    const char *search_path;
    verify_options options;
    cli_format format;
    json_t *results; /* for JSON; NULL once memory has run out */
    int exit_code;
} review;

/* One table, and what became of it. */
typedef struct subject {
    const char *path; /* NULL if it was asked for by board */
    mntb_board board; /* zeros if the file does not tell */
    cli_progress progress;
    verify_report report;
    mntb_error error;
} subject;

static bool show_progress(void *context, double fraction)
{
    subject *table = context;
    cli_progress_show(&table->progress, fraction, "verifying %dx%d", table->board.files,
                      table->board.ranks);
    return true;
}

static void examine(const review *run, subject *table)
{
    verify_options options = run->options;
    options.progress = show_progress;
    options.context = table;
    table->progress = cli_progress_start();

    mntb_tablebase *tablebase;
    mntb_error *error = &table->error;
    if (mntb_open(table->path ? NULL : run->search_path, &tablebase, error) != MNTB_OK)
        return;
    if (!table->path || mntb_add_file(tablebase, table->path, &table->board, error) == MNTB_OK)
        verify_table(tablebase, table->board, &options, &table->report, error);
    mntb_close(tablebase);
    cli_progress_clear(&table->progress);
}

static const char *verdict_of(const review *run, const subject *table)
{
    if (table->error.status != MNTB_OK)
        return table->error.status == MNTB_CORRUPT_FILE ? "wrong" : "error";
    return run->options.sample ? "sampled" : "right";
}

static void print_text(const review *run, const subject *table, const char *fen)
{
    const verify_report *report = &table->report;
    mntb_board board = table->board;
    if (table->error.status == MNTB_OK && run->options.sample)
        printf("%dx%d: sampled only, not proved. The checksums and a sample of %" PRIu64
               " positions are in order.\n",
               board.files, board.ranks, report->positions);
    else if (table->error.status == MNTB_OK)
        printf("%dx%d: right. All %" PRIu64 " legal positions and the statistics follow from the "
               "rules.\n",
               board.files, board.ranks, report->positions);
    else if (table->error.status == MNTB_CORRUPT_FILE && board.files)
        printf("%dx%d: WRONG.%s%s\n", board.files, board.ranks, fen ? " See " : "", fen ? fen : "");
}

static void print_tsv(const review *run, const subject *table, const char *fen)
{
    if (table->board.files)
        printf("%d\t%d", table->board.files, table->board.ranks);
    else
        putchar('\t');
    printf("\t%s\t%" PRIu64 "\t%s\n", verdict_of(run, table), table->report.positions,
           fen ? fen : "");
}

static json_t *side_json(int32_t side)
{
    return side ? json_integer(side) : json_null();
}

static void add_json(review *run, const subject *table, const char *fen)
{
    /* json_string refuses a path that is not UTF-8, which leaves null. */
    json_t *result =
        json_pack("{so? so so ss sI ss? so?}", "path", json_string(table->path), "files",
                  side_json(table->board.files), "ranks", side_json(table->board.ranks), "verdict",
                  verdict_of(run, table), "positions", (json_int_t)table->report.positions, "fen",
                  fen, "message", table->error.status ? json_string(table->error.message) : NULL);
    if (json_array_append_new(run->results, result) != 0) {
        json_decref(run->results);
        run->results = NULL;
    }
}

/* A wrong table outranks one that could not be read. */
static void note_failure(review *run, const subject *table)
{
    const mntb_error *error = &table->error;
    if (strstr(error->message, table->path ? table->path : "KRvK-"))
        cli_note("%s", error->message);
    else if (table->path)
        cli_note("%s: %s", table->path, error->message);
    else
        cli_note("%dx%d: %s", table->board.files, table->board.ranks, error->message);
    if (run->exit_code != EXIT_REFUTED)
        run->exit_code = cli_exit_code(error->status);
}

static void verify_one(review *run, subject table)
{
    examine(run, &table);
    mntb_buffer fen = {0};
    const verify_fault *fault = &table.report.first;
    if (table.report.faults && fault->derived != MNTB_SLICE_ILLEGAL) {
        mntb_krk krk = {fault->white_king, fault->rook, fault->black_king};
        mntb_position position = mntb_krk_position(table.board, krk, fault->side_to_move);
        mntb_write_fen(&fen, &position);
    }
    const char *text = fen.failed ? NULL : (const char *)fen.bytes;
    if (run->format == FORMAT_JSON)
        add_json(run, &table, text);
    else
        (run->format == FORMAT_TSV ? print_tsv : print_text)(run, &table, text);
    fflush(stdout);
    if (table.error.status != MNTB_OK)
        note_failure(run, &table);
    mntb_buffer_free(&fen);
}

/* Leaves the list empty if the operand is a file. */
static mntb_status read_operand(char *operand, cli_boards *list, mntb_error *error)
{
    mntb_status status = cli_read_boards(&operand, 1, list, error);
    bool is_path = strchr(operand, '/') || strstr(operand, ".mntb") || access(operand, F_OK) == 0;
    return is_path ? MNTB_OK : status;
}

/* With `run` NULL, only tests that the operands can be read. */
static mntb_status visit_operands(const cli_arguments *arguments, review *run, mntb_error *error)
{
    for (int i = 0; i < arguments->count; i++) {
        cli_boards list;
        mntb_status status = read_operand(arguments->operands[i], &list, error);
        if (status != MNTB_OK)
            return status;
        if (run && !list.count)
            verify_one(run, (subject){.path = arguments->operands[i]});
        for (size_t j = 0; run && j < list.count; j++)
            verify_one(run, (subject){.board = list.boards[j]});
        free(list.boards);
    }
    return MNTB_OK;
}

int run_verify(int argc, char **argv)
{
    review run = {0};
    const char *dir = NULL;
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {
        cli_dir_option(&dir),
        cli_threads_option(&run.options.threads),
        {"quick", NULL, "test every checksum but only a sample of positions; not a proof",
         cli_read_flag, &run.options.sample},
        {"format", "F", "text (default), tsv or json", cli_read_format, &format},
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_error error;
    if (visit_operands(&arguments, NULL, &error) != MNTB_OK)
        return cli_fail(&error);

    run.search_path = cli_search_path(dir);
    run.format = format.chosen;
    if (run.format == FORMAT_JSON)
        run.results = json_array();
    if (run.format == FORMAT_TSV)
        puts("files\tranks\tverdict\tpositions\tfen");
    if (visit_operands(&arguments, &run, &error) != MNTB_OK)
        run.exit_code = cli_fail(&error);
    int printed = run.format == FORMAT_JSON ? cli_print_json(run.results) : EXIT_DONE;
    return run.exit_code ? run.exit_code : printed;
}
