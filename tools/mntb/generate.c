#include "batch/stop.h"
#include "batch/summary.h"
#include "cli/report.h"
#include "commands.h"

static const cli_usage USAGE = {
    "mntb generate [BOARD...] [OPTION...]",
    "Solves endings and writes their tables, with those of the smaller endings that they lead to.\n"
    "Under a move-count rule it makes the tables of distances to zeroing too. Sound tables are "
    "kept,\n"
    "and damaged ones replaced. However a run ends, the same command goes on with what is left.\n"
    "A variant needs no board.",
    "mntb generate 3..8x3..13\n"
    "mntb generate 10x8 --material KQvKR --rule fifty\n"
    "mntb generate --variant makruk --men 4 --dry-run\n"
    "mntb generate 3..100x3..100 --shard 2/8 --memory 16G",
    0, CLI_ANY};

static int make_tables(generation *run)
{
    stop_watch();
    generation_survey(run);
    if (!run->request.batch.dry_run)
        batch_run(&run->batch);
    generation_verify(run);
    stop_watching();
    return summary_conclude(run, 1);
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
