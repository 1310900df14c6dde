/* mntb explain --piece: the squares that one piece attacks. */
#include "cli/json.h"
#include "cli/picture.h"
#include "cli/report.h"
#include "explain.h"

typedef struct reach {
    const mntb_position *position;
    int piece;
} reach;

static bool reaches(const reach *of, mntb_square square)
{
    return mntb_piece_attacks(of->position, of->piece, square);
}

static mntb_name label_square(const void *context, mntb_square square)
{
    return (mntb_name){{reaches(context, square) ? '1' : '0'}};
}

static void print_text(const reach *of)
{
    mntb_board board = of->position->board;
    cli_print_picture(board, 1, label_square, of);
    printf("\n%s attacks:", name_piece(of->position, of->position->pieces[of->piece]).text);
    int count = 0;
    for (int32_t index = 0; index < mntb_area(board); index++)
        if (reaches(of, mntb_square_of(board, index))) {
            printf(" %s", mntb_square_name(mntb_square_of(board, index)).text);
            count++;
        }
    printf(" (%d square%s)\n", count, count == 1 ? "" : "s");
}

/* A column for each file, and a row for each rank. */
static int print_tsv(const reach *of)
{
    mntb_board board = of->position->board;
    mntb_buffer columns = {0};
    for (int file = 0; file < board.files; file++)
        mntb_buffer_format(&columns, "%s %s", file ? "" : "rank", mntb_file_name(file).text);
    cli_rows rows = cli_start_rows(FORMAT_TSV, columns.failed ? "" : (const char *)columns.bytes);
    for (int rank = board.ranks - 1; rank >= 0; rank--) {
        cli_put_number(&rows, "rank", rank + 1);
        for (int file = 0; file < board.files; file++)
            cli_put_number(&rows, mntb_file_name(file).text,
                           reaches(of, mntb_square_at(file, rank)));
        cli_end_row(&rows);
    }
    rows.values.failed |= columns.failed;
    mntb_buffer_free(&columns);
    return cli_finish_rows(&rows);
}

static int print_json(const reach *of)
{
    mntb_board board = of->position->board;
    json_t *mask = json_array(), *squares = json_array();
    for (int rank = 0; rank < board.ranks; rank++) {
        json_t *row = json_array();
        for (int file = 0; file < board.files; file++) {
            bool reached = reaches(of, mntb_square_at(file, rank));
            cli_json_push(&row, json_integer(reached));
            if (reached)
                cli_json_push(&squares, cli_json_square(mntb_square_at(file, rank)));
        }
        cli_json_push(&mask, row);
    }
    mntb_piece piece = of->position->pieces[of->piece];
    cli_rows rows = cli_start_object(FORMAT_JSON, "");
    cli_put_board(&rows, board);
    cli_put_text(&rows, "piece", name_piece(of->position, piece).text);
    cli_put_text(&rows, "colour", colour_key(piece.colour));
    cli_put_json(&rows, "squares", squares);
    cli_put_json(&rows, "mask", mask);
    cli_end_row(&rows);
    return cli_finish_rows(&rows);
}

int explain_reach(const mntb_position *position, int piece, cli_format format)
{
    reach of = {position, piece};
    if (format != FORMAT_TEXT)
        return format == FORMAT_JSON ? print_json(&of) : print_tsv(&of);
    print_text(&of);
    return EXIT_DONE;
}
