/* Runs the open tasks of a batch on this machine, as schedule.h lays them out. */
#include "generate/batch.h"
#include "generate/in_memory.h"
#include "generate/make.h"

mntb_status batch_do(batch *self, task_order order, task_report *report, mntb_error *error)
{
    const plan_task *task = &self->plan.tasks[order.task];
    mntb_solve_options options = {.threads = order.threads, .progress = order.progress};
    if (self->request.goal != BATCH_FILES)
        return in_memory_do(self, order.task, options, report, error);
    table_order table = {.folder = &self->folder,
                         .team = order.team,
                         .force = self->request.force && task->asked,
                         .wait = order.wait,
                         .checkpoint_seconds = self->request.checkpoint_seconds,
                         .note = batch_note,
                         .context = self};
    return make_table(&table, &task->ending, &options, report, error);
}

static void run_task(batch *self, size_t task, int threads)
{
    task_meter meter = {self, task, 0};
    if (!batch_is_ready(self, task) || !batch_meter_go_on(&meter, NULL, 0))
        return;
    task_report report = self->plan.tasks[task].report;
    task_order order = {
        task, report.result == TASK_BUSY, threads, {batch_meter_go_on, &meter}, team_of_one()};
    mntb_error error;
    mntb_status status = batch_do(self, order, &report, &error);
    batch_record(self, task, report, status == MNTB_OK ? NULL : &error);
    batch_meter_end(&meter);
}

static void run_tier(batch *self, tier_schedule tier)
{
    const size_t *order = self->plan.order;
    if (tier.workers > 1) {
        in_memory_size_cache(self, order + tier.first_small, tier.end - tier.first_small,
                             tier.workers);
#pragma omp parallel for num_threads(tier.workers) schedule(dynamic)
        for (size_t place = tier.first_small; place < tier.end; place++)
            run_task(self, order[place], 1);
    }
    for (size_t place = tier.first_small; place-- > tier.first;) {
        if (!task_is_open(&self->plan.tasks[order[place]]))
            continue;
        in_memory_size_cache(self, order + place, 1, 1);
        run_task(self, order[place], schedule_threads_alone(&self->plan, order[place]));
    }
}

/* The second pass over a tier waits for the tables that other runs were making. */
void batch_run(batch *self)
{
    for (tier_schedule tier = {0}; tier.end < self->plan.count && !self->stopped;) {
        tier = schedule_tier(&self->plan, tier.end);
        run_tier(self, tier);
        run_tier(self, schedule_tier(&self->plan, tier.first));
    }
}
