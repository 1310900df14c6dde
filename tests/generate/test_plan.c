#include "generate/shard.h"
#include "plans.h"

enum {
    MOST_SHARDS = 8,
    SIDES = 40,
    BOARDS = SIDES * SIDES,
    TASKS = SIDES * (SIDES + 1) / 2
};

static batch_plan plan_all(int sides, int men, bool backwards)
{
    static mntb_board boards[BOARDS];
    int count = sides * sides;
    for (int i = 0; i < count; i++)
        boards[backwards ? count - 1 - i : i] = (mntb_board){1 + i / sides, 1 + i % sides};
    return plan_of(boards, (size_t)count, men, (plan_limits){0});
}

static size_t find(const batch_plan *plan, const char *material, int files, int ranks)
{
    mntb_ending ending = ending_named(material, files, ranks);
    return plan_find(plan, &ending);
}

Test(plan, holds_a_board_and_its_transpose_once)
{
    batch_plan plan = plan_all(SIDES, 0, false);
    cr_assert_eq(plan.count, TASKS);
    size_t task = find(&plan, "KvKR", 9, 4);
    cr_assert(task < TASKS && mntb_same_board(plan.tasks[task].ending.board, (mntb_board){4, 9}));
    cr_assert_eq(find(&plan, "KRvK", 4, SIDES + 1), TASKS);
    plan_free(&plan);
}

Test(plan, adds_all_that_an_ending_leads_to)
{
    static const char *const needed[] = {"KQvK",  "KRvK",  "KBvK",  "KNvK",  "KPvK",
                                         "KQvKR", "KRvKR", "KRvKB", "KRvKN", "KRvKP"};
    mntb_ending ending = ending_named("KPvKR", 6, 5);
    batch_plan plan;
    cr_assert_eq(plan_make(&plan, &ending, 1, false, (plan_limits){0}, NULL), MNTB_OK);
    cr_assert_eq(plan.count, sizeof needed / sizeof *needed);
    for (size_t i = 0; i < plan.count; i++) {
        size_t task = find(&plan, needed[i], 6, 5);
        cr_assert_lt(task, plan.count);
        cr_assert_eq(plan.tasks[task].asked, i + 1 == plan.count);
        cr_assert_neq(plan.tasks[task].table, plan.tasks[task].asked);
    }
    plan_free(&plan);
}

Test(plan, starts_every_task_after_its_needs)
{
    batch_plan plan = plan_of(&(mntb_board){8, 8}, 1, 5, (plan_limits){0});
    cr_assert_eq(plan.count, 5 + 30 + 110);
    bool started[5 + 30 + 110] = {0};
    for (size_t place = 0; place < plan.count; place++) {
        const plan_task *task = &plan.tasks[plan.order[place]];
        for (size_t i = task->first_need; i < task->needs_end; i++)
            cr_assert(plan.needs[i] < plan.order[place] && started[plan.needs[i]]);
        started[plan.order[place]] = true;
    }
    plan_free(&plan);
}

/* Returns the number of needs that lie in another shard. */
static int check_shards(int sides, int men, int shards, double tolerance)
{
    int dealt[TASKS] = {0}, foreign = 0;
    double lightest = 1e300, heaviest = 0;
    size_t count = 0;
    for (int shard = 1; shard <= shards; shard++) {
        batch_plan part = plan_all(sides, men, shard % 2);
        cr_assert_leq(count = part.count, TASKS);
        cr_assert_eq(shard_keep(&part, (shard_choice){shard, shards}, NULL), MNTB_OK);
        double load = 0;
        for (const plan_task *task = part.tasks; task < part.tasks + count; task++) {
            dealt[task - part.tasks] += task->asked;
            load += task->asked ? task->cost.seconds : 0;
            for (size_t i = task->first_need; task->asked && i < task->needs_end; i++)
                foreign += !part.tasks[part.needs[i]].asked;
        }
        lightest = load < lightest ? load : lightest;
        heaviest = load > heaviest ? load : heaviest;
        plan_free(&part);
    }
    for (size_t task = 0; task < count; task++)
        cr_assert_eq(dealt[task], 1);
    cr_assert(!tolerance || heaviest < tolerance * lightest, "%d shards are uneven", shards);
    return foreign;
}

Test(plan, shards_cover_it_once_at_even_cost_in_any_order)
{
    for (int shards = 1; shards <= 16; shards += 3)
        check_shards(SIDES, 0, shards, 1.01);
    check_shards(4, 0, 13, 0);
}

/* Runs shards at once in one folder, on a thread each, and gives the estimated time at which each
 * has all its tables. A shard takes the first table that it needs and that can start. */
static void run_shards_together(const batch_plan *parts, int shards, double *ends)
{
    double made_at[TASKS] = {0}, clocks[MOST_SHARDS] = {0};
    for (size_t left = parts->count; left;) {
        int shard = 0;
        for (int other = 1; other < shards; other++)
            shard = clocks[other] < clocks[shard] ? other : shard;
        const batch_plan *plan = &parts[shard];
        double now = clocks[shard];
        clocks[shard] += 0.01;
        for (size_t place = 0; place < plan->count; place++) {
            const plan_task *task = &plan->tasks[plan->order[place]];
            bool ready = task->needed && !made_at[plan->order[place]];
            for (size_t i = task->first_need; ready && i < task->needs_end; i++)
                ready = made_at[plan->needs[i]] && made_at[plan->needs[i]] <= now;
            if (ready) {
                made_at[plan->order[place]] = clocks[shard] = now + task->cost.seconds;
                left--;
                break;
            }
        }
    }
    for (int shard = 0; shard < shards; shard++)
        for (size_t task = 0; task < parts->count; task++)
            if (parts[shard].tasks[task].needed && made_at[task] > ends[shard])
                ends[shard] = made_at[task];
}

Test(plan, shards_of_one_board_that_share_a_folder_end_within_half_of_their_share)
{
    for (int shards = 2; shards <= MOST_SHARDS; shards *= 2) {
        batch_plan parts[MOST_SHARDS];
        double ends[MOST_SHARDS] = {0}, share = 0;
        for (int shard = 0; shard < shards; shard++) {
            batch_plan *plan = &parts[shard];
            *plan = plan_of(&(mntb_board){8, 8}, 1, 5, (plan_limits){1, UINT64_MAX});
            cr_assert_eq(shard_keep(plan, (shard_choice){shard + 1, shards}, NULL), MNTB_OK);
            for (size_t number = plan->count; number-- > 0;) {
                plan_task *task = &plan->tasks[number];
                share += task->asked ? task->cost.seconds / shards : 0;
                task->needed |= task->asked;
                for (size_t i = task->first_need; i < task->needs_end; i++)
                    plan->tasks[plan->needs[i]].needed |= task->needed;
            }
        }
        run_shards_together(parts, shards, ends);
        for (int shard = 0; shard < shards; shard++) {
            cr_assert_float_eq(ends[shard] / share, 1, 0.5, "shard %d of %d", shard + 1, shards);
            plan_free(&parts[shard]);
        }
    }
}

Test(plan, shards_take_whole_boards_if_there_are_enough)
{
    cr_assert_eq(check_shards(5, 4, 2, 1.5), 0);
    cr_assert_gt(check_shards(5, 4, 12, 0), 0);
}
