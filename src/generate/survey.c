/* Before any task starts, the survey settles those whose tables are there, and those that cannot be
 * made. So refusals come at once, and no smaller table is made for the sake of a refused one. */
#include "base/error.h"
#include "base/progress.h"
#include "generate/batch.h"
#include "generate/in_memory.h"

#include <stdio.h>

static void look_in_folder(batch *self, size_t task)
{
    plan_task *found = &self->plan.tasks[task];
    bool force = self->request.force && found->asked;
    table_files files;
    folder_name_files(&self->folder, &found->ending, &files);
    mntb_error reason;
    file_state state = folder_inspect(&files, !force, &reason);
    if (state == FILE_IN_THE_WAY)
        batch_record(self, task, (task_report){.blocked = true}, &reason);
    found->report.damaged = state == FILE_DAMAGED && !force;
    if (state != FILE_SOUND || force)
        return;
    if (!self->request.dry_run)
        folder_tidy(&files);
    batch_record(self, task, (task_report){.result = TASK_KEPT}, NULL);
}

/* A damaged table fails its task. */
static void look_in_tablebase(batch *self, size_t task)
{
    mntb_error error;
    mntb_status status = in_memory_find(self, task, &error);
    if (status != MNTB_MISSING_TABLE)
        batch_record(self, task, (task_report){.result = TASK_KEPT},
                     status == MNTB_OK ? NULL : &error);
}

static void refuse_unless_it_fits(batch *self, size_t task)
{
    mntb_error error;
    if (task_is_open(&self->plan.tasks[task]) &&
        plan_check_memory(&self->plan, task, &error) != MNTB_OK)
        batch_record(self, task, self->plan.tasks[task].report, &error);
}

/* A table can compress far better than its estimate, so it is refused only if the disk has less
 * than a quarter of that. batch_prepare warns of a smaller shortfall, and of any in a dry run. */
static void refuse_unless_the_disk_will_do(batch *self, size_t task, uint64_t room)
{
    if (!task_is_open(&self->plan.tasks[task]))
        return;
    uint64_t file = self->plan.tasks[task].cost.disk, spill = schedule_spill(&self->plan, task);
    if ((file + spill) / 4 <= room)
        return;
    mntb_error error;
    mntb_set_error(
        &error, MNTB_WRITE_FAILED,
        "%s needs about %.1f MiB of disk for its file and %.1f MiB to spill to; %.300s has "
        "%.1f MiB free",
        plan_task_name(&self->plan, task).text, (double)file / (1 << 20), (double)spill / (1 << 20),
        self->folder.path, (double)room / (1 << 20));
    batch_record(self, task, (task_report){0}, &error);
}

/* Marks the tasks that this one needs. A table that is kept still needs them, to be probed; longest
 * wins that are already known do not. */
static void mark_needs(batch *self, const plan_task *task)
{
    bool known = self->request.goal == BATCH_LONGEST && !task_is_open(task);
    for (size_t i = task->first_need; i < task->needs_end; i++)
        self->plan.tasks[self->plan.needs[i]].needed |=
            !known && task->report.result != TASK_FAILED;
}

static void look(batch *self, size_t task)
{
    char stage[48];
    size_t count = self->plan.count;
    snprintf(stage, sizeof stage, "checking %zu tables", count);
    double fraction = 1 - (double)(task + 1) / (double)count;
    self->stopped = self->stopped || !mntb_go_on(self->request.progress, stage, fraction);
    if (self->stopped)
        return;
    (self->request.goal == BATCH_FILES ? look_in_folder : look_in_tablebase)(self, task);
    refuse_unless_it_fits(self, task);
}

/* Goes from the largest endings down, and drops the tasks that nothing needs. With `looking`, it
 * first looks for each needed task's table, since a task that fails needs no others. */
static void sweep(batch *self, bool looking)
{
    batch_plan *plan = &self->plan;
    for (size_t number = 0; number < plan->count; number++)
        plan->tasks[number].needed = plan->tasks[number].asked;
    for (size_t number = plan->count; number-- > 0;) {
        plan_task *task = &plan->tasks[number];
        if (task->needed) {
            if (looking)
                look(self, number);
            mark_needs(self, task);
        } else if (task_is_open(task)) {
            task->report.result = TASK_NEEDLESS;
            self->total--;
        }
    }
}

void batch_survey(batch *self)
{
    batch_plan *plan = &self->plan;
    uint64_t room = plan->spills ? folder_free_space(&self->folder) : 0;
    sweep(self, true);
    for (size_t task = 0; task < plan->count && self->request.goal != BATCH_FILES; task++)
        plan->held += task_is_open(&plan->tasks[task]) ? plan->tasks[task].cost.disk : 0;
    for (size_t task = 0; task < plan->count && !self->stopped; task++) {
        refuse_unless_it_fits(self, task);
        if (plan->spills && !self->request.dry_run)
            refuse_unless_the_disk_will_do(self, task, room);
        batch_is_ready(self, task);
    }
    sweep(self, false);
    for (size_t task = 0; task < plan->count; task++)
        self->total_seconds +=
            task_is_open(&plan->tasks[task]) ? plan->tasks[task].cost.seconds : 0;
}
