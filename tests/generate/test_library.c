/* <mntb/generate.h>, as a program would use it. */
#define _XOPEN_SOURCE 700 /* nftw */
#include "support/scratch.h"

#include <mntb/generate.h>
#include <string.h>
#include <unistd.h>

TestSuite(library, .init = enter_scratch, .fini = leave_scratch);

static const mntb_table_id QUEEN_AND_ROOK = {NULL, {5, 4}, "KQvKR"};

static mntb_tablebase *open_empty(void)
{
    mntb_tablebase *tablebase;
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    return tablebase;
}

static void expect_longest(mntb_tablebase *tablebase, const mntb_table_id *table,
                           const mntb_generate_options *options)
{
    int32_t plies;
    mntb_position position;
    mntb_value value;
    size_t count;
    cr_assert_eq(mntb_find_longest(table, options, &plies, &position, NULL), MNTB_OK);
    cr_assert_eq(mntb_probe(tablebase, &position, &value, NULL), MNTB_OK);
    cr_assert(value.outcome == MNTB_WIN && value.plies == plies);
    cr_assert_eq(mntb_best_line(tablebase, &position, NULL, 0, &count, NULL), MNTB_OK);
    cr_assert_eq(count, (size_t)plies);
}

Test(library, makes_tables_in_memory)
{
    mntb_tablebase *tablebase = open_empty();
    cr_assert_eq(mntb_generate(tablebase, &QUEEN_AND_ROOK, NULL, NULL), MNTB_OK);
    expect_longest(tablebase, &QUEEN_AND_ROOK, NULL);
    expect_longest(tablebase, &(mntb_table_id){NULL, {5, 4}, "KRvKQ"}, NULL);
    /* What is there takes no memory to make. */
    cr_assert_eq(
        mntb_generate(tablebase, &QUEEN_AND_ROOK, &(mntb_generate_options){.memory = 1}, NULL),
        MNTB_OK);
    mntb_close(tablebase);
}

Test(library, makes_tables_in_a_folder_and_adds_them)
{
    mntb_generate_options options = {.folder = "a/b:c", .threads = 2};
    cr_assert_eq(mntb_generate(NULL, &QUEEN_AND_ROOK, &options, NULL), MNTB_OK);
    cr_assert_eq(access("a/b:c/KQvKR-4x5.mntb", R_OK), 0);
    options.memory = 1;
    mntb_tablebase *tablebase = open_empty();
    cr_assert_eq(mntb_generate(tablebase, &QUEEN_AND_ROOK, &options, NULL), MNTB_OK);
    expect_longest(tablebase, &QUEEN_AND_ROOK, &options);
    options.force = 1;
    cr_assert_eq(mntb_generate(NULL, &QUEEN_AND_ROOK, &options, NULL), MNTB_OUT_OF_MEMORY);
    mntb_close(tablebase);
}

typedef struct watcher {
    double fraction, stop_at;
} watcher;

static int watch(void *context, const char *stage, double fraction)
{
    watcher *self = context;
    self->fraction = strstr(stage, " of ") ? fraction : 0;
    return self->fraction < self->stop_at;
}

Test(library, goes_on_after_it_was_cancelled)
{
    mntb_tablebase *tablebase = open_empty();
    mntb_board board = {3, 4};
    watcher seen = {.stop_at = 0.3};
    mntb_generate_options options = {.threads = 2, .progress = {watch, &seen}};
    mntb_coverage coverage;
    cr_assert_eq(mntb_generate_all(tablebase, NULL, board, 4, &options, NULL), MNTB_INTERRUPTED);
    cr_assert_eq(mntb_get_coverage(tablebase, NULL, board, &coverage, NULL), MNTB_OK);
    cr_assert_lt(coverage.complete, 4);
    seen.stop_at = 2;
    cr_assert_eq(mntb_generate_all(tablebase, NULL, board, 4, &options, NULL), MNTB_OK);
    cr_assert_float_eq(seen.fraction, 1, 1e-9);
    cr_assert_eq(mntb_get_coverage(tablebase, NULL, board, &coverage, NULL), MNTB_OK);
    cr_assert_eq(coverage.complete, 4);
    mntb_close(tablebase);
}

Test(library, solves_on_demand_only_what_is_small)
{
    mntb_tablebase *tablebase = open_empty();
    mntb_position position;
    mntb_value value;
    cr_assert_eq(mntb_parse_position("k3/4/1K2/2Q1 w", NULL, &position, NULL), MNTB_OK);
    cr_assert_eq(mntb_solve_on_demand_for(tablebase, &position, NULL, NULL), MNTB_OK);
    cr_assert_eq(mntb_probe(tablebase, &position, &value, NULL), MNTB_OK);
    mntb_table_id large = {NULL, {20, 20}, "KQvKR"};
    cr_assert_eq(mntb_solve_on_demand(tablebase, &large, NULL, NULL), MNTB_MISSING_TABLE);
    mntb_close(tablebase);
}

Test(library, refuses_bad_arguments)
{
    mntb_tablebase *tablebase = open_empty();
    mntb_generate_options negative = {.threads = -1};
    cr_assert_eq(mntb_generate(NULL, &QUEEN_AND_ROOK, NULL, NULL), MNTB_INVALID_ARGUMENT);
    cr_assert_eq(mntb_generate(tablebase, NULL, NULL, NULL), MNTB_INVALID_ARGUMENT);
    cr_assert_eq(mntb_generate(tablebase, &QUEEN_AND_ROOK, &negative, NULL), MNTB_INVALID_ARGUMENT);
    cr_assert_eq(
        mntb_generate(tablebase, &QUEEN_AND_ROOK, &(mntb_generate_options){.metric = 3}, NULL),
        MNTB_INVALID_ARGUMENT);
    cr_assert_neq(mntb_generate(tablebase, &(mntb_table_id){NULL, {8, 8}, "KQ"}, NULL, NULL),
                  MNTB_OK);
    cr_assert_eq(mntb_generate_all(tablebase, NULL, (mntb_board){8, 8}, 7, NULL, NULL),
                 MNTB_OVER_LIMIT);
    cr_assert_neq(mntb_generate_all(tablebase, NULL, (mntb_board){0, 8}, 3, NULL, NULL), MNTB_OK);
    cr_assert_eq(mntb_find_longest(&QUEEN_AND_ROOK, NULL, NULL, NULL, NULL), MNTB_INVALID_ARGUMENT);
    cr_assert_eq(mntb_solve_on_demand_for(tablebase, NULL, NULL, NULL), MNTB_INVALID_ARGUMENT);
    mntb_close(tablebase);
}
