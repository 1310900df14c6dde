/* mntb-puzzles queens-knights: the most such queens and knights, in equal numbers. */
#include "problems/puzzles/queens_knights.h"
#include "cli/deadline.h"
#include "puzzles.h"

static const cli_usage usage = {
    "mntb-puzzles queens-knights BOARD [OPTION...]",
    "Places the largest equal number of queens and knights of which none attacks another.\n"
    "If the time runs out before that is proved, it shows its best and exits with 4.",
    "mntb-puzzles queens-knights 8x8", 1, 1};

static mntb_name label_square(const void *context, mntb_square square)
{
    const queens_knights *best = context;
    for (int i = 0; i < best->size; i++) {
        if (mntb_same_square(best->queens[i], square))
            return (mntb_name){"Q"};
        if (mntb_same_square(best->knights[i], square))
            return (mntb_name){"N"};
    }
    return (mntb_name){"."};
}

static void print_squares(const char *heading, const mntb_square *squares, int count)
{
    fputs(heading, stdout);
    for (int i = 0; i < count; i++)
        printf(" %s", mntb_square_name(squares[i]).text);
    puts(count ? "" : " none");
}

static int print_text(mntb_board board, const queens_knights *best, int bound)
{
    printf("Queens and knights on %dx%d: %d of each", board.files, board.ranks, best->size);
    if (best->size == bound)
        puts(", proved the maximum.");
    else
        printf(". The time ran out: the maximum is from %d to %d.\n", best->size, bound);
    print_squares("Queens: ", best->queens, best->size);
    print_squares("Knights:", best->knights, best->size);
    if (mntb_upright(board).ranks <= MAX_DRAWN_SIDE) {
        putchar('\n');
        cli_print_picture(board, 1, label_square, best);
    }
    return EXIT_DONE;
}

static int print_json(mntb_board board, const queens_knights *best, int bound)
{
    cli_rows rows = cli_start_object(FORMAT_JSON, "");
    cli_put_board(&rows, board);
    cli_put_number(&rows, "count", best->size);
    cli_put_flag(&rows, "proved", best->size == bound);
    cli_put_number(&rows, "upper_bound", bound);
    cli_put_json(&rows, "queens", cli_json_squares(best->queens, best->size));
    cli_put_json(&rows, "knights", cli_json_squares(best->knights, best->size));
    cli_end_row(&rows);
    return cli_finish_rows(&rows);
}

int run_queens_knights(int argc, char **argv)
{
    cli_deadline deadline = {.seconds = 10};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_JSON};
    const cli_option options[] = {{"time-limit", "S", "stop after S seconds (default: 10)",
                                   cli_read_seconds, &deadline.seconds},
                                  cli_format_option(&format),
                                  {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_board board;
    mntb_error error;
    if (cli_read_board(arguments.operands[0], &board, &error) != MNTB_OK)
        return cli_fail(&error);

    queens_knights best;
    int bound;
    mntb_status status =
        queens_knights_maximise(board, cli_deadline_start(&deadline), &best, &bound, &error);
    cli_progress_clear(&deadline.progress);
    if (status != MNTB_OK)
        return cli_fail(&error);
    int code = format.chosen == FORMAT_JSON ? print_json(board, &best, bound)
                                            : print_text(board, &best, bound);
    return code == EXIT_DONE && best.size < bound ? EXIT_UNDECIDED : code;
}
