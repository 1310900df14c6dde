#include "fixture.h"

#include <pthread.h>

TestSuite(cache, .init = set_up, .fini = tear_down);

Test(cache, keeps_to_its_size_and_gives_the_same_answers)
{
    mntb_board board = {17, 17};
    add_table(board);
    int64_t expected, sum;
    ASSERT_OK(probe_many(board, 200, &expected));
    size_t whole = mntb_cache_in_use(tablebase);

    mntb_set_cache_size(tablebase, whole / 2);
    cr_assert_eq(mntb_cache_in_use(tablebase), 0);
    ASSERT_OK(probe_many(board, 200, &sum));
    cr_assert_eq(sum, expected);
    cr_assert_leq(mntb_cache_in_use(tablebase), whole / 2);

    mntb_set_cache_size(tablebase, 0);
    ASSERT_OK(probe_many(board, 200, &sum));
    cr_assert_eq(sum, expected);
    cr_assert_lt(mntb_cache_in_use(tablebase), whole / 2);
}

Test(cache, holds_a_pair_of_kings_in_few_bytes)
{
    add_table(BOARD(24, 24));
    ASSERT_OK(probe_many(BOARD(24, 24), 5000, NULL));
    size_t pairs = (size_t)(12 * 13 / 2) * 24 * 24;
    cr_assert_lt(mntb_cache_in_use(tablebase), 32 * pairs);
}

static size_t growth_when_busy(size_t cache_size)
{
    mntb_set_cache_size(tablebase, cache_size);
    ASSERT_OK(probe_many(BOARD(8, 8), 100, NULL));
    size_t before = mntb_cache_in_use(tablebase);
    ASSERT_OK(probe_many(BOARD(8, 8), 20000, NULL));
    return mntb_cache_in_use(tablebase) - before;
}

Test(cache, a_busy_small_table_is_expanded_within_half_the_size)
{
    add_table(BOARD(8, 8));
    size_t expansion = growth_when_busy(MNTB_DEFAULT_CACHE_SIZE);
    cr_assert_geq(expansion, (size_t)2 * 10 * 64 * 64);
    cr_assert_eq(growth_when_busy(2 * expansion - 2), 0);
}

static int64_t sum_of_results(const mntb_ending *ending, int count)
{
    int64_t sum = 0;
    for (uint32_t seed = 1; count--;) {
        mntb_position position = scattered_position(ending, &seed);
        mntb_piece_list list = {NULL, position.board,        position.pieces,
                                4,    position.side_to_move, {0, 0}};
        mntb_result result;
        if (!mntb_probe_result(tablebase, &list, 4, &result, NULL))
            sum += (int64_t)count * result;
    }
    return sum;
}

Test(cache, results_take_a_few_bits_each)
{
    mntb_ending ending = dtz_ending_of(ending_of(NULL, "KRvKN", BOARD(6, 6)), 4);
    size_t positions = (size_t)2 * 6 * 36 * 36 * 36;
    add_ending(ending);
    int64_t expected = sum_of_results(&ending, 2000);
    mntb_set_cache_size(tablebase, MNTB_DEFAULT_CACHE_SIZE);
    cr_assert_eq(sum_of_results(&ending, 2000), expected);
    cr_assert_lt(mntb_cache_in_use(tablebase), positions / 2 + 1000);
    sum_of_results(&ending, 20000); /* enough to expand them */
    cr_assert_eq(sum_of_results(&ending, 2000), expected);
}

Test(cache, a_replaced_table_gives_its_memory_back)
{
    int64_t expected = 0, sum;
    for (int round = 0; round < 3; round++) {
        add_table(BOARD(8, 8));
        cr_assert_eq(mntb_cache_in_use(tablebase), 0);
        ASSERT_OK(probe_many(BOARD(8, 8), 20000, round ? &sum : &expected));
        cr_assert(!round || sum == expected);
        cr_assert_geq(mntb_cache_in_use(tablebase), (size_t)2 * 10 * 64 * 64);
    }
}

static void *probe_and_preload(void *sum)
{
    uint32_t seed = 1;
    for (int i = 0; i < 60000; i++) {
        mntb_position position = random_position(BOARD(8, 8), &seed);
        mntb_value value;
        *(int64_t *)sum += mntb_probe(tablebase, &position, &value, NULL) ? INT32_MIN : value.plies;
        if (i % 5000 == 0)
            mntb_preload(tablebase, NULL, position.board, 3, NULL, NULL);
    }
    return NULL;
}

Test(cache, threads_go_on_probing_while_their_table_is_replaced)
{
    mntb_buffer table = table_bytes(BOARD(8, 8));
    add_table(BOARD(8, 8));
    int64_t expected, sums[3] = {0};
    ASSERT_OK(probe_many(BOARD(8, 8), 60000, &expected));
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        cr_assert(pthread_create(&threads[i], NULL, probe_and_preload, &sums[i]) == 0);
    for (int round = 0; round < 20; round++) {
        ASSERT_OK(mntb_add_table_memory(tablebase, table.bytes, table.size, NULL, &error));
        ASSERT_OK(probe_many(BOARD(8, 8), 3000, NULL));
    }
    for (int i = 0; i < 3; i++)
        cr_assert(pthread_join(threads[i], NULL) == 0 && sums[i] == expected);
    mntb_buffer_free(&table);
}

Test(cache, the_longest_board_that_is_expanded_keeps_its_values)
{
    mntb_board board = {85, 3};
    add_table(mntb_upright(board));
    int64_t from_blocks, from_expansion;
    ASSERT_OK(probe_many(board, 100000, &from_blocks));
    size_t before = mntb_cache_in_use(tablebase);
    ASSERT_OK(probe_many(board, 300000, NULL));
    cr_assert_gt(mntb_cache_in_use(tablebase), before);
    ASSERT_OK(probe_many(board, 100000, &from_expansion));
    cr_assert_eq(from_expansion, from_blocks);
}
