#include "cli/json.h"
#include "cli/options.h"
#include "cli/report.h"
#include "commands.h"
#include "generate/on_demand.h"
#include "notation/notation.h"

#include <inttypes.h>

enum {
    BAR_WIDTH = 30
};

static const cli_usage USAGE = {
    "mntb stats BOARD [OPTION...]",
    "Shows a table's counts, and how many positions lie at each distance from mate.\n"
    "White has the rook. A small missing table is solved in memory.",
    "mntb stats 8x8\n"
    "mntb stats 3x20 --format json",
    1, 1};

static int32_t longest_moves(const mntb_statistics *counts)
{
    return (counts->longest_plies + 1) / 2;
}

static uint64_t decided(const mntb_statistics *counts, int side)
{
    return counts->legal[side] - counts->drawn[side];
}

static json_t *array_json(const uint64_t *counts, int32_t length)
{
    json_t *array = json_array();
    for (int32_t plies = 0; plies < length; plies++)
        array = cli_json_append(array, json_integer((json_int_t)counts[plies]));
    return array;
}

static json_t *side_json(const mntb_statistics *counts, int side)
{
    return json_pack("{sI sI sI}", "legal", (json_int_t)counts->legal[side],
                     side == MNTB_WHITE ? "won" : "lost", (json_int_t)decided(counts, side),
                     "drawn", (json_int_t)counts->drawn[side]);
}

static int print_json(mntb_board board, const mntb_statistics *counts, const char *fen)
{
    return cli_print_json(json_pack(
        "{si si so ss? so so so so}", "files", board.files, "ranks", board.ranks, "longest_moves",
        fen ? json_integer(longest_moves(counts)) : json_null(), "longest_fen", fen, "white",
        side_json(counts, MNTB_WHITE), "black", side_json(counts, MNTB_BLACK), "histogram",
        array_json(counts->histogram, counts->length), "classes",
        array_json(counts->classes, counts->length)));
}

static void print_tsv(const mntb_statistics *counts)
{
    puts("plies\tto_move\tpositions\tclasses");
    for (int32_t plies = 0; plies < counts->length; plies++)
        printf("%d\t%s\t%" PRIu64 "\t%" PRIu64 "\n", plies, plies % 2 ? "white" : "black",
               counts->histogram[plies], counts->classes[plies]);
}

static void print_histogram(const mntb_statistics *counts)
{
    uint64_t most = 1;
    for (int32_t plies = 1; plies < counts->length; plies += 2)
        most = counts->histogram[plies] > most ? counts->histogram[plies] : most;
    printf("\n%5s %16s %16s\n", "moves", "Black is mated", "White mates");
    for (int32_t plies = 0; plies <= counts->length; plies += 2) {
        uint64_t lost = plies < counts->length ? counts->histogram[plies] : 0;
        uint64_t won = plies ? counts->histogram[plies - 1] : 0;
        int bar = (int)((double)won / (double)most * BAR_WIDTH + 0.5);
        printf("%5d %16" PRIu64 " %16" PRIu64 "%.*s\n", plies / 2, lost, won, bar ? bar + 1 : 0,
               " ##############################");
    }
}

static void print_text(mntb_board board, const mntb_statistics *counts, const char *fen)
{
    printf("KRvK on %dx%d: ", board.files, board.ranks);
    if (fen)
        printf("the longest mate takes %d moves (%d plies)\n%s\n", longest_moves(counts),
               counts->longest_plies, fen);
    else
        puts("White, to move, never wins");
    printf("\n%-7s %16s %16s %16s\n", "to move", "legal", "White wins", "drawn");
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++)
        printf("%-7s %16" PRIu64 " %16" PRIu64 " %16" PRIu64 "\n", mntb_colour_name(side),
               counts->legal[side], decided(counts, side), counts->drawn[side]);
    if (counts->length)
        print_histogram(counts);
}

static int print(mntb_board board, const mntb_statistics *counts, cli_format format)
{
    mntb_buffer text = {0};
    if (longest_moves(counts)) {
        mntb_krk krk = {counts->white_king, counts->white_rook, counts->black_king};
        mntb_position position =
            mntb_krk_position(board, mntb_krk_from_upright(board, krk), MNTB_WHITE);
        mntb_write_fen(&text, &position);
    }
    int code = EXIT_DONE;
    if (text.failed)
        code = cli_no_memory();
    else if (format == FORMAT_JSON)
        code = print_json(board, counts, (const char *)text.bytes);
    else if (format == FORMAT_TSV)
        print_tsv(counts);
    else
        print_text(board, counts, (const char *)text.bytes);
    mntb_buffer_free(&text);
    return code;
}

int run_stats(int argc, char **argv)
{
    const char *dir = NULL;
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {
        cli_dir_option(&dir), {"format", "F", "text, tsv or json", cli_read_format, &format}, {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;

    mntb_board board;
    mntb_tablebase *tablebase = NULL;
    const mntb_statistics *counts = NULL;
    mntb_error error;
    bool found = cli_read_board(arguments.operands[0], &board, &error) == MNTB_OK &&
                 mntb_open(cli_search_path(dir), &tablebase, &error) == MNTB_OK &&
                 supply_table(tablebase, board, SUPPLY_MAX_SQUARES, NULL, &error) == MNTB_OK &&
                 mntb_check_integrity(tablebase, "KRvK", board, &error) == MNTB_OK &&
                 mntb_get_statistics(tablebase, "KRvK", board, &counts, &error) == MNTB_OK;
    int code = found ? print(board, counts, format.chosen) : cli_fail(&error);
    mntb_close(tablebase);
    return code;
}
