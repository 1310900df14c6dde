#include "modes.h"

#include "cli/report.h"
#include "generate/stop.h"

#include <sys/resource.h>

typedef struct split_run {
    const mntb_team *team;
    generation *run;
    double done_seconds, total_seconds, board_seconds;
} split_run;

static bool go_on(void *context, double fraction)
{
    const split_run *self = context;
    if (!team_leads(self->team))
        return !stop_signal();
    double done = self->done_seconds + fraction * self->board_seconds;
    return generation_go_on(self->run, done / self->total_seconds);
}

/* Only the leader knows which tasks are settled. Returns false if the batch is to stop. */
static bool split_board(split_run *self, size_t task)
{
    generation *run = self->run;
    bool leads = team_leads(self->team);
    if (team_any(self->team, leads && run->plan.tasks[task].settled))
        return true;
    self->board_seconds = run->plan.tasks[task].cost.seconds;
    solve_options options = {
        .threads = batch_threads_alone(&run->plan, task), .progress = go_on, .context = self};
    mntb_error error;
    mntb_status status = generation_make(run, task, self->team, &options, &error);
    if (leads)
        generation_record(run, task, status == MNTB_OK ? NULL : &error);
    self->done_seconds += self->board_seconds;
    return status != MNTB_INTERRUPTED;
}

/* These are what a user needs to size the next, larger job. */
static void report_ranks(const mpi_world *world, generation *run)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    cli_progress_clear(&run->progress);
    for (int rank = 0; rank < world->team.size; rank++) {
        double bytes[] = {1024 * (double)usage.ru_maxrss, (double)world->bytes_sent};
        team_broadcast(&world->team, rank, bytes, sizeof bytes);
        if (team_leads(&world->team))
            cli_note("rank %d: peak memory %s, sent %s", rank, cli_size_words(bytes[0]).text,
                     cli_size_words(bytes[1]).text);
    }
}

void split_boards(mpi_world *world, generation *run)
{
    split_run self = {.team = &world->team, .run = run};
    for (size_t task = 0; task < run->plan.count; task++)
        self.total_seconds +=
            run->plan.tasks[task].settled ? 0 : run->plan.tasks[task].cost.seconds;
    if (team_any(self.team, team_leads(self.team) && run->settled == run->plan.count))
        return;
    bool going = true;
    do {
        for (size_t task = run->plan.count; going && task-- > 0;)
            going = split_board(&self, task);
    } while (going && team_any(self.team, team_leads(self.team) && generation_return_to_busy(run)));
    report_ranks(world, run);
}
