#include "generate/generation.h"

#include "base/error.h"
#include "cli/boards.h"
#include "cli/report.h"
#include "generate/stop.h"
#include "generate/summary.h"
#include "retrograde/krk/kernel.h"

static mntb_status plan_boards(generation *self, mntb_error *error)
{
    const generate_request *request = self->request;
    cli_boards list;
    mntb_status status =
        cli_read_boards(request->boards.operands, request->boards.count, &list, error);
    if (status == MNTB_OK)
        status =
            batch_plan_make(&self->plan, list.boards, list.count, true, request->limits, error);
    free(list.boards);
    if (status == MNTB_OK)
        status = batch_plan_keep_shard(&self->plan, request->shard.number - 1, request->shard.count,
                                       error);
    if (status == MNTB_OK && !(self->reports = calloc(self->plan.count + 1, sizeof *self->reports)))
        return mntb_no_memory(error, "the list of boards");
    return status;
}

mntb_status generation_init(generation *self, const generate_request *request, mntb_error *error)
{
    *self = (generation){.request = request,
                         .started = cli_now(),
                         .output = PTHREAD_MUTEX_INITIALIZER,
                         .progress = cli_progress_start()};
    const solve_kernel *kernel;
    mntb_status status = solve_choose_kernel(NULL, &kernel, error);
    if (status == MNTB_OK)
        status = folder_choose(&self->folder, cli_search_path(request->dir), error);
    if (status == MNTB_OK)
        status = plan_boards(self, error);
    if (status != MNTB_OK)
        generation_free(self);
    return status;
}

void generation_free(generation *self)
{
    batch_plan_free(&self->plan);
    free(self->reports);
    self->reports = NULL;
}

static void note(void *context, const char *text)
{
    generation *self = context;
    pthread_mutex_lock(&self->output);
    cli_progress_clear(&self->progress);
    cli_note("%s", text);
    pthread_mutex_unlock(&self->output);
}

static void fail(generation *self, const mntb_error *failure)
{
    note(self, failure->message);
    self->exit_code = EXIT_ENVIRONMENT;
}

void generation_record(generation *self, size_t task, const mntb_error *failure)
{
    table_report *report = &self->reports[task];
    if (failure && failure->status == MNTB_INTERRUPTED)
        return;
    if (failure) {
        report->result = TABLE_FAILED;
        fail(self, failure);
    }
    if (report->missed_checkpoint)
        self->exit_code = EXIT_ENVIRONMENT;
    self->plan.tasks[task].settled = true;
    self->settled += report->result != TABLE_BUSY;
}

static void survey_task(generation *self, size_t task)
{
    board_files files;
    folder_name_files(&self->folder, self->plan.tasks[task].board, &files);
    mntb_error error;
    mntb_status found =
        self->request->force ? MNTB_MISSING_TABLE : folder_check_table(&files, &error);
    bool fits = batch_check_memory(&self->plan, task, &error) == MNTB_OK;
    table_result *result = &self->reports[task].result;
    if (found == MNTB_OK) {
        *result = TABLE_KEPT;
        if (!self->request->dry_run)
            folder_tidy(&files);
        generation_record(self, task, NULL);
    } else if (self->request->dry_run) {
        *result = !fits ? TABLE_FAILED : found == MNTB_CORRUPT_FILE ? TABLE_REPLACED : TABLE_MADE;
    } else if (!fits) {
        generation_record(self, task, &error);
    }
}

void generation_survey(generation *self)
{
    for (size_t task = 0; task < self->plan.count && !stop_signal(); task++) {
        cli_progress_show(&self->progress, (double)task / (double)self->plan.count,
                          "checking %zu tables", self->plan.count);
        survey_task(self, task);
    }
    cli_progress_clear(&self->progress);
    self->progress = cli_progress_start();
}

static void warn_of_small_disk(const generation *self)
{
    double needed = 0, room = (double)folder_free_space(&self->folder);
    for (size_t task = 0; task < self->plan.count; task++)
        needed += self->plan.tasks[task].settled ? 0 : (double)self->plan.tasks[task].cost.disk;
    if (needed > room)
        cli_note("warning: the tables need about %s, and %s has %s free",
                 cli_size_words(needed).text, self->folder.path, cli_size_words(room).text);
}

void generation_prepare(generation *self)
{
    if (self->settled == self->plan.count || stop_signal())
        return;
    mntb_error error;
    if (folder_create(&self->folder, &error) == MNTB_OK) {
        warn_of_small_disk(self);
        return;
    }
    fail(self, &error);
    for (size_t task = 0; task < self->plan.count; task++)
        if (!self->plan.tasks[task].settled) {
            self->reports[task].result = TABLE_FAILED;
            generation_record(self, task, NULL);
        }
}

mntb_status generation_make(generation *self, size_t task, const mntb_team *team,
                            const solve_options *options, mntb_error *error)
{
    table_order order = {.folder = &self->folder,
                         .team = team,
                         .force = self->request->force,
                         .wait = self->waits,
                         .checkpoint_seconds = self->request->checkpoint_seconds,
                         .note = note,
                         .context = self};
    return make_table(&order, self->plan.tasks[task].board, options, &self->reports[task], error);
}

bool generation_return_to_busy(generation *self)
{
    self->waits = false;
    for (size_t task = 0; task < self->plan.count; task++)
        if (self->reports[task].result == TABLE_BUSY) {
            self->reports[task].result = TABLE_UNFINISHED;
            self->plan.tasks[task].settled = false;
            self->waits = true;
        }
    return self->waits;
}

bool generation_go_on(generation *self, double fraction)
{
    mntb_board board = self->plan.tasks[0].board;
    pthread_mutex_lock(&self->output);
    if (self->plan.count == 1)
        cli_progress_show(&self->progress, fraction, "%dx%d", board.files, board.ranks);
    else
        cli_progress_show(&self->progress, fraction, "%zu of %zu boards", self->settled,
                          self->plan.count);
    pthread_mutex_unlock(&self->output);
    return !stop_signal();
}

static bool wrote_a_table(const generation *self)
{
    for (size_t task = 0; task < self->plan.count; task++)
        if (self->reports[task].bytes)
            return true;
    return false;
}

int generation_conclude(generation *self, int ranks)
{
    cli_progress_clear(&self->progress);
    if (self->request->dry_run)
        return stop_signal() ? EXIT_ENVIRONMENT : summary_print_estimates(self, ranks);
    mntb_error error;
    if (wrote_a_table(self) && folder_sync(&self->folder, &error) != MNTB_OK)
        fail(self, &error);
    int code = summary_print(self);
    if (self->settled < self->plan.count) {
        fflush(stdout);
        cli_note("stopped. Run the same command again to go on: it keeps the finished tables, and "
                 "resumes from any checkpoint");
        return EXIT_ENVIRONMENT;
    }
    return code != EXIT_DONE ? code : self->exit_code;
}
