#include "batch/draft.h"
#include "batch/folder.h"
#include "batch/schedule.h"
#include "cli/boards.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"

#include <stdatomic.h>

typedef struct generation {
    batch_plan plan;
    table_folder folder;
    cli_progress progress;
    size_t made, kept, failed;
} generation;

static mntb_status make(void *context, size_t task, const solve_options *options, mntb_error *error)
{
    generation *self = context;
    board_files files;
    folder_name_files(&self->folder, self->plan.tasks[task].board, &files);
    file_draft draft = {.descriptor = -1};
    mntb_buffer table = {0};
    mntb_status status = solve_make_table(files.board, options, &table, error);
    if (status == MNTB_OK)
        status = folder_create(&self->folder, error);
    while (status == MNTB_OK && !draft_is_held(&draft))
        status = draft_open(&draft, files.table, error);
    if (status == MNTB_OK)
        status = draft_write(&draft, table.bytes, table.size, error);
    if (status == MNTB_OK)
        status = draft_commit(&draft, error);
    draft_discard(&draft);
    mntb_buffer_free(&table);
    return status;
}

static void finished(void *context, size_t task, const mntb_error *failure)
{
    (void)task;
    generation *self = context;
    ++*(failure ? &self->failed : &self->made);
    if (failure) {
        cli_progress_clear(&self->progress);
        cli_fail(failure);
    }
}

static bool show(void *context, batch_progress progress)
{
    generation *self = context;
    cli_progress_show(&self->progress, progress.fraction, "%zu of %zu boards", progress.done,
                      progress.total);
    return true;
}

int run_generate(int argc, char **argv)
{
    static const cli_usage usage = {"mntb generate BOARD... [OPTION...]",
                                    "Solves boards and writes their tables.",
                                    "mntb generate 3..8x3..13", 1, CLI_ANY};
    const char *dir = NULL;
    batch_limits limits = {0};
    bool force = false;
    const cli_option options[] = {
        cli_dir_option(&dir),
        cli_threads_option(&limits.threads),
        {"memory", "SIZE", "memory to stay within", cli_read_size, &limits.memory},
        {"force", NULL, "make sound tables again too", cli_read_flag, &force},
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    generation self = {.progress = cli_progress_start()};
    cli_boards list;
    mntb_error error;
    if (folder_choose(&self.folder, cli_search_path(dir), &error) != MNTB_OK ||
        cli_read_boards(arguments.operands, arguments.count, &list, &error) != MNTB_OK)
        return cli_fail(&error);
    mntb_status status = batch_plan_make(&self.plan, list.boards, list.count, true, limits, &error);
    free(list.boards);
    if (status != MNTB_OK)
        return cli_fail(&error);
    for (size_t task = 0; task < self.plan.count && !force; task++) {
        board_files files;
        folder_name_files(&self.folder, self.plan.tasks[task].board, &files);
        status = folder_check_table(&files, &error);
        self.kept += self.plan.tasks[task].settled = status == MNTB_OK;
        if (status == MNTB_CORRUPT_FILE)
            cli_note("%s; replacing it", error.message);
    }
    status = batch_run(&self.plan, &(batch_job){make, finished, show, &self});
    cli_progress_clear(&self.progress);
    printf("%zu made, %zu kept, %zu failed\n", self.made, self.kept, self.failed);
    batch_plan_free(&self.plan);
    return cli_exit_code(status);
}
