/* The linker routes these system calls through the wrappers here, so that they can fail. */
#include "fixture.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <unistd.h>

TestSuite(failures, .init = set_up, .fini = tear_down);

static int allocations_until_failure; /* 0: none fails */
static bool refuse_mapping, refuse_guarded_copy;
static int refusals;

static bool allocation_fails(void)
{
    return allocations_until_failure && --allocations_until_failure == 0;
}

static bool refuses(bool refuse)
{
    refusals += refuse;
    errno = ENOSYS;
    return refuse;
}

#define WRAP(type, name, parameters, arguments, fails, failure)                                    \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return (fails) ? (failure) : __real_##name arguments;                                      \
    }

WRAP(void *, malloc, (size_t size), (size), allocation_fails(), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), allocation_fails(), NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), allocation_fails(), NULL)
WRAP(char *, strdup, (const char *text), (text), allocation_fails(), NULL)
WRAP(void *, mmap64, (void *at, size_t size, int access, int flags, int file, off_t offset),
     (at, size, access, flags, file, offset), refuses(refuse_mapping), MAP_FAILED)
WRAP(ssize_t, process_vm_readv,
     (pid_t process, const struct iovec *to, unsigned long to_count, const struct iovec *from,
      unsigned long from_count, unsigned long flags),
     (process, to, to_count, from, from_count, flags), refuses(refuse_guarded_copy), -1)

static void open_large_table(const mntb_buffer *table)
{
    write_file(LARGE_NAME, table->bytes, table->size);
    reopen(".");
    ASSERT_OK(probe_many(LARGE_BOARD, 1, NULL));
}

/* Once mapped, and once for each way of falling back to reads. */
Test(failures, an_open_table_survives_replacement_and_reports_truncation)
{
    mntb_buffer table = table_bytes(LARGE_BOARD);
    int64_t expected, sum;
    ASSERT_OK(mntb_add_memory(tablebase, table.bytes, table.size, NULL, &error));
    ASSERT_OK(probe_many(LARGE_BOARD, 500, &expected));
    for (int mode = 0; mode < 3; mode++) {
        refuse_mapping = mode == 1, refuse_guarded_copy = mode == 2, refusals = 0;
        open_large_table(&table);
        cr_assert_eq(refusals, mode > 0);
        write_file("new", "rubbish", 7);
        cr_assert(rename("new", LARGE_NAME) == 0);
        ASSERT_OK(probe_many(LARGE_BOARD, 500, &sum));
        cr_assert_eq(sum, expected);

        open_large_table(&table);
        cr_assert(truncate(LARGE_NAME, 0) == 0);
        ASSERT_FAILS(probe_many(LARGE_BOARD, 500, NULL), MNTB_CORRUPT_FILE, "cut short");
        ASSERT_FAILS(mntb_check_integrity(tablebase, "KRvK", LARGE_BOARD, &error),
                     MNTB_CORRUPT_FILE, LARGE_NAME);
    }
    mntb_buffer_free(&table);
}

static void open_often(const char *path, int count)
{
    int failures = 0;
    for (int i = 0; i < count; i++)
        failures += mntb_add_file(tablebase, path, NULL, &error) != MNTB_OK;
    cr_assert_eq(failures, 0, "%s", error.message);
}

Test(failures, thousands_of_tables_need_few_descriptors)
{
    write_table("small", BOARD(8, 8));
    write_table("large", LARGE_BOARD);
    cr_assert(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, 64}) == 0);
    open_often("small", 1000);
    open_often("large", 1000);
    ASSERT_OK(probe_many(LARGE_BOARD, 10, NULL));
    refuse_mapping = true;
    open_often("large", 100);
    cr_assert_eq(refusals, 100);
    ASSERT_OK(probe_many(LARGE_BOARD, 10, NULL));
}

static mntb_status use_everything(mntb_tablebase *own, const mntb_buffer *table)
{
    mntb_position position = mntb_krk_position(BOARD(4, 4), (mntb_krk){{0, 0}, {1, 0}, {3, 3}}, 1);
    mntb_ranked_move ranked[1];
    mntb_move line[20];
    int32_t plies[16];
    size_t count;
    mntb_status status = mntb_rank_moves(own, &position, ranked, 1, &count, &error);
    status = status ? status : mntb_add_memory(own, table->bytes, table->size, NULL, &error);
    status = status ? status : mntb_probe_slice(own, &position, 1, plies, 16, &error);
    for (int i = 0; i < 50 && !status; i++)
        status = mntb_best_line(own, &position, line, 20, &count, &error);
    status = status ? status : mntb_check_integrity(own, "KRvK", position.board, &error);
    return status ? status : mntb_format_fen(&position, NULL, 0, &count, &error);
}

Test(failures, every_allocation_may_fail)
{
    mntb_buffer table = table_bytes(BOARD(4, 4));
    write_file("KRvK-4x4.mntb", table.bytes, table.size);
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
    mntb_buffer_free(&table);
}

Test(failures, null_arguments)
{
    mntb_position position = parsed(CAPABLANCA);
    mntb_board board = position.board;
    size_t count;
    const mntb_status statuses[] = {
        mntb_open(".", NULL, NULL),
        mntb_add_file(tablebase, NULL, NULL, NULL),
        mntb_add_memory(tablebase, NULL, 1, NULL, NULL),
        mntb_probe(NULL, &position, &(mntb_value){0}, NULL),
        mntb_probe(tablebase, &position, NULL, NULL),
        mntb_rank_moves(tablebase, &position, NULL, 1, &count, NULL),
        mntb_best_line(tablebase, NULL, NULL, 0, &count, NULL),
        mntb_probe_slice(tablebase, &position, 1, NULL, 64, NULL),
        mntb_get_statistics(tablebase, "KRvK", board, NULL, NULL),
        mntb_check_integrity(tablebase, NULL, board, NULL),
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
