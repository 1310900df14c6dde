/* mntb-puzzles tour: a knight's tour, or the reason that there is none. */
#include "problems/puzzles/tour.h"
#include "puzzles.h"

#include <string.h>

static const cli_usage usage = {
    "mntb-puzzles tour BOARD [OPTION...]",
    "Finds a knight's tour. Where there is none, it says why and exits with 1.",
    "mntb-puzzles tour 37x52 --start e4\nmntb-puzzles tour 8x8 --closed --format svg > tour.svg", 1,
    1};

static const struct {
    const char *code, *words;
} obstacles[] = {
    [TOUR_DISCONNECTED] = {"disconnected", "on a board with a side of 1 or 2, a knight cannot "
                                           "reach every square"},
    [TOUR_COLOUR_PARITY] = {"colour-parity",
                            "a knight changes colour at each move and the corners' colour has one "
                            "square more, so a tour must start and end on it, and cannot close"},
    [TOUR_INNER_LINES] = {"inner-lines",
                          "on a four-wide board every move from the outer lines goes to the inner "
                          "ones, so a tour that starts on an inner line must alternate between "
                          "them, and would visit outer squares of one colour only"},
    [TOUR_SCHWENK] = {"schwenk", "by Schwenk's theorem, none exists if the shorter side is 4, or "
                                 "on 3x4, 3x6 and 3x8"},
    [TOUR_SEARCHED] = {"search", "a finished search found none"},
};

typedef struct tour_answer {
    mntb_board board;
    mntb_square start;
    bool closed;
    knight_tour tour;
    int32_t *numbers; /* by square index */
} tour_answer;

static mntb_name label_square(const void *context, mntb_square square)
{
    const tour_answer *answer = context;
    mntb_name label;
    snprintf(label.text, sizeof label.text, "%d",
             answer->numbers[mntb_square_index(answer->board, square)]);
    return label;
}

static int print_text(tour_answer *answer)
{
    mntb_board board = answer->board;
    answer->numbers = calloc((size_t)mntb_area(board), sizeof *answer->numbers);
    if (!answer->numbers)
        return cli_no_memory();
    for (int32_t i = 0; i < mntb_area(board); i++)
        answer->numbers[mntb_square_index(board, answer->tour.squares[i])] = i + 1;
    printf("A %sknight's tour of %dx%d from %s to %s:\n\n", answer->closed ? "closed " : "",
           board.files, board.ranks, mntb_square_name(answer->start).text,
           mntb_square_name(answer->tour.squares[mntb_area(board) - 1]).text);
    cli_print_picture(board, snprintf(NULL, 0, "%d", mntb_area(board)), label_square, answer);
    free(answer->numbers);
    return EXIT_DONE;
}

/* A square is two units wide, so that its centre has whole coordinates. */
static int print_svg(const tour_answer *answer)
{
    mntb_board board = answer->board;
    int pixels = mntb_upright(board).ranks <= 24 ? 40 : 12;
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'>\n"
           "<title>A knight's tour of %dx%d</title>\n",
           pixels * board.files, pixels * board.ranks, 2 * board.files, 2 * board.ranks,
           board.files, board.ranks);
    printf("<pattern id='squares' y='%d' width='4' height='4' patternUnits='userSpaceOnUse'>\n"
           "<path d='M0 0h4v4h-4z' fill='#f4ecd8'/><path d='M0 2h4v-2h-2v4h-2z' fill='#d3bf9a'/>\n"
           "</pattern>\n<rect width='100%%' height='100%%' fill='url(#squares)'/>\n",
           2 * board.ranks);
    printf("<%s fill='none' stroke='#1d3557' stroke-width='0.16' stroke-linejoin='round' points='",
           answer->closed ? "polygon" : "polyline");
    for (int32_t i = 0; i < mntb_area(board); i++)
        printf("%c%d,%d", i % 12 ? ' ' : '\n', 2 * answer->tour.squares[i].file + 1,
               2 * (board.ranks - answer->tour.squares[i].rank) - 1);
    printf("'/>\n<circle cx='%d' cy='%d' r='0.5' fill='#c1121f'/>\n</svg>\n",
           2 * answer->start.file + 1, 2 * (board.ranks - answer->start.rank) - 1);
    return EXIT_DONE;
}

static int print_json(const tour_answer *answer)
{
    const knight_tour *tour = &answer->tour;
    cli_rows rows = cli_start_object(FORMAT_JSON, "");
    cli_put_board(&rows, answer->board);
    cli_put_text(&rows, "start", mntb_square_name(answer->start).text);
    cli_put_flag(&rows, "closed", answer->closed);
    cli_put_json(&rows, "tour",
                 tour->squares ? cli_json_squares(tour->squares, mntb_area(answer->board))
                               : json_null());
    cli_put_text(&rows, "reason", obstacles[tour->obstacle].code);
    cli_put_text(&rows, "explanation", obstacles[tour->obstacle].words);
    cli_end_row(&rows);
    return cli_finish_rows(&rows);
}

static int print_obstacle(const tour_answer *answer, cli_format format)
{
    fprintf(format == FORMAT_SVG ? stderr : stdout, "%dx%d has no %s%s: %s.\n", answer->board.files,
            answer->board.ranks, answer->closed ? "closed tour" : "tour from ",
            answer->closed ? "" : mntb_square_name(answer->start).text,
            obstacles[answer->tour.obstacle].words);
    return EXIT_DONE;
}

int run_tour(int argc, char **argv)
{
    tour_answer answer = {0};
    const char *start = "a1";
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_JSON | FORMAT_SVG};
    const cli_option options[] = {
        {"start", "SQUARE", "where the knight starts (default: a1)", cli_read_text, &start},
        {"closed", NULL, "end a knight's move from the start", cli_read_flag, &answer.closed},
        cli_format_option(&format),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_error error;
    if (cli_read_board(arguments.operands[0], &answer.board, &error) != MNTB_OK ||
        read_square_on(answer.board, start, strlen(start), &answer.start, &error) != MNTB_OK ||
        tour_find(answer.board, answer.start, answer.closed, &answer.tour, &error) != MNTB_OK)
        return cli_fail(&error);

    bool exists = answer.tour.squares;
    int code = format.chosen == FORMAT_JSON  ? print_json(&answer)
               : !exists                     ? print_obstacle(&answer, format.chosen)
               : format.chosen == FORMAT_SVG ? print_svg(&answer)
                                             : print_text(&answer);
    free(answer.tour.squares);
    return code == EXIT_DONE && !exists ? EXIT_REFUTED : code;
}
