/* mntb-puzzles knights: the most knights of which none attacks another. */
#include "problems/puzzles/knights.h"
#include "base/buffer.h"
#include "base/error.h"
#include "puzzles.h"

#include <string.h>

static const cli_usage usage = {
    "mntb-puzzles knights BOARD [OPTION...]",
    "Places the most knights of which none attacks another. In the diagram, # is blocked.",
    "mntb-puzzles knights 4x4 --blocked a1,b2,c4", 1, 1};

typedef struct knights_puzzle {
    mntb_board board;
    bool *blocked;
    knights_answer answer;
} knights_puzzle;

/* The names are read later, when the board is known. */
static mntb_status collect_names(const char *text, void *target, mntb_error *error)
{
    mntb_buffer *names = target;
    mntb_buffer_format(names, "%s,", text);
    return names->failed ? mntb_no_memory(error, "the blocked squares") : MNTB_OK;
}

static mntb_status block_squares(knights_puzzle *puzzle, const char *names, mntb_error *error)
{
    static const char separators[] = ",; \t\r\n";
    while (names && *(names += strspn(names, separators))) {
        size_t length = strcspn(names, separators);
        mntb_square square;
        mntb_status status = read_square_on(puzzle->board, names, length, &square, error);
        if (status != MNTB_OK)
            return status;
        puzzle->blocked[mntb_square_index(puzzle->board, square)] = true;
        names += length;
    }
    return MNTB_OK;
}

static mntb_name label_square(const void *context, mntb_square square)
{
    const knights_puzzle *puzzle = context;
    int32_t index = mntb_square_index(puzzle->board, square);
    if (puzzle->blocked[index])
        return (mntb_name){"#"};
    return puzzle->answer.occupied[index] ? (mntb_name){"N"} : (mntb_name){"."};
}

static int print_text(const knights_puzzle *puzzle)
{
    printf("The most knights on %dx%d: %d\n\n", puzzle->board.files, puzzle->board.ranks,
           puzzle->answer.count);
    cli_print_picture(puzzle->board, 1, label_square, puzzle);
    return EXIT_DONE;
}

static int print_json(const knights_puzzle *puzzle)
{
    mntb_board board = puzzle->board;
    json_t *blocked = json_array(), *knights = json_array(), *pairs = json_array();
    for (int32_t index = 0; index < mntb_area(board); index++) {
        mntb_square square = mntb_square_of(board, index);
        int32_t partner = puzzle->answer.partner[index];
        if (puzzle->blocked[index])
            cli_json_push(&blocked, cli_json_square(square));
        if (puzzle->answer.occupied[index])
            cli_json_push(&knights, cli_json_square(square));
        if (partner > index)
            cli_json_push(&pairs, cli_json_squares(
                                      (mntb_square[]){square, mntb_square_of(board, partner)}, 2));
    }
    cli_rows rows = cli_start_object(FORMAT_JSON, "");
    cli_put_board(&rows, board);
    cli_put_json(&rows, "blocked", blocked);
    cli_put_number(&rows, "count", puzzle->answer.count);
    cli_put_json(&rows, "knights", knights);
    cli_put_json(&rows, "pairs", pairs);
    cli_end_row(&rows);
    return cli_finish_rows(&rows);
}

static int answer_puzzle(const char *board_name, const char *names, cli_format format)
{
    mntb_board board;
    mntb_error error;
    if (cli_read_board(board_name, &board, &error) != MNTB_OK)
        return cli_fail(&error);
    bool *blocked = calloc((size_t)mntb_area(board), sizeof *blocked);
    if (!blocked)
        return cli_no_memory();
    knights_puzzle puzzle = {.board = board, .blocked = blocked};
    int code;
    if (block_squares(&puzzle, names, &error) != MNTB_OK ||
        knights_place(board, blocked, &puzzle.answer, &error) != MNTB_OK)
        code = cli_fail(&error);
    else
        code = format == FORMAT_JSON ? print_json(&puzzle) : print_text(&puzzle);
    knights_free(&puzzle.answer);
    free(blocked);
    return code;
}

int run_knights(int argc, char **argv)
{
    mntb_buffer names = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_JSON};
    const cli_option options[] = {{"blocked", "SQUARES",
                                   "squares to keep empty, with commas or spaces; may be repeated",
                                   collect_names, &names},
                                  cli_format_option(&format),
                                  {0}};
    cli_arguments arguments;
    int code = cli_parse(&usage, options, argc, argv, &arguments)
                   ? answer_puzzle(arguments.operands[0], (const char *)names.bytes, format.chosen)
                   : arguments.exit_code;
    mntb_buffer_free(&names);
    return code;
}
