/* mntb-mpi. Every rank parses the same command and makes the same plan, so a task's number means
 * the same on all. Only the leader surveys the folder, records results and prints. */
#include "batch/stop.h"
#include "batch/summary.h"
#include "cli/report.h"
#include "modes.h"
#include "world.h"

#include <string.h>
#include <sys/resource.h>

static const cli_usage USAGE = {
    "mpirun -n K mntb-mpi generate [BOARD...] [OPTION...]",
    "Makes the tables that 'mntb generate' would, on the ranks of an MPI job. Ranks take whole\n"
    "tables as they come free. With --split each holds a part of one table, so that an ending\n"
    "too large for one machine can be solved.",
    "mpirun -n 8 --bind-to none mntb-mpi generate 10x8 --men 4\n"
    "mpirun -n 8 --bind-to none mntb-mpi generate 256x256 --split",
    0, CLI_ANY};

/* The leader goes first, so that a mistake is reported once. */
static bool parse(const mntb_team *team, generate_request *request, int argc, char **argv,
                  int *code)
{
    bool parsed = !team_leads(team) || request_parse(request, &USAGE, true, argc, argv);
    if (!team_any(team, !parsed))
        return team_leads(team) || request_parse(request, &USAGE, true, argc, argv);
    *code = parsed ? EXIT_BAD_INPUT : request->boards.exit_code;
    return false;
}

/* Prints each rank's peak memory and traffic, from which a user can size a larger job. */
static void report_ranks(const mpi_world *world)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    for (int rank = 0; rank < world->team.size; rank++) {
        double bytes[] = {1024 * (double)usage.ru_maxrss, (double)world->bytes_sent};
        team_broadcast(&world->team, rank, bytes, sizeof bytes);
        if (team_leads(&world->team))
            cli_note("rank %d: peak memory %s, sent %s", rank, cli_size_words(bytes[0]).text,
                     cli_size_words(bytes[1]).text);
    }
}

static int run_batch(mpi_world *world, generation *run)
{
    bool leads = team_leads(&world->team);
    stop_watch();
    if (leads)
        generation_survey(run);
    bool works = !run->request.batch.dry_run &&
                 team_any(&world->team, leads && run->batch.settled < run->batch.total);
    if (works)
        (run->request.split ? split_tables : deal_tables)(&world->team, &run->batch);
    if (leads)
        generation_verify(run);
    stop_watching();
    cli_progress_clear(&run->bar);
    if (works && run->request.split)
        report_ranks(world);
    return leads ? summary_conclude(run, world->team.size) : EXIT_DONE;
}

/* Only the leader's exit code counts. */
static int generate(mpi_world *world, int argc, char **argv)
{
    const mntb_team *team = &world->team;
    generation run = {0};
    int code = EXIT_BAD_INPUT;
    if (!parse(team, &run.request, argc, argv, &code))
        return code;
    run.request.batch.limits = world_share_limits(run.request.batch.limits);
    run.request.batch.parts = run.request.split ? team->size : 0;
    mntb_error error;
    if (team_agree(team, generation_begin(&run, &error), &error) == MNTB_OK)
        code = run_batch(world, &run);
    else if (team_leads(team))
        code = cli_fail(&error);
    generation_free(&run);
    return code;
}

static bool is_either(const char *word, const char *one, const char *other)
{
    return !strcmp(word, one) || !strcmp(word, other);
}

int main(int argc, char **argv)
{
    cli_start();
    /* Help needs no MPI, which a login node may refuse to start. */
    if (argc > 1 && is_either(argv[argc - 1], "--help", "-h")) {
        generate_request unused;
        request_parse(&unused, &USAGE, true, 2, (char *[]){"generate", "--help", NULL});
        return cli_finish(EXIT_DONE);
    }
    if (argc == 2 && !strcmp(argv[1], "--version")) {
        puts("mntb-mpi " MNTB_PROGRAM_VERSION);
        return cli_finish(EXIT_DONE);
    }
    if (argc < 2 || strcmp(argv[1], "generate") != 0)
        return cli_finish(
            cli_bad_input("the only command is 'generate'. Usage: %s", USAGE.synopsis));

    mpi_world world;
    world_join(&world);
    int code = cli_finish(generate(&world, argc - 1, argv + 1));
    team_broadcast(&world.team, TEAM_LEADER, &code, sizeof code);
    world_leave();
    return code;
}
