#include "generate/make.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/system/temporary.h"
#include "generate/checkpoint.h"

#include <math.h>
#include <omp.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

/* With less unsaved work than this, a stop writes no checkpoint. */
static const double WORTH_SAVING_SECONDS = 1;
/* Work goes on for at least this many times as long as the last checkpoint took. */
static const double WORK_PER_CHECKPOINT = 10;

typedef struct table_maker {
    const table_order *order;
    const mntb_solve_options *options;
    task_report *report;
    table_files files;
    temporary_file temporary;
    mntb_tablebase *smaller;
    mntb_solving work;
    double resumed_fraction; /* done by earlier runs, and so left out of this one's progress */
    double saved_at, next_checkpoint;
    atomic_bool pause; /* asks the solver to end its step, so that a checkpoint can be saved */
    bool stopping;
    bool abandoning; /* it is stopping, and has too little work to save */
} table_maker;

__attribute__((format(printf, 2, 3))) static void note(const table_maker *self, const char *format,
                                                       ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (team_leads(self->order->team))
        self->order->note(self->order->context, text);
}

static mntb_status stopped(const table_maker *self, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_INTERRUPTED, "stopped before %s was made", self->files.table.text);
}

static mntb_status lock_table(table_maker *self, mntb_error *error)
{
    for (bool waiting = false;; waiting = true) {
        mntb_status status = temporary_open(&self->temporary, self->files.table.text, error);
        if (status != MNTB_OK || temporary_is_held(&self->temporary) || !self->order->wait)
            return status;
        if (!waiting)
            note(self, "waiting for another run, which is making %s", self->files.table.text);
        if (!mntb_go_on(self->options->progress, "waiting", 0))
            return stopped(self, error);
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
}

/* Takes the table's lock, and decides whether to make, keep or replace it. The survey has looked
 * already, but without the lock, so another run may have finished the table since. */
static mntb_status decide(table_maker *self, task_result *result, mntb_error *error)
{
    mntb_status status = lock_table(self, error);
    *result = temporary_is_held(&self->temporary) ? TASK_MADE : TASK_BUSY;
    if (status != MNTB_OK || *result == TASK_BUSY)
        return status;
    bool force = self->order->force;
    mntb_error reason;
    file_state state = folder_inspect(&self->files, !force, &reason);
    if (state == FILE_IN_THE_WAY)
        return MNTB_FAIL(error, reason.status, "%s", reason.message);
    if (state == FILE_SOUND && !force)
        *result = TASK_KEPT;
    if (state == FILE_DAMAGED && !force) {
        note(self, "replacing a damaged table: %s", reason.message);
        *result = TASK_REPLACED;
    }
    return MNTB_OK;
}

static bool checkpoint_is_due(const table_maker *self)
{
    return self->stopping || omp_get_wtime() >= self->next_checkpoint;
}

/* The solver's progress function, which passes progress on to the caller. If the caller says stop,
 * the solver is only paused, so that its checkpoint or its table can still be written. */
static int go_on(void *context, const char *stage, double fraction)
{
    table_maker *self = context;
    double before = self->resumed_fraction;
    if (!mntb_go_on(self->options->progress, stage,
                    fraction > before ? (fraction - before) / (1 - before) : 0) &&
        !self->stopping) {
        self->stopping = true;
        self->abandoning = omp_get_wtime() - self->saved_at < WORTH_SAVING_SECONDS;
    }
    if (checkpoint_is_due(self))
        self->pause = true;
    return !self->abandoning;
}

static mntb_status start_afresh(table_maker *self, mntb_error *error)
{
    mntb_solve_options options = *self->options;
    options.progress = self->work.progress;
    options.smaller = self->smaller;
    options.pause = &self->pause;
    mntb_solving *work = &self->work;
    work->solver->destroy(work->state);
    return work->solver->create(&work->ending, true, &options, work->team, &work->state, error);
}

static mntb_status start(table_maker *self, mntb_error *error)
{
    self->saved_at = INFINITY; /* nothing is worth saving yet */
    self->resumed_fraction = 1;
    mntb_status status = start_afresh(self, error);
    if (status == MNTB_OK)
        status = checkpoint_load(&self->work, self->files.checkpoint, error);
    if (status == MNTB_OK) {
        note(self, "going on from %s, %.0f%% done", self->files.checkpoint,
             100 * self->work.solver->fraction_done(self->work.state));
    } else if (status == MNTB_CORRUPT_FILE) {
        note(self, "dropping a checkpoint: %s", error->message);
        if (team_leads(self->order->team))
            folder_remove_checkpoint(&self->files);
        status = start_afresh(self, error);
    }
    if (status != MNTB_OK && status != MNTB_MISSING_TABLE)
        return status;
    self->resumed_fraction = self->work.solver->fraction_done(self->work.state);
    self->saved_at = omp_get_wtime();
    self->next_checkpoint = self->saved_at + self->order->checkpoint_seconds;
    return MNTB_OK;
}

/* A checkpoint that cannot be written is no failure: it is larger than its table, so the disk may
 * still take that. But if spilled data cannot be read back, the table can never be finished. */
static mntb_status save(table_maker *self, mntb_error *error)
{
    double began = omp_get_wtime();
    mntb_status status = checkpoint_save(&self->work, self->files.checkpoint, error);
    double now = omp_get_wtime(), pause = WORK_PER_CHECKPOINT * (now - began);
    double interval = self->order->checkpoint_seconds;
    self->next_checkpoint = now + (pause > interval ? pause : interval);
    if (status == MNTB_OK)
        self->saved_at = now;
    if (status == MNTB_OK || status == MNTB_INTERRUPTED || status == MNTB_UNREADABLE_FILE)
        return status;
    if (!self->report->missed_checkpoint)
        note(self, "a checkpoint was not written: %s", error->message);
    self->report->missed_checkpoint = true;
    return MNTB_OK;
}

static mntb_status solve(table_maker *self, mntb_error *error)
{
    const mntb_team *team = self->order->team;
    for (bool done;;) {
        self->pause = checkpoint_is_due(self);
        mntb_status status = self->work.solver->step(self->work.state, &done, error);
        if (status != MNTB_OK || done)
            return status;
        if (!team_any(team, checkpoint_is_due(self)))
            continue;
        if ((status = save(self, error)) != MNTB_OK)
            return status;
        if (team_any(team, self->stopping)) /* perhaps only since the save began */
            return stopped(self, error);
    }
}

static mntb_status write_table(void *context, const void *bytes, size_t size, mntb_error *error)
{
    table_maker *self = context;
    return solving_write(&self->work, 1, &self->temporary, bytes, size, error);
}

static mntb_status solve_and_write(table_maker *self, mntb_error *error)
{
    const mntb_ending *ending = &self->work.ending;
    mntb_workload workload = {true, self->options->threads, self->order->team->size};
    size_t cache = mntb_divide_memory(ending, workload, self->options->memory).cache;
    mntb_status status =
        folder_open_smaller(self->order->folder, ending, cache, &self->smaller, error);
    status = team_agree(self->order->team, status, error);
    if (status == MNTB_OK)
        status = start(self, error);
    if (status == MNTB_OK)
        status = solve(self, error);
    if (status == MNTB_OK)
        status = self->work.solver->write(self->work.state, (mntb_sink){write_table, self}, error);
    self->work.solver->destroy(self->work.state);
    mntb_close(self->smaller);
    if (status == MNTB_OK && team_leads(self->order->team))
        status = temporary_commit(&self->temporary, error);
    return team_agree(self->order->team, status, error);
}

mntb_status make_table(const table_order *order, const mntb_ending *ending,
                       const mntb_solve_options *options, task_report *report, mntb_error *error)
{
    *report = (task_report){0};
    table_maker self = {.order = order, .options = options, .report = report};
    self.temporary.descriptor = -1;
    self.work = (mntb_solving){*ending, order->team, mntb_solver_for(ending), NULL, {go_on, &self}};
    folder_name_files(order->folder, ending, &self.files);
    bool leads = team_leads(order->team);
    task_result result = TASK_UNFINISHED;
    mntb_status status =
        team_agree(order->team, leads ? decide(&self, &result, error) : MNTB_OK, error);
    team_broadcast(order->team, TEAM_LEADER, &result, sizeof result);

    double began = omp_get_wtime();
    if (status == MNTB_OK && (result == TASK_MADE || result == TASK_REPLACED))
        status = solve_and_write(&self, error);
    if (status == MNTB_OK && leads && result != TASK_BUSY)
        folder_remove_checkpoint(&self.files);
    temporary_discard(&self.temporary);
    report->result = result;
    report->seconds = omp_get_wtime() - began;
    report->bytes = status == MNTB_OK ? self.temporary.size : 0;
    return status;
}
