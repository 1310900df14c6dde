#include "generate/plan.h"

#include "base/error.h"
#include "generate/memory.h"

#include <omp.h>

static batch_task task_of(mntb_board board, bool tables)
{
    return (batch_task){mntb_upright(board), solve_estimate(board, tables, 1), false};
}

static int costliest_first(const void *left, const void *right)
{
    const batch_task *a = left, *b = right;
    if (a->cost.seconds != b->cost.seconds)
        return a->cost.seconds > b->cost.seconds ? -1 : 1;
    return a->board.files != b->board.files ? b->board.files - a->board.files
                                            : b->board.ranks - a->board.ranks;
}

mntb_status batch_plan_make(batch_plan *plan, const mntb_board *boards, size_t count, bool tables,
                            batch_limits limits, mntb_error *error)
{
    *plan = (batch_plan){.tables = tables,
                         .parts = 1,
                         .limits = {limits.threads ? limits.threads : omp_get_max_threads(),
                                    limits.memory ? limits.memory : batch_default_memory()}};
    batch_task *tasks = plan->tasks = calloc(count + 1, sizeof *tasks);
    if (!tasks)
        return mntb_no_memory(error, "the list of boards");
    for (size_t i = 0; i < count; i++)
        tasks[i] = task_of(boards[i], tables);
    qsort(tasks, count, sizeof *tasks, costliest_first);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || !mntb_same_board(tasks[i].board, tasks[plan->count - 1].board))
            tasks[plan->count++] = tasks[i];
    return MNTB_OK;
}

void batch_plan_free(batch_plan *plan)
{
    free(plan->tasks);
    *plan = (batch_plan){0};
}

size_t batch_plan_find(const batch_plan *plan, mntb_board board)
{
    batch_task key = task_of(board, plan->tables);
    const batch_task *found = bsearch(&key, plan->tasks, plan->count, sizeof key, costliest_first);
    return found ? (size_t)(found - plan->tasks) : plan->count;
}

/* Each task in turn goes to the hand that holds least. */
mntb_status batch_plan_keep_shard(batch_plan *plan, int shard, int shards, mntb_error *error)
{
    size_t hands = (size_t)shards < plan->count ? (size_t)shards : plan->count, kept = 0;
    double *loads = calloc(hands + 1, sizeof *loads);
    if (!loads)
        return mntb_no_memory(error, "the shards");
    for (size_t i = 0; i < plan->count; i++) {
        size_t lightest = i < hands ? i : 0;
        for (size_t hand = 1; i >= hands && hand < hands; hand++)
            lightest = loads[hand] < loads[lightest] ? hand : lightest;
        loads[lightest] += plan->tasks[i].cost.seconds;
        if (lightest == (size_t)shard)
            plan->tasks[kept++] = plan->tasks[i];
    }
    plan->count = kept;
    free(loads);
    return MNTB_OK;
}

uint64_t batch_task_memory(const batch_plan *plan, size_t task, int threads)
{
    return solve_estimate_share(plan->tasks[task].board, plan->tables, threads, plan->parts).memory;
}

mntb_status batch_check_memory(const batch_plan *plan, size_t task, mntb_error *error)
{
    mntb_board board = plan->tasks[task].board;
    uint64_t needed = batch_task_memory(plan, task, 1);
    if (needed <= plan->limits.memory)
        return MNTB_OK;
    return MNTB_FAIL(
        error, MNTB_OUT_OF_MEMORY, "%dx%d needs about %.1f MiB of memory%s; the limit is %.1f MiB",
        board.files, board.ranks, (double)needed / (1 << 20),
        plan->parts > 1 ? " on each rank" : "", (double)plan->limits.memory / (1 << 20));
}
