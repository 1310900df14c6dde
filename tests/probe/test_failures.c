/* The linker routes these calls through the wrappers here, so that they can fail. */
#include "fixture.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

TestSuite(failures, .init = set_up, .fini = tear_down);

static int allocations_until_failure; /* 0: none fails */
static size_t too_large = SIZE_MAX;   /* the next allocation of this size fails */
static bool has_old_xxhash;
static mntb_variant *archbishops;

static bool allocation_fails(size_t size)
{
    if (size >= too_large) {
        too_large = SIZE_MAX;
        return true;
    }
    return allocations_until_failure && --allocations_until_failure == 0;
}

#define WRAP(type, name, parameters, arguments, fails, failure)                                    \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return (fails) ? (failure) : __real_##name arguments;                                      \
    }

WRAP(void *, malloc, (size_t size), (size), allocation_fails(size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), allocation_fails(count *size),
     NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), allocation_fails(size), NULL)
WRAP(char *, strdup, (const char *text), (text), allocation_fails(0), NULL)
WRAP(unsigned, XXH_versionNumber, (void), (), has_old_xxhash, 703)

static void open_large_table(const mntb_buffer *table)
{
    write_file(LARGE_NAME, table->bytes, table->size);
    reopen(".");
    ASSERT_OK(probe_many(LARGE_BOARD, 1, NULL));
}

Test(failures, an_open_table_survives_replacement_and_reports_truncation)
{
    mntb_buffer table = table_bytes(LARGE_BOARD);
    int64_t expected, sum;
    ASSERT_OK(mntb_add_table_memory(tablebase, table.bytes, table.size, NULL, &error));
    ASSERT_OK(probe_many(LARGE_BOARD, 500, &expected));
    open_large_table(&table);
    write_file("new", "rubbish", 7);
    cr_assert(rename("new", LARGE_NAME) == 0);
    ASSERT_OK(probe_many(LARGE_BOARD, 500, &sum));
    cr_assert_eq(sum, expected);

    open_large_table(&table);
    cr_assert(truncate(LARGE_NAME, 0) == 0);
    ASSERT_FAILS(probe_many(LARGE_BOARD, 500, NULL), MNTB_CORRUPT_FILE, "cut short");
    ASSERT_FAILS(mntb_check_table(tablebase, TABLE("KRvK", LARGE_BOARD), &error), MNTB_CORRUPT_FILE,
                 LARGE_NAME);
    mntb_buffer_free(&table);
}

Test(failures, a_table_never_takes_a_standard_descriptor)
{
    write_table(LARGE_NAME, LARGE_BOARD);
    for (int descriptor = 0; descriptor < 3; descriptor++) {
        reopen(".");
        int saved = dup(descriptor);
        close(descriptor);
        mntb_status status = probe_many(LARGE_BOARD, 1, NULL);
        bool stayed_closed = fcntl(descriptor, F_GETFD) < 0;
        dup2(saved, descriptor);
        close(saved);
        cr_assert(!status && stayed_closed);
    }
}

Test(failures, an_old_xxhash_is_refused_and_no_table_is_blamed)
{
    has_old_xxhash = true;
    mntb_tablebase *own;
    ASSERT_FAILS(mntb_open(".", &own, &error), MNTB_BAD_LIBRARY, "xxHash 0.7.3");
    cr_assert_null(own);
}

Test(failures, the_cache_gives_way_when_memory_runs_out)
{
    mntb_board board = {17, 17};
    add_table(board);
    int64_t expected, sum;
    ASSERT_OK(probe_many(board, 300, &expected));
    mntb_set_cache_size(tablebase, MNTB_DEFAULT_CACHE_SIZE);
    ASSERT_OK(probe_many(board, 4, NULL));
    too_large = 1 << 14;
    error.status = MNTB_OK;
    ASSERT_OK(probe_many(board, 300, &sum));
    cr_assert(too_large == SIZE_MAX && sum == expected && error.status == MNTB_OK);
}

static void open_often(const char *path, int count)
{
    int failures = 0;
    for (int i = 0; i < count; i++)
        failures += mntb_add_table_file(tablebase, path, NULL, &error) != MNTB_OK;
    cr_assert_eq(failures, 0, "%s", error.message);
}

Test(failures, thousands_of_tables_need_few_descriptors)
{
    write_table("small", BOARD(8, 8));
    write_table("large", LARGE_BOARD);
    cr_assert(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, 64}) == 0);
    open_often("small", 1000);
    open_often("large", 1000);
    cr_assert(chdir("/") == 0);
    ASSERT_OK(probe_many(LARGE_BOARD, 100, NULL));
}

static mntb_status use_general_tables(mntb_tablebase *own)
{
    mntb_position castling = {{7, 3},
                              .castling = MNTB_WHITE_KINGSIDE,
                              .side_to_move = MNTB_BLACK,
                              .piece_count = 3,
                              .pieces = {{{3, 0}, MNTB_WHITE, MNTB_KING},
                                         {{6, 0}, MNTB_WHITE, MNTB_ROOK},
                                         {{0, 2}, MNTB_BLACK, MNTB_KING}}};
    mntb_position fairy = castling;
    fairy.pieces[1].kind = (uint8_t)mntb_variant_kind(archbishops, 'A');
    mntb_set_variant(&fairy, archbishops);
    int32_t plies[21];
    mntb_status status = mntb_set_max_men(own, 3, &error);
    status = status ? status : mntb_probe(own, &castling, &(mntb_value){0}, &error);
    status = status ? status : mntb_probe_slice(own, &fairy, 1, plies, 21, &error);
    return status ? status : mntb_preload(own, archbishops, fairy.board, 3, NULL, &error);
}

static mntb_status use_a_rule(mntb_tablebase *own)
{
    mntb_position position = {{3, 6},
                              .side_to_move = MNTB_BLACK,
                              .rule = 3,
                              .piece_count = 3,
                              .pieces = {{{1, 2}, MNTB_WHITE, MNTB_KING},
                                         {{1, 1}, MNTB_WHITE, MNTB_PAWN},
                                         {{1, 4}, MNTB_BLACK, MNTB_KING}}};
    mntb_piece_list list = {NULL, position.board, position.pieces, 3, MNTB_BLACK, {0, 0}};
    const mntb_statistics *statistics;
    int32_t codes[18];
    mntb_status status = mntb_probe_dtz_slice(own, &position, 2, codes, 18, &error);
    status = status ? status : mntb_probe_result(own, &list, 3, &(mntb_result){0}, &error);
    status = status ? status : mntb_assess_moves(own, &position, NULL, 0, &(size_t){0}, &error);
    return status
               ? status
               : mntb_get_dtz_statistics(own, TABLE("KvKR", BOARD(4, 4)), 3, &statistics, &error);
}

static mntb_status use_everything(mntb_tablebase *own, const mntb_buffer *table)
{
    mntb_position position = mntb_krk_position(BOARD(4, 4), (mntb_krk){{0, 0}, {1, 0}, {3, 3}}, 1);
    mntb_ranked_move ranked[1];
    mntb_move line[20];
    int32_t plies[16];
    size_t count;
    mntb_status status = mntb_rank_moves(own, &position, ranked, 1, &count, &error);
    status = status ? status : mntb_add_table_memory(own, table->bytes, table->size, NULL, &error);
    status = status ? status : mntb_probe_slice(own, &position, 1, plies, 16, &error);
    for (int i = 0; i < 50 && !status; i++)
        status = mntb_best_line(own, &position, line, 20, &count, &error);
    status = status ? status : use_general_tables(own);
    status = status ? status : mntb_check_table(own, TABLE("KRvK", BOARD(4, 4)), &error);
    status = status ? status : use_a_rule(own);
    return status ? status : mntb_format_fen(&position, NULL, 0, &count, &error);
}

Test(failures, every_allocation_may_fail)
{
    mntb_buffer table = table_bytes(BOARD(4, 4));
    write_file("KRvK-4x4.mntb", table.bytes, table.size);
    ASSERT_OK(mntb_new_variant(NULL, &archbishops, &error));
    ASSERT_OK(mntb_add_fairy_piece(archbishops, 'A', "BN", &error));
    write_ending(NULL, ending_of(archbishops, "KAvK", BOARD(3, 7)));
    write_ending(NULL, ending_of(NULL, "KRvK", BOARD(3, 7)));
    write_ending(NULL, dtz_ending_of(ending_of(NULL, "KPvK", BOARD(3, 6)), 3));
    int reported = 0;
    for (int turn = 1, reached = true; reached; turn++) {
        allocations_until_failure = turn;
        mntb_tablebase *own;
        mntb_status status = mntb_open(".", &own, &error);
        status = status ? status : use_everything(own, &table);
        reached = allocations_until_failure == 0;
        allocations_until_failure = 0;
        cr_assert(!status || (reached && status == MNTB_OUT_OF_MEMORY), "%s", error.message);
        reported += status != MNTB_OK;
        if (own)
            ASSERT_OK(use_everything(own, &table));
        mntb_close(own);
    }
    cr_assert_gt(reported, 10);
    mntb_free_variant(archbishops);
    mntb_buffer_free(&table);
}

Test(failures, null_arguments)
{
    mntb_position position = parsed(CAPABLANCA);
    mntb_board board = position.board;
    size_t count;
    const mntb_status statuses[] = {
        mntb_open(".", NULL, NULL),
        mntb_add_table_file(tablebase, NULL, NULL, NULL),
        mntb_add_table_memory(tablebase, NULL, 1, NULL, NULL),
        mntb_probe(NULL, &position, &(mntb_value){0}, NULL),
        mntb_probe(tablebase, &position, NULL, NULL),
        mntb_rank_moves(tablebase, &position, NULL, 1, &count, NULL),
        mntb_best_line(tablebase, NULL, NULL, 0, &count, NULL),
        mntb_probe_slice(tablebase, &position, 1, NULL, 64, NULL),
        mntb_assess(tablebase, &position, NULL, NULL),
        mntb_assess_moves(tablebase, &position, NULL, 1, &count, NULL),
        mntb_best_move(tablebase, &position, NULL, &(int){0}, NULL),
        mntb_probe_result(tablebase, NULL, MNTB_FIFTY_MOVES, &(mntb_result){0}, NULL),
        mntb_set_max_men(NULL, 4, NULL),
        mntb_probe_pieces(tablebase, &(mntb_piece_list){.count = 3}, &(mntb_value){0}, NULL),
        mntb_probe_outcome(tablebase, NULL, &(mntb_outcome){0}, NULL),
        mntb_probe_many(tablebase, &position, NULL, NULL, 1, NULL, NULL),
        mntb_probe_rectangles(tablebase, &position, &(mntb_rectangles){0}, NULL),
        mntb_get_coverage(tablebase, NULL, board, NULL, NULL),
        mntb_preload(NULL, NULL, board, 3, NULL, NULL),
        mntb_get_table_statistics(tablebase, NULL, NULL, NULL),
        mntb_check_table(tablebase, NULL, NULL),
        mntb_parse_position(NULL, NULL, &position, NULL),
        mntb_parse_move(&position, "Ra7", NULL, NULL),
        mntb_play_move(NULL, (mntb_move){.promotion = 0}, NULL),
        mntb_format_fen(&position, NULL, 1, &count, NULL),
        mntb_format_move(&position, (mntb_move){.promotion = 0}, MNTB_SAN, NULL, NULL),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        cr_assert_eq(statuses[i], MNTB_INVALID_ARGUMENT, "call %zu", i);
    mntb_close(NULL);
}
