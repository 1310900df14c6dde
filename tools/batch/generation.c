#include "batch/generation.h"

#include "base/error.h"
#include "batch/stop.h"
#include "cli/report.h"
#include "inspect/catalogue/review.h"

void generation_note(void *bar, const char *text)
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
    request->batch.progress = (mntb_progress){go_on, &self->bar};
    request->batch.note = generation_note;
    request->batch.context = &self->bar;
    const ending_list *named = &request->tables.list;
    const cli_rules *rules = &request->tables.rules;
    ending_list asked = {0};
    mntb_status status = choice_load(&request->tables, &request->boards, error);
    if (status == MNTB_OK)
        status = endings_of_metric_for_all(named->endings, named->count, (mntb_metric)rules->metric,
                                           rules->rule, &asked, error);
    if (status == MNTB_OK)
        status = batch_begin(&self->batch, &request->batch, asked.endings, asked.count, error);
    free(asked.endings);
    if (status == MNTB_OK && request->verify && !request->batch.dry_run &&
        !(self->verified = calloc(self->batch.plan.count + 1, sizeof *self->verified)))
        return mntb_no_memory(error, "the list of tables");
    return status;
}

void generation_free(generation *self)
{
    free(self->verified);
    batch_free(&self->batch);
    choice_free(&self->request.tables);
}

void generation_survey(generation *self)
{
    batch_survey(&self->batch);
    cli_progress_clear(&self->bar);
    self->bar = cli_progress_start();
    batch_prepare(&self->batch);
}

static void hear_verdict(void *context, const review_verdict *verdict)
{
    generation *self = context;
    mntb_status status = verdict->error.status;
    if (status == MNTB_OK || status == MNTB_INTERRUPTED)
        return;
    cli_progress_clear(&self->bar);
    cli_note("%s-%dx%d: %s", verdict->material.text, verdict->board.files, verdict->board.ranks,
             verdict->error.message);
    if (self->verdict != EXIT_REFUTED)
        self->verdict = cli_exit_code(status);
}

void generation_verify(generation *self)
{
    if (!self->verified)
        return;
    const batch_plan *plan = &self->batch.plan;
    review proof = {.search_path = self->batch.folder.path,
                    .options = {.threads = plan->limits.threads,
                                .memory = plan->limits.memory,
                                .progress = self->request.batch.progress},
                    .tell = hear_verdict,
                    .context = self};
    for (size_t task = 0; task < plan->count && !stop_signal(); task++) {
        cli_progress_clear(&self->bar);
        self->bar = cli_progress_start();
        self->verified[task] = task_has_table(&plan->tasks[task]) &&
                               review_ending(&proof, &plan->tasks[task].ending) == MNTB_OK;
    }
    review_free(&proof);
    if (stop_signal() && self->verdict == EXIT_DONE)
        self->verdict = EXIT_ENVIRONMENT;
}
