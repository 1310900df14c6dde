#define _XOPEN_SOURCE 700 /* nftw */
#include "generate/checkpoint.h"
#include "scratch.h"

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

/* Nothing is carried from one stretch of levels to the next but the file. */
static void solve_through_checkpoints(mntb_board board, int levels_apart)
{
    static const rank_team alone = {.size = 1};
    solve_options options = {.threads = 1};
    board_share share;
    mntb_error error;
    cr_assert_eq(share_init(&share, &alone, board, &options, &error), MNTB_OK);
    while (!solver_is_done(&share.solver)) {
        cr_assert_eq(share_step(&share, &error), MNTB_OK);
        int level = share.solver.level;
        if (level % levels_apart)
            continue;
        cr_assert_eq(checkpoint_save(&share, "state", &error), MNTB_OK, "%s", error.message);
        share_free(&share);
        cr_assert_eq(share_init(&share, &alone, board, &options, &error), MNTB_OK);
        cr_assert_eq(checkpoint_load(&share, "state", &error), MNTB_OK, "%s", error.message);
        cr_assert_eq(share.solver.level, level);
    }
    file_draft draft;
    cr_assert_eq(draft_open(&draft, "table", &error), MNTB_OK);
    cr_assert_eq(share_write_table(&share, &draft, &error), MNTB_OK);
    cr_assert_eq(draft_commit(&draft, &error), MNTB_OK);
    share_free(&share);

    mntb_buffer expected = {0};
    cr_assert_eq(solve_make_table(board, &options, &expected, &error), MNTB_OK);
    expect_file("table", &expected);
    mntb_buffer_free(&expected);
}

Test(checkpoint, at_every_level_changes_no_byte)
{
    const mntb_board boards[] = {{1, 1}, {1, 6}, {2, 9}, {3, 3}, {8, 8}, {7, 12}, {17, 17}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
        solve_through_checkpoints(boards[i], 1);
}

Test(checkpoint, keeps_blocks_that_are_already_encoded)
{
    solve_through_checkpoints((mntb_board){3, 131}, 19);
    solve_through_checkpoints((mntb_board){26, 27}, 7);
}
