/* `generate` as its user sees it, whoever does the work: progress, messages and the summary. */
#ifndef MNTB_BATCH_GENERATION_H
#define MNTB_BATCH_GENERATION_H

#include "batch/request.h"
#include "cli/progress.h"

typedef struct generation {
    generate_request request; /* the caller parses it */
    batch batch;
    double started;
    cli_progress bar;
} generation;

/* Plans the batch, and touches no file. Free the generation even if this fails. */
mntb_status generation_begin(generation *self, mntb_error *error);
void generation_free(generation *self);

/* Finds what is there, and unless it is a dry run makes the folder. */
void generation_survey(generation *self);

/* Prints the summary, or a dry run's estimates for so many ranks. Returns the exit code. */
int generation_conclude(generation *self, int ranks);

#endif
