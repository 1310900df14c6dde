#include "cli/report.h"
#include "commands.h"
#include "generate/generation.h"
#include "generate/stop.h"

#include <signal.h>

static const cli_usage USAGE = {
    "mntb generate BOARD... [OPTION...]",
    "Solves boards and writes their tables. Sound tables are kept, and damaged ones replaced.\n"
    "However a run ends, the same command goes on with what is left.",
    "mntb generate 3..8x3..13\n"
    "mntb generate 3..100x3..100 --dry-run\n"
    "mntb generate 3..100x3..100 --shard 2/8 --memory 16G",
    1, CLI_ANY};

static mntb_status make(void *run, size_t task, const solve_options *options, mntb_error *error)
{
    static const mntb_team alone = {.size = 1};
    return generation_make(run, task, &alone, options, error);
}

static void record(void *run, size_t task, const mntb_error *failure)
{
    generation_record(run, task, failure);
}

static bool go_on(void *run, batch_progress progress)
{
    return generation_go_on(run, progress.fraction);
}

static void make_tables(generation *run)
{
    generation_prepare(run);
    batch_job job = {make, record, go_on, run};
    while (batch_run(&run->plan, &job) != MNTB_INTERRUPTED && generation_return_to_busy(run))
        continue;
}

/* A shell stops its own script or loop only if the program has died of the signal. */
static void pass_on_signal(int number)
{
    fflush(stdout);
    signal(number, SIG_DFL);
    raise(number);
}

int run_generate(int argc, char **argv)
{
    generate_request request;
    if (!request_parse(&request, &USAGE, false, argc, argv))
        return request.boards.exit_code;
    generation run;
    mntb_error error;
    if (generation_init(&run, &request, &error) != MNTB_OK)
        return cli_fail(&error);
    stop_watch();
    generation_survey(&run);
    if (!request.dry_run)
        make_tables(&run);
    stop_watching();
    int code = generation_conclude(&run, 1);
    generation_free(&run);
    if (stop_signal())
        pass_on_signal(stop_signal());
    return code;
}
