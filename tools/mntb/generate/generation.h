/* One run of `generate`, whoever does the work: what there is to do, and what came of it. */
#ifndef MNTB_GENERATE_GENERATION_H
#define MNTB_GENERATE_GENERATION_H

#include "cli/progress.h"
#include "generate/make.h"
#include "generate/request.h"
#include "generate/schedule.h"

#include <pthread.h>

typedef struct generation {
    const generate_request *request;
    table_folder folder;
    batch_plan plan;
    table_report *reports; /* by task. In a dry run, what would happen */
    size_t settled;
    bool waits; /* for the boards that other runs are making: only those are left */
    int exit_code;
    double started;
    pthread_mutex_t output; /* guards the progress bar and standard error */
    cli_progress progress;
} generation;

/* Plans the batch, and touches no file. After a failure there is nothing to free. */
mntb_status generation_init(generation *self, const generate_request *request, mntb_error *error);
void generation_free(generation *self);

/* Settles the boards whose tables are sound, and those that cannot fit in the memory. */
void generation_survey(generation *self);

/* Makes the folder, if a board is left to make. If it cannot, they all fail. */
void generation_prepare(generation *self);

/* Any thread, and any rank that has the plan, may make a table. */
mntb_status generation_make(generation *self, size_t task, const mntb_team *team,
                            const solve_options *options, mntb_error *error);

/* Takes note of the task's report. `failure` may be NULL. */
void generation_record(generation *self, size_t task, const mntb_error *failure);

/* Reopens the boards that another run was making. False if there are none. */
bool generation_return_to_busy(generation *self);

/* Shows progress, and says whether to go on. */
bool generation_go_on(generation *self, double fraction);

/* Prints the summary, or a dry run's estimates for so many ranks. Returns the exit code. */
int generation_conclude(generation *self, int ranks);

#endif
