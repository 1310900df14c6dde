#include "fixture.h"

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
