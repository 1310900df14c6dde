#include "generate/batch.h"

#include "base/error.h"
#include "base/progress.h"
#include "solve/kernel_choice.h"

#include <stdio.h>

static mntb_status plan_batch(batch *self, const mntb_ending *endings, size_t count,
                              mntb_error *error)
{
    const batch_request *request = &self->request;
    bool tables = request->goal != BATCH_LONGEST || request->whole_tables;
    mntb_status status = plan_make(&self->plan, endings, count, tables, request->limits, error);
    if (status == MNTB_OK && request->shard.count > 1)
        status = shard_keep(&self->plan, request->shard, error);
    self->plan.parts = request->parts ? request->parts : 1;
    self->plan.spills = request->goal == BATCH_FILES;
    return status;
}

static mntb_status open_tablebase(batch *self, mntb_error *error)
{
    if (self->request.goal == BATCH_MEMORY) {
        self->tablebase = self->request.tablebase;
        return MNTB_OK;
    }
    if (!(self->wins = calloc(self->plan.count + 1, sizeof *self->wins)))
        return mntb_no_memory(error, "the list of results");
    return mntb_open(self->request.search_path, &self->tablebase, error);
}

mntb_status batch_begin(batch *self, const batch_request *request, const mntb_ending *endings,
                        size_t count, mntb_error *error)
{
    *self = (batch){.request = *request, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!request->checkpoint_seconds)
        self->request.checkpoint_seconds = BATCH_CHECKPOINT_SECONDS;
    mntb_kernel kernel;
    mntb_status status = mntb_choose_kernel(NULL, &kernel, error);
    if (status == MNTB_OK && request->goal == BATCH_FILES)
        status = folder_choose(&self->folder, request->folder, request->search_path, error);
    if (status == MNTB_OK)
        status = plan_batch(self, endings, count, error);
    self->total = self->plan.count;
    if (status == MNTB_OK && request->goal != BATCH_FILES)
        status = open_tablebase(self, error);
    return status;
}

void batch_free(batch *self)
{
    if (self->tablebase != self->request.tablebase)
        mntb_close(self->tablebase);
    free(self->wins);
    plan_free(&self->plan);
    *self = (batch){0};
}

void batch_note(void *context, const char *text)
{
    batch *self = context;
    pthread_mutex_lock(&self->lock);
    if (self->request.note)
        self->request.note(self->request.context, text);
    pthread_mutex_unlock(&self->lock);
}

void batch_fail(batch *self, const mntb_error *failure)
{
    batch_note(self, failure->message);
    pthread_mutex_lock(&self->lock);
    if (self->failure.status == MNTB_OK)
        self->failure = *failure;
    pthread_mutex_unlock(&self->lock);
}

void batch_record(batch *self, size_t task, task_report report, const mntb_error *failure)
{
    bool stopped = failure && failure->status == MNTB_INTERRUPTED;
    if (failure)
        report.result = stopped ? TASK_UNFINISHED : TASK_FAILED;
    if (failure && !stopped && !self->request.dry_run)
        batch_fail(self, failure);
    pthread_mutex_lock(&self->lock);
    self->plan.tasks[task].report = report;
    self->settled += !task_is_open(&self->plan.tasks[task]);
    self->stopped |= stopped;
    self->label.text[0] = '\0';
    pthread_mutex_unlock(&self->lock);
}

bool batch_is_ready(batch *self, size_t task)
{
    const batch_plan *plan = &self->plan;
    const plan_task *waiting = &plan->tasks[task];
    bool ready = task_is_open(waiting);
    for (size_t i = waiting->first_need; task_is_open(waiting) && i < waiting->needs_end; i++) {
        const plan_task *need = &plan->tasks[plan->needs[i]];
        ready &= !task_is_open(need) && need->report.result != TASK_FAILED;
        if (need->report.result != TASK_FAILED)
            continue;
        mntb_error error;
        mntb_set_error(&error, MNTB_MISSING_TABLE, "%s needs %s, which could not be made",
                       plan_task_name(plan, task).text, plan_task_name(plan, plan->needs[i]).text);
        batch_record(self, task, waiting->report, &error);
    }
    return ready;
}

static void warn_of_small_disk(batch *self)
{
    double room = (double)folder_free_space(&self->folder);
    double needed =
        (double)schedule_forecast(&self->plan, 0, self->request.checkpoint_seconds).disk;
    char text[sizeof self->folder.path + 128];
    snprintf(text, sizeof text, "warning: the run needs about %.1f MiB, and %s has %.1f MiB free",
             needed / (1 << 20), self->folder.path, room / (1 << 20));
    if (needed > room)
        batch_note(self, text);
}

void batch_prepare(batch *self)
{
    if (self->request.goal != BATCH_FILES || self->settled == self->total || self->stopped)
        return;
    mntb_error error;
    if (self->request.dry_run || folder_create(&self->folder, &error) == MNTB_OK) {
        warn_of_small_disk(self);
        return;
    }
    batch_fail(self, &error);
    for (size_t task = 0; task < self->plan.count; task++)
        if (task_is_open(&self->plan.tasks[task]))
            batch_record(self, task, (task_report){.result = TASK_FAILED}, NULL);
}

static void label(batch *self, size_t task)
{
    if (self->plan.count == 1)
        self->label = plan_task_name(&self->plan, task);
    else
        snprintf(self->label.text, sizeof self->label.text, "%zu of %zu tables", self->settled,
                 self->total);
}

int batch_meter_go_on(void *meter, const char *stage, double fraction)
{
    (void)stage;
    task_meter *running = meter;
    batch *self = running->batch;
    pthread_mutex_lock(&self->lock);
    self->done_seconds +=
        (fraction - running->fraction) * self->plan.tasks[running->task].cost.seconds;
    running->fraction = fraction;
    if (!self->label.text[0])
        label(self, running->task);
    double done = self->done_seconds / self->total_seconds;
    self->stopped |= !mntb_go_on(self->request.progress, self->label.text, done < 1 ? done : 1);
    bool going = !self->stopped;
    pthread_mutex_unlock(&self->lock);
    return going;
}

void batch_meter_end(task_meter *meter)
{
    batch_meter_go_on(meter, NULL, !task_is_open(&meter->batch->plan.tasks[meter->task]));
}

mntb_status batch_finish(batch *self, mntb_error *error)
{
    bool wrote = false, missed_checkpoint = false;
    for (size_t task = 0; task < self->plan.count; task++) {
        wrote |= self->plan.tasks[task].report.bytes > 0;
        missed_checkpoint |= self->plan.tasks[task].report.missed_checkpoint;
    }
    mntb_error unsynced;
    if (wrote && self->request.goal == BATCH_FILES &&
        folder_sync(&self->folder, &unsynced) != MNTB_OK)
        batch_fail(self, &unsynced);
    if (self->settled < self->total)
        return MNTB_FAIL(error, MNTB_INTERRUPTED, "stopped with %zu of %zu tables unfinished",
                         self->total - self->settled, self->total);
    if (self->failure.status == MNTB_OK && missed_checkpoint)
        return MNTB_FAIL(error, MNTB_WRITE_FAILED,
                         "the tables were made, but a checkpoint could not be written");
    if (self->failure.status != MNTB_OK && error)
        *error = self->failure;
    return self->failure.status;
}
