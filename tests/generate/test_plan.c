#define _XOPEN_SOURCE 700 /* nftw */
#include "codec/krk/tile.h"
#include "generate/memory.h"
#include "generate/plan.h"
#include "scratch.h"

#include <string.h>
#include <sys/stat.h>

enum {
    SIDES = 40,
    BOARDS = SIDES * SIDES,
    TASKS = SIDES * (SIDES + 1) / 2
};

static batch_plan plan_all(bool backwards)
{
    static mntb_board boards[BOARDS];
    for (int i = 0; i < BOARDS; i++)
        boards[backwards ? BOARDS - 1 - i : i] = (mntb_board){1 + i / SIDES, 1 + i % SIDES};
    batch_plan plan;
    cr_assert_eq(batch_plan_make(&plan, boards, BOARDS, true, (batch_limits){0}, NULL), MNTB_OK);
    return plan;
}

Test(plan, holds_a_board_and_its_transpose_once)
{
    batch_plan plan = plan_all(false);
    cr_assert_eq(plan.count, TASKS);
    size_t task = batch_plan_find(&plan, (mntb_board){9, 4});
    cr_assert(task < TASKS && mntb_same_board(plan.tasks[task].board, (mntb_board){4, 9}));
    cr_assert_eq(batch_plan_find(&plan, (mntb_board){4, SIDES + 1}), TASKS);
    batch_plan_free(&plan);
}

static void check_shards(int shards)
{
    batch_plan whole = plan_all(false);
    int dealt[TASKS] = {0};
    double lightest = 1e300, heaviest = 0;
    for (int shard = 0; shard < shards; shard++) {
        batch_plan hand = plan_all(shard % 2);
        cr_assert_eq(batch_plan_keep_shard(&hand, shard, shards, NULL), MNTB_OK);
        double load = 0;
        for (size_t task = 0; task < hand.count; task++) {
            dealt[batch_plan_find(&whole, hand.tasks[task].board)]++;
            load += hand.tasks[task].cost.seconds;
        }
        lightest = load < lightest ? load : lightest;
        heaviest = load > heaviest ? load : heaviest;
        batch_plan_free(&hand);
    }
    for (size_t task = 0; task < TASKS; task++)
        cr_assert_eq(dealt[task], 1);
    cr_assert(shards > 16 || heaviest < 1.01 * lightest, "%d shards are uneven", shards);
    batch_plan_free(&whole);
}

Test(plan, shards_cover_it_once_at_even_cost_in_any_order)
{
    for (int shards = 1; shards <= 16; shards++)
        check_shards(shards);
    check_shards(TASKS + 3);
}

Test(tiles, cover_the_planes_in_whole_blocks)
{
    const mntb_board boards[] = {{1, 1}, {8, 8}, {17, 17}, {3, 500}, {65, 70}, {1024, 1024}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
        for (int count = 1; count < 70; count++) {
            mntb_layout layout = mntb_layout_of(boards[i]);
            int32_t next = 0;
            for (int number = 0; number < count; number++) {
                mntb_tile tile = mntb_tile_at(&layout, number, count);
                cr_assert(tile.first == next);
                cr_assert(tile.first == tile.end ||
                          mntb_patches_before(&layout, tile.first) <
                              mntb_patches_before(&layout, tile.first + 1));
                cr_assert(tile.first == tile.end ||
                          (mntb_tile_number(&layout, tile.first, count) == number &&
                           mntb_tile_number(&layout, tile.end - 1, count) == number));
                next = tile.end;
            }
            cr_assert_eq(next, layout.planes);
        }
}

TestSuite(cgroup, .init = enter_scratch, .fini = leave_scratch);

static void put_file(const char *path, const char *text)
{
    char folder[128];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

Test(cgroup, version_2_takes_the_least_limit_on_the_way_up)
{
    cr_assert_eq(batch_cgroup_memory("self", "fs"), UINT64_MAX);
    put_file("self", "0::/slurm/job/step\n");
    put_file("fs/slurm/job/step/memory.max", "max\n");
    cr_assert_eq(batch_cgroup_memory("self", "fs"), UINT64_MAX);
    put_file("fs/slurm/job/memory.max", "5000000000\n");
    put_file("fs/slurm/memory.max", "9000000000\n");
    cr_assert_eq(batch_cgroup_memory("self", "fs"), 5000000000);
}

Test(cgroup, version_1_in_a_container_has_its_limit_at_the_root)
{
    put_file("self", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\nnonsense\n0::/\n");
    put_file("fs/memory/memory.limit_in_bytes", "268435456\n");
    cr_assert_eq(batch_cgroup_memory("self", "fs"), 268435456);
}
