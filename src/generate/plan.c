#include "generate/plan.h"

#include "base/error.h"
#include "base/system/resources.h"
#include "solve/tasks/tasks.h"

static mntb_status no_memory(mntb_error *error)
{
    return mntb_no_memory(error, "the list of tables");
}

static int board_by_board(const void *left, const void *right)
{
    const mntb_ending *a = &((const plan_task *)left)->ending;
    const mntb_ending *b = &((const plan_task *)right)->ending;
    mntb_board first = mntb_upright(a->board), second = mntb_upright(b->board);
    if (first.files != second.files)
        return first.files - second.files;
    return first.ranks != second.ranks ? first.ranks - second.ranks : mntb_compare_endings(a, b);
}

size_t plan_find(const batch_plan *plan, const mntb_ending *ending)
{
    plan_task key = {.ending = mntb_stored_ending(ending, NULL)};
    const plan_task *found = bsearch(&key, plan->tasks, plan->count, sizeof key, board_by_board);
    return found ? (size_t)(found - plan->tasks) : plan->count;
}

/* Sorts the list, drops its duplicates, and points the plan's tasks at it. */
static mntb_status sort_tasks(batch_plan *plan, mntb_buffer *list, mntb_error *error)
{
    plan_task *tasks = plan->tasks = (plan_task *)list->bytes;
    if (list->failed)
        return no_memory(error);
    size_t count = list->size / sizeof *tasks;
    if (count)
        qsort(tasks, count, sizeof *tasks, board_by_board);
    plan->count = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || board_by_board(&tasks[i], &tasks[plan->count - 1]) != 0)
            tasks[plan->count++] = tasks[i];
    list->size = plan->count * sizeof *tasks;
    if (plan->count > PLAN_MAX_TASKS)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "the batch has more than %d tables, the limit",
                         PLAN_MAX_TASKS);
    return MNTB_OK;
}

/* Lists each task's needs, and appends to `missing` those that are no task yet. */
static void link_tasks(batch_plan *plan, mntb_buffer *needs, mntb_buffer *missing)
{
    needs->size = missing->size = 0;
    for (plan_task *task = plan->tasks; task < plan->tasks + plan->count; task++) {
        mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS];
        int count = mntb_smaller_endings(&task->ending, smaller);
        task->first_need = needs->size / sizeof(size_t);
        task->needs_end = task->first_need + (size_t)count;
        for (int i = 0; i < count; i++) {
            size_t need = plan_find(plan, &smaller[i]);
            mntb_buffer_append(needs, &need, sizeof need);
            if (need == plan->count)
                mntb_buffer_append(missing, &(plan_task){.ending = smaller[i]}, sizeof *task);
        }
    }
}

static mntb_status list_tasks(batch_plan *plan, const mntb_ending *endings, size_t count,
                              mntb_error *error)
{
    mntb_buffer list = {0}, needs = {0}, missing = {0};
    mntb_buffer_reserve(&list, count * sizeof(plan_task));
    for (size_t i = 0; i < count; i++) {
        plan_task task = {.ending = mntb_stored_ending(&endings[i], NULL), .asked = true};
        mntb_buffer_append(&list, &task, sizeof task);
    }
    mntb_status status;
    while ((status = sort_tasks(plan, &list, error)) == MNTB_OK) {
        link_tasks(plan, &needs, &missing);
        list.failed = needs.failed || missing.failed;
        if (!missing.size && !list.failed)
            break;
        mntb_buffer_append(&list, missing.bytes, missing.size);
    }
    plan->needs = (size_t *)needs.bytes;
    mntb_buffer_free(&missing);
    return status;
}

static void estimate_tasks(batch_plan *plan, bool tables)
{
    plan_task *end = plan->tasks + plan->count;
    for (plan_task *task = plan->tasks; task < end; task++) {
        task->table = tables;
        for (size_t i = task->first_need; i < task->needs_end; i++)
            plan->tasks[plan->needs[i]].table = true;
    }
    for (size_t number = plan->count; number-- > 0;) {
        plan_task *task = &plan->tasks[number];
        task->cost = mntb_estimate(&task->ending, (mntb_workload){task->table, 1, 1});
        task->most_threads = mntb_solve_threads(&task->ending, plan->limits.threads);
        task->chain_seconds += task->cost.seconds;
        for (size_t i = task->first_need; i < task->needs_end; i++) {
            plan_task *need = &plan->tasks[plan->needs[i]];
            if (need->chain_seconds < task->chain_seconds)
                need->chain_seconds = task->chain_seconds;
        }
    }
}

typedef struct ranking {
    double seconds;
    size_t task;
} ranking;

static int first_to_start(const void *left, const void *right)
{
    const ranking *a = left, *b = right;
    if (a->seconds != b->seconds)
        return a->seconds > b->seconds ? -1 : 1;
    return a->task < b->task ? -1 : 1;
}

static mntb_status order_tasks(batch_plan *plan, mntb_error *error)
{
    ranking *ranked = calloc(plan->count + 1, sizeof *ranked);
    if (!ranked || !(plan->order = calloc(plan->count + 1, sizeof *plan->order))) {
        free(ranked);
        return no_memory(error);
    }
    for (size_t task = 0; task < plan->count; task++)
        ranked[task] = (ranking){plan->tasks[task].chain_seconds, task};
    qsort(ranked, plan->count, sizeof *ranked, first_to_start);
    for (size_t place = 0; place < plan->count; place++)
        plan->order[place] = ranked[place].task;
    free(ranked);
    return MNTB_OK;
}

uint64_t plan_default_memory(void)
{
    return system_memory() / 8 * 7;
}

mntb_status plan_make(batch_plan *plan, const mntb_ending *endings, size_t count, bool tables,
                      plan_limits limits, mntb_error *error)
{
    int threads = system_threads(limits.threads);
    *plan = (batch_plan){.parts = 1,
                         .limits = {threads < TASK_MAX_SLOTS ? threads : TASK_MAX_SLOTS,
                                    limits.memory ? limits.memory : plan_default_memory()}};
    mntb_status status = list_tasks(plan, endings, count, error);
    if (status != MNTB_OK)
        return status;
    estimate_tasks(plan, tables);
    return order_tasks(plan, error);
}

void plan_free(batch_plan *plan)
{
    free(plan->tasks);
    free(plan->needs);
    free(plan->order);
    *plan = (batch_plan){0};
}

void plan_use_one_thread(batch_plan *plan)
{
    plan->limits.threads = 1;
    for (size_t task = 0; task < plan->count; task++)
        plan->tasks[task].most_threads = 1;
}

mntb_ending_name plan_task_name(const batch_plan *plan, size_t task)
{
    return mntb_name_of_ending(&plan->tasks[task].ending);
}

uint64_t plan_task_memory(const batch_plan *plan, size_t task, int threads)
{
    const plan_task *self = &plan->tasks[task];
    mntb_workload workload = {self->table, threads, plan->parts};
    return plan->held + (plan->spills ? mntb_least_memory(&self->ending, workload)
                                      : mntb_estimate(&self->ending, workload).memory);
}

mntb_status plan_check_memory(const batch_plan *plan, size_t task, mntb_error *error)
{
    uint64_t needed = plan_task_memory(plan, task, 1);
    if (needed <= plan->limits.memory)
        return MNTB_OK;
    bool tiny = plan->limits.memory < 1 << 20;
    return MNTB_FAIL(
        error, MNTB_OUT_OF_MEMORY, "%s needs about %.1f MiB of memory%s; the limit is %.1f %s",
        plan_task_name(plan, task).text, (double)needed / (1 << 20),
        plan->parts > 1 ? " on each rank" : "",
        (double)plan->limits.memory / (tiny ? 1 << 10 : 1 << 20), tiny ? "KiB" : "MiB");
}
