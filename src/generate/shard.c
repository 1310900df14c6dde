#include "generate/shard.h"

#include "base/error.h"

/* Consecutive tasks of the plan that one shard will make. */
typedef struct lot {
    size_t first, end;
    double seconds;
} lot;

static bool share_a_board(const plan_task *a, const plan_task *b)
{
    return mntb_same_board(mntb_upright(a->ending.board), mntb_upright(b->ending.board));
}

static size_t lots_by_board(const batch_plan *plan, lot *lots)
{
    size_t count = 0;
    for (size_t task = 0; task < plan->count; task++) {
        if (task == 0 || !share_a_board(&plan->tasks[task - 1], &plan->tasks[task]))
            lots[count++] = (lot){.first = task};
        lots[count - 1].end = task + 1;
        lots[count - 1].seconds += plan->tasks[task].cost.seconds;
    }
    return count;
}

static size_t lots_by_task(const batch_plan *plan, lot *lots)
{
    size_t count = 0;
    for (size_t task = 0; task < plan->count; task++)
        if (plan->tasks[task].asked)
            lots[count++] = (lot){task, task + 1, plan->tasks[task].cost.seconds};
    return count;
}

/* Shards that have whole boards need none of each other's tables. So boards are kept whole, unless
 * one costs more than a shard's share. */
static size_t make_lots(const batch_plan *plan, int shards, lot *lots)
{
    size_t count = lots_by_board(plan, lots);
    double total = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        total += lots[i].seconds;
        most = lots[i].seconds > most ? lots[i].seconds : most;
    }
    return most <= total / shards ? count : lots_by_task(plan, lots);
}

static int costliest_first(const void *left, const void *right)
{
    const lot *a = left, *b = right;
    if (a->seconds != b->seconds)
        return a->seconds > b->seconds ? -1 : 1;
    return a->first > b->first ? -1 : 1;
}

/* Each lot, the costliest first, goes to the shard that has least so far. */
static void deal(batch_plan *plan, shard_choice shard, lot *lots, double *loads)
{
    size_t count = make_lots(plan, shard.count, lots), shards = (size_t)shard.count;
    qsort(lots, count, sizeof *lots, costliest_first);
    for (size_t i = 0; i < count; i++) {
        size_t lightest = i < shards ? i : 0;
        for (size_t other = 1; i >= shards && other < shards; other++)
            lightest = loads[other] < loads[lightest] ? other : lightest;
        loads[lightest] += lots[i].seconds;
        for (size_t task = lots[i].first; task < lots[i].end; task++)
            plan->tasks[task].asked &= lightest + 1 == (size_t)shard.number;
    }
}

mntb_status shard_keep(batch_plan *plan, shard_choice shard, mntb_error *error)
{
    lot *lots = calloc(plan->count + 1, sizeof *lots);
    double *loads = calloc(plan->count + 1, sizeof *loads);
    bool allocated = lots && loads;
    if (allocated)
        deal(plan, shard, lots, loads);
    free(lots);
    free(loads);
    return allocated ? MNTB_OK : mntb_no_memory(error, "the shards");
}
