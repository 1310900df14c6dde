#include "batch/generation.h"

#include "batch/stop.h"
#include "batch/summary.h"
#include "cli/report.h"

static void note(void *bar, const char *text)
{
    cli_progress_clear(bar);
    cli_note("%s", text);
}

static int go_on(void *bar, const char *stage, double fraction)
{
    cli_progress_show(bar, fraction, "%s", stage);
    return !stop_signal();
}

mntb_status generation_begin(generation *self, mntb_error *error)
{
    generate_request *request = &self->request;
    self->started = cli_now();
    self->bar = cli_progress_start();
    self->batch = (batch){0};
    request->batch.progress = (mntb_progress){go_on, &self->bar};
    request->batch.note = note;
    request->batch.context = &self->bar;
    const ending_list *asked = &request->tables.list;
    mntb_status status = choice_load(&request->tables, &request->boards, error);
    if (status != MNTB_OK)
        return status;
    return batch_begin(&self->batch, &request->batch, asked->endings, asked->count, error);
}

void generation_free(generation *self)
{
    batch_free(&self->batch);
    choice_free(&self->request.tables);
}

void generation_survey(generation *self)
{
    batch_survey(&self->batch);
    cli_progress_clear(&self->bar);
    self->bar = cli_progress_start();
    if (!self->request.batch.dry_run)
        batch_prepare(&self->batch);
}

int generation_conclude(generation *self, int ranks)
{
    cli_progress_clear(&self->bar);
    if (self->request.batch.dry_run)
        return stop_signal() ? EXIT_ENVIRONMENT : summary_print_estimates(self, ranks);
    mntb_status status = batch_finish(&self->batch, NULL);
    int code = summary_print(self);
    if (status == MNTB_INTERRUPTED) {
        fflush(stdout);
        cli_note("stopped. Run the same command again to go on: it keeps the finished tables, and "
                 "resumes from any checkpoint");
    }
    return status == MNTB_OK ? code : EXIT_ENVIRONMENT;
}
