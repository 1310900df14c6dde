#include "base/system/output.h"
#include "batch/stop.h"
#include "batch/summary.h"
#include "cli/report.h"
#include "commands.h"

static const cli_usage USAGE = {
    "mntb generate [BOARD...] [OPTION...]",
    "Solves endings and writes their tables, with those of the smaller endings that they lead to.\n"
    "Under a move-count rule it makes the tables of distances to zeroing too. Sound tables are\n"
    "kept, and damaged ones replaced. However a run ends, the same command goes on with what is\n"
    "left. A variant needs no board.",
    "mntb generate 3..8x3..13\n"
    "mntb generate 10x8 --material KQvKR --rule fifty\n"
    "mntb generate --variant makruk --men 4 --dry-run\n"
    "mntb generate 3..100x3..100 --shard 2/8 --memory 16G",
    0, CLI_ANY};

static mntb_status write_trace(void *file, const void *bytes, size_t size, mntb_error *error)
{
    return temporary_write(file, bytes, size, error);
}

/* A trace that cannot be written is a failure, but stops no table. */
static void run_traced(batch *work, temporary_file *file)
{
    task_trace trace;
    trace_begin(&trace, write_trace, file);
    work->request.trace = &trace;
    batch_run(work);
    work->request.trace = NULL;
    mntb_error error;
    if (trace_end(&trace, &error) != MNTB_OK || temporary_commit(file, &error) != MNTB_OK)
        batch_fail(work, &error);
}

static int make_tables(generation *run)
{
    const generate_request *request = &run->request;
    temporary_file trace = {.descriptor = -1};
    mntb_error error;
    if (request->trace && !request->batch.dry_run &&
        (output_check(request->trace, &request->tables.rules.variants_file, 1, &error) ||
         output_open(&trace, request->trace, &error)))
        return cli_fail(&error);
    stop_watch();
    generation_survey(run);
    if (temporary_is_held(&trace))
        run_traced(&run->batch, &trace);
    else if (!request->batch.dry_run)
        batch_run(&run->batch);
    temporary_discard(&trace);
    generation_verify(run);
    stop_watching();
    return summary_conclude(run, 0);
}

int run_generate(int argc, char **argv)
{
    generation run = {0};
    if (!request_parse(&run.request, &USAGE, false, argc, argv))
        return run.request.boards.exit_code;
    mntb_error error;
    int code = generation_begin(&run, &error) == MNTB_OK ? make_tables(&run) : cli_fail(&error);
    generation_free(&run);
    stop_pass_on();
    return code;
}
