#define _XOPEN_SOURCE 700 /* nftw */
#include "generate/checkpoint.h"
#include "plans.h"
#include "solve/solve.h"
#include "support/scratch.h"

#include <unistd.h>

TestSuite(checkpoint, .init = enter_scratch, .fini = leave_scratch);

static void expect_file(const char *path, const mntb_buffer *expected)
{
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = malloc(expected->size + 1);
    cr_assert(file && bytes);
    cr_assert_eq(fread(bytes, 1, expected->size + 1, file), expected->size);
    cr_assert_arr_eq(bytes, expected->bytes, expected->size);
    fclose(file);
    free(bytes);
}

static mntb_status write_table(void *file, const void *bytes, size_t size, mntb_error *error)
{
    (void)error;
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    return MNTB_OK;
}

static void start(mntb_solving *work)
{
    mntb_error error;
    work->solver->destroy(work->state);
    cr_assert_eq(work->solver->create(&work->ending, true, &(mntb_solve_options){.threads = 1},
                                      work->team, &work->state, &error),
                 MNTB_OK);
}

/* Nothing is carried from one stretch of steps to the next but the file. */
static void solve_through_checkpoints(mntb_board board, int steps_apart)
{
    mntb_solving work = {.ending = mntb_krk_ending(board), .team = team_of_one()};
    work.solver = mntb_solver_for(&work.ending);
    mntb_error error;
    start(&work);
    bool done = false;
    for (int steps = 1; !done; steps++) {
        cr_assert_eq(work.solver->step(work.state, &done, &error), MNTB_OK);
        if (done || steps % steps_apart)
            continue;
        double fraction = work.solver->fraction_done(work.state);
        cr_assert_eq(checkpoint_save(&work, "state", &error), MNTB_OK, "%s", error.message);
        start(&work);
        cr_assert_eq(checkpoint_load(&work, "state", &error), MNTB_OK, "%s", error.message);
        cr_assert_eq(work.solver->fraction_done(work.state), fraction);
    }
    FILE *file = fopen("table", "wb");
    cr_assert(file);
    cr_assert_eq(work.solver->write(work.state, (mntb_sink){write_table, file}, &error), MNTB_OK);
    fclose(file);
    work.solver->destroy(work.state);

    mntb_buffer expected = {0};
    cr_assert_eq(mntb_solve_table(&work.ending, NULL, &expected, &error), MNTB_OK);
    expect_file("table", &expected);
    mntb_buffer_free(&expected);
}

Test(checkpoint, at_every_level_changes_no_byte)
{
    const mntb_board boards[] = {{1, 1}, {1, 6}, {2, 9}, {3, 3}, {8, 8}, {7, 12}, {17, 17}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
        solve_through_checkpoints(boards[i], 1);
}

static int refuse(void *context, const char *stage, double fraction)
{
    (void)context, (void)stage, (void)fraction;
    return 0;
}

Test(checkpoint, is_given_up_when_the_time_to_stop_has_come)
{
    mntb_solving work = {.ending = ending_named("KQvK", 5, 5), .team = team_of_one()};
    work.solver = mntb_solver_for(&work.ending);
    mntb_error error;
    start(&work);
    cr_assert_eq(checkpoint_save(&work, "state", &error), MNTB_OK);
    work.progress.go_on = refuse;
    cr_assert_eq(checkpoint_save(&work, "other", &error), MNTB_INTERRUPTED);
    cr_assert(access("other", F_OK) != 0 && access("other.part", F_OK) != 0);
    cr_assert_eq(checkpoint_load(&work, "state", &error), MNTB_INTERRUPTED);
    work.solver->destroy(work.state);
}

Test(checkpoint, keeps_blocks_that_are_already_encoded)
{
    solve_through_checkpoints((mntb_board){3, 131}, 19);
    solve_through_checkpoints((mntb_board){26, 27}, 7);
}
