/* A client of release 1.0.0, which uses every call in its header. */
#include <mntb/mntb.h>

#include <criterion/criterion.h>
#include <stdio.h>

#if MNTB_VERSION_MINOR != 0 || defined(MNTB_MAX_MEN)
#error "This must be compiled against the released header"
#endif

#define TABLES TESTS_DIR "/codec/fixtures/format-1"

static const char CORNERS[] = "7k/8/8/8/8/8/8/R6K w - - 0 1";
static const mntb_board CHESSBOARD = {8, 8};

static mntb_tablebase *tablebase;
static mntb_error error;

#define SUCCEEDS(call) cr_assert_eq(call, MNTB_OK, "%s", error.message)

static void open_tables(void)
{
    SUCCEEDS(mntb_open(TABLES, &tablebase, &error));
}

static void close_tables(void)
{
    mntb_close(tablebase);
}

TestSuite(client, .init = open_tables, .fini = close_tables);

static mntb_position parsed(const char *text)
{
    mntb_position position;
    SUCCEEDS(mntb_parse_position(text, NULL, &position, &error));
    return position;
}

static mntb_status probe_status(const char *text)
{
    mntb_position position = parsed(text);
    mntb_value value;
    return mntb_probe(tablebase, &position, &value, &error);
}

Test(client, a_position_built_from_zeros_is_orthodox_chess)
{
    mntb_position position = {.board = CHESSBOARD,
                              .piece_count = 3,
                              .pieces = {{{7, 7}, MNTB_BLACK, MNTB_KING},
                                         {{0, 0}, MNTB_WHITE, MNTB_ROOK},
                                         {{7, 0}, MNTB_WHITE, MNTB_KING}}};
    mntb_value value;
    SUCCEEDS(mntb_probe(tablebase, &position, &value, &error));
    cr_assert(value.outcome == MNTB_WIN && value.plies == 17);
    cr_assert(mntb_mate_fits(&position, value, MNTB_FIFTY_MOVES));
    position.halfmove_clock = 84;
    cr_assert(!mntb_mate_fits(&position, value, MNTB_FIFTY_MOVES));
}

Test(client, moves_fit_the_promised_room)
{
    mntb_position position = parsed(CORNERS);
    mntb_ranked_move moves[8 + 8 + 8];
    size_t count;
    SUCCEEDS(mntb_rank_moves(tablebase, &position, moves, 8 + 8 + 8, &count, &error));
    cr_assert_eq(count, 16);
    cr_assert_eq(moves[0].value.plies, 17);
    char text[MNTB_MOVE_TEXT_SIZE];
    SUCCEEDS(mntb_format_move(&position, moves[0].move, MNTB_SAN, text, &error));
    cr_assert_str_eq(text, "Rg1");
}

Test(client, the_best_line_ends_in_mate)
{
    mntb_position position = parsed(CORNERS);
    mntb_move line[32];
    size_t count;
    SUCCEEDS(mntb_best_line(tablebase, &position, line, 32, &count, &error));
    cr_assert_eq(count, 17);
    for (size_t i = 0; i < count; i++)
        SUCCEEDS(mntb_play_move(&position, line[i], &error));
    mntb_value value;
    SUCCEEDS(mntb_probe(tablebase, &position, &value, &error));
    cr_assert(value.outcome == MNTB_LOSS && value.plies == 0);
}

Test(client, text_is_read_and_written)
{
    mntb_position position = parsed(CORNERS);
    mntb_move move;
    SUCCEEDS(mntb_parse_move(&position, "a1a8", &move, &error));
    SUCCEEDS(mntb_play_move(&position, move, &error));
    char fen[64];
    size_t length;
    SUCCEEDS(mntb_format_fen(&position, fen, sizeof fen, &length, &error));
    cr_assert_str_eq(fen, "R6k/8/8/8/8/8/8/7K b - - 1 1");
    cr_assert_eq(length, 28);
    cr_assert_eq(mntb_version()[0], '1');
}

Test(client, a_slice_runs_rank_by_rank)
{
    mntb_position position = parsed(CORNERS);
    int rook = 0;
    while (position.pieces[rook].kind != MNTB_ROOK)
        rook++;
    int32_t plies[64];
    SUCCEEDS(mntb_probe_slice(tablebase, &position, rook, plies, 64, &error));
    cr_assert_eq(plies[0], 17);
    cr_assert_eq(plies[7], MNTB_SLICE_ILLEGAL);
}

Test(client, statistics_keep_their_places)
{
    const mntb_statistics *found;
    SUCCEEDS(mntb_get_statistics(tablebase, "KRvK", CHESSBOARD, &found, &error));
    cr_assert(found->longest_plies == 31 && found->length == 33);
    cr_assert(found->legal[MNTB_WHITE] == 175168 && found->legal[MNTB_BLACK] == 223944);
    cr_assert(found->drawn[MNTB_WHITE] == 0 && found->drawn[MNTB_BLACK] == 22244);
    cr_assert(found->histogram[31] == 916 && found->classes[0] == 27);
    mntb_position longest = {.board = found->board,
                             .piece_count = 3,
                             .pieces = {{found->white_king, MNTB_WHITE, MNTB_KING},
                                        {found->white_rook, MNTB_WHITE, MNTB_ROOK},
                                        {found->black_king, MNTB_BLACK, MNTB_KING}}};
    mntb_value value;
    SUCCEEDS(mntb_probe(tablebase, &longest, &value, &error));
    cr_assert_eq(value.plies, 31);
}

Test(client, tables_are_added_from_files_and_memory)
{
    mntb_board board;
    SUCCEEDS(mntb_add_file(tablebase, TABLES "/KRvK-3x50.mntb", &board, &error));
    cr_assert(board.files == 3 && board.ranks == 50);
    FILE *file = fopen(TABLES "/KRvK-8x8.mntb", "rb");
    cr_assert(file);
    char bytes[4096];
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    SUCCEEDS(mntb_add_memory(tablebase, bytes, size, &board, &error));
    SUCCEEDS(mntb_check_integrity(tablebase, "KRvK", board, &error));
    cr_assert_eq(mntb_add_memory(tablebase, bytes, size / 2, NULL, &error), MNTB_CORRUPT_FILE);
}

Test(client, the_cache_can_be_emptied)
{
    SUCCEEDS(probe_status(CORNERS));
    cr_assert_gt(mntb_cache_in_use(tablebase), 0);
    mntb_set_cache_size(tablebase, MNTB_DEFAULT_CACHE_SIZE);
    cr_assert_eq(mntb_cache_in_use(tablebase), 0);
}

Test(client, failures_keep_their_numbers)
{
    cr_assert_eq(probe_status("6k/7/7/7/7/7/R5K w"), MNTB_MISSING_TABLE);
    cr_assert_eq(error.status, MNTB_MISSING_TABLE);
    cr_assert_eq(probe_status("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"),
                 MNTB_UNSUPPORTED_MATERIAL);
    mntb_position position;
    cr_assert_eq(mntb_parse_position("?", NULL, &position, NULL), MNTB_BAD_SYNTAX);
    cr_assert_str_not_empty(mntb_status_message(MNTB_BAD_SYNTAX));
}
