/* mntb-puzzles queens: places or counts queens of which none attacks another. */
#include "problems/puzzles/queens.h"
#include "cli/deadline.h"
#include "puzzles.h"

#include <inttypes.h>
#include <string.h>

static const cli_usage usage = {
    "mntb-puzzles queens N|BOARD [OPTION...]",
    "Places N queens on NxN so that none attacks another, for N up to a million; on an\n"
    "oblong board, as many as its shorter side. Exits with 1 if they do not fit.",
    "mntb-puzzles queens 8\nmntb-puzzles queens 11 --count", 1, 1};

/* A placement takes no memory for its squares, so N may pass the usual limits on boards. */
static mntb_status read_board(const char *text, mntb_board *board, mntb_error *error)
{
    if (text[strspn(text, "0123456789")])
        return cli_read_board(text, board, error);
    int64_t side = 0;
    mntb_status status = cli_read_integer(text, 1, QUEENS_MAX_SIDE, &side, error);
    *board = (mntb_board){(int32_t)side, (int32_t)side};
    return status;
}

static mntb_name label_square(const void *context, mntb_square square)
{
    const mntb_board *board = context;
    queen_square queen =
        queens_place(*board, board->files <= board->ranks ? square.file : square.rank);
    return (mntb_name){{queen.file == square.file && queen.rank == square.rank ? 'Q' : '.'}};
}

static int print_text(mntb_board board, int32_t count)
{
    if (!queens_fit(board)) {
        printf("%d queens do not fit on %dx%d.\n", board.files, board.files, board.ranks);
        return EXIT_DONE;
    }
    printf("%d queen%s on %dx%d:", count, count == 1 ? "" : "s", board.files, board.ranks);
    for (int32_t i = 0; i < count; i++) {
        queen_square queen = queens_place(board, i);
        printf("%c%s%d", i % 8 || count <= 8 ? ' ' : '\n', mntb_file_name(queen.file).text,
               queen.rank + 1);
    }
    putchar('\n');
    if (mntb_upright(board).ranks <= MAX_DRAWN_SIDE) {
        putchar('\n');
        cli_print_picture(board, 1, label_square, &board);
    }
    return EXIT_DONE;
}

static int print_json(mntb_board board, int32_t count)
{
    json_t *names = queens_fit(board) ? json_array() : json_null();
    for (int32_t i = 0; queens_fit(board) && i < count; i++) {
        queen_square queen = queens_place(board, i);
        char name[32];
        snprintf(name, sizeof name, "%s%d", mntb_file_name(queen.file).text, queen.rank + 1);
        cli_json_push(&names, json_string_nocheck(name));
    }
    cli_rows rows = cli_start_object(FORMAT_JSON, "");
    cli_put_board(&rows, board);
    cli_put_json(&rows, "queens", names);
    cli_end_row(&rows);
    return cli_finish_rows(&rows);
}

static int print_count(mntb_board board, int threads, cli_deadline *deadline, cli_format format)
{
    queens_tally tally;
    mntb_error error;
    mntb_status status = queens_count(board, threads, cli_deadline_start(deadline), &tally, &error);
    cli_progress_clear(&deadline->progress);
    if (status != MNTB_OK) {
        int code = cli_fail(&error);
        return status == MNTB_INTERRUPTED ? EXIT_UNDECIDED : code;
    }
    if (format == FORMAT_TEXT)
        printf("Placements on %dx%d: %" PRIu64 "\nDistinct under symmetry: %" PRIu64 "\n",
               board.files, board.ranks, tally.all, tally.distinct);
    cli_rows rows = cli_start_object(format, "");
    cli_put_board(&rows, board);
    cli_put_number(&rows, "placements", (int64_t)tally.all);
    cli_put_number(&rows, "distinct", (int64_t)tally.distinct);
    cli_end_row(&rows);
    return cli_finish_rows(&rows);
}

int run_queens(int argc, char **argv)
{
    bool counting = false;
    int threads = 0;
    cli_deadline deadline = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_JSON};
    const cli_option options[] = {{"count", NULL,
                                   "count all placements, and those distinct under symmetry",
                                   cli_read_flag, &counting},
                                  cli_threads_option(&threads),
                                  {"time-limit", "S", "give up counting after S seconds",
                                   cli_read_seconds, &deadline.seconds},
                                  cli_format_option(&format),
                                  {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_board board;
    mntb_error error;
    if (read_board(arguments.operands[0], &board, &error) != MNTB_OK)
        return cli_fail(&error);
    if (counting)
        return print_count(board, threads, &deadline, format.chosen);
    int32_t count = mntb_upright(board).files;
    int code = format.chosen == FORMAT_JSON ? print_json(board, count) : print_text(board, count);
    return code == EXIT_DONE && !queens_fit(board) ? EXIT_REFUTED : code;
}
