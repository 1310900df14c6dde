#include "generate/in_memory.h"

#include "probe/table_id.h"

mntb_status in_memory_statistics(mntb_tablebase *tablebase, const mntb_ending *ending,
                                 const mntb_statistics **statistics, mntb_error *error)
{
    mntb_table_id id = mntb_id_of_ending(ending);
    if (mntb_is_dtz(ending))
        return mntb_get_dtz_statistics(tablebase, &id, mntb_name_rule(ending->rule), statistics,
                                       error);
    return mntb_get_table_statistics(tablebase, &id, statistics, error);
}

mntb_status in_memory_find(batch *self, size_t task, mntb_error *error)
{
    const mntb_statistics *statistics;
    mntb_status status =
        in_memory_statistics(self->tablebase, &self->plan.tasks[task].ending, &statistics, error);
    for (int colour = 0; status == MNTB_OK && self->wins && colour < 2; colour++) {
        mntb_longest_win *win = &self->wins[task][colour];
        win->plies = statistics->wins[colour].longest_plies;
        memcpy(win->pieces, statistics->wins[colour].longest, sizeof win->pieces);
    }
    return status;
}

void in_memory_size_cache(batch *self)
{
    if (self->request.goal != BATCH_LONGEST)
        return;
    const batch_plan *plan = &self->plan;
    uint64_t most = 0, all = 0, at_once = 1;
    for (const plan_task *task = plan->tasks; task < plan->tasks + plan->count; task++) {
        uint64_t bytes = task_is_open(task) ? mntb_smaller_cache(&task->ending) : 0;
        all += bytes;
        if (bytes > most) {
            most = bytes;
            at_once = (plan->limits.memory - plan->held) / task->cost.memory;
        }
    }
    most *= at_once < (uint64_t)plan->limits.threads ? at_once : (uint64_t)plan->limits.threads;
    mntb_set_cache_size(self->tablebase, (size_t)(most < all ? most : all));
}

mntb_status in_memory_do(batch *self, size_t task, mntb_solve_options options, task_report *report,
                         mntb_error *error)
{
    const mntb_ending *ending = &self->plan.tasks[task].ending;
    *report = (task_report){.result = TASK_MADE};
    options.smaller = self->tablebase;
    if (!self->plan.tasks[task].table)
        return mntb_solve_longest(ending, &options, self->wins[task], error);
    /* Another thread may add the same table, before or during this solve. */
    if (in_memory_find(self, task, NULL) == MNTB_OK)
        return MNTB_OK;
    mntb_buffer table = {0};
    mntb_status status = mntb_solve_table(ending, &options, &table, error);
    if (status == MNTB_OK && in_memory_find(self, task, NULL) != MNTB_OK) {
        status = mntb_add_table_memory(self->tablebase, table.bytes, table.size, NULL, error);
        report->bytes = table.size;
    }
    mntb_buffer_free(&table);
    return status == MNTB_OK ? in_memory_find(self, task, error) : status;
}
