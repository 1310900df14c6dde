#include "cli/report.h"
#include "generate/stop.h"
#include "modes.h"

#include <string.h>

static const cli_usage USAGE = {
    "mpirun -n K mntb-mpi generate BOARD... [OPTION...]",
    "Solves boards on the ranks of an MPI job, and writes the tables that 'mntb generate' would.\n"
    "Ranks take whole boards as they come free. With --split each holds a part of one board, so\n"
    "that a board too large for one machine can be solved.",
    "mpirun -n 8 --bind-to none mntb-mpi generate 3..100x3..100\n"
    "mpirun -n 8 --bind-to none mntb-mpi generate 256x256 --split",
    1, CLI_ANY};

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

static int run_batch(mpi_world *world, generation *run)
{
    const generate_request *request = run->request;
    bool leads = team_leads(&world->team);
    run->plan.parts = request->split ? world->team.size : 1;
    stop_watch();
    if (leads)
        generation_survey(run);
    if (leads && !request->dry_run)
        generation_prepare(run);
    if (!request->dry_run)
        (request->split ? split_boards : deal_boards)(world, run);
    stop_watching();
    return leads ? generation_conclude(run, world->team.size) : EXIT_DONE;
}

/* Only the leader's exit code counts. */
static int generate(mpi_world *world, int argc, char **argv)
{
    const mntb_team *team = &world->team;
    generate_request request = {0};
    int code = EXIT_BAD_INPUT;
    if (!parse(team, &request, argc, argv, &code))
        return code;
    request.limits = world_share_limits(request.limits);
    generation run;
    mntb_error error;
    if (team_agree(team, generation_init(&run, &request, &error), &error) == MNTB_OK)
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
        return cli_bad_input("the only command is 'generate'. Usage: %s", USAGE.synopsis);

    mpi_world world;
    world_join(&world);
    int code = cli_finish(generate(&world, argc - 1, argv + 1));
    team_broadcast(&world.team, TEAM_LEADER, &code, sizeof code);
    world_leave();
    return code;
}
