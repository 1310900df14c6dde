/* `generate` as its user sees it, whoever does the work: progress, messages and the summary. */
#ifndef MNTB_BATCH_GENERATION_H
#define MNTB_BATCH_GENERATION_H

#include "batch/request.h"
#include "cli/progress.h"

typedef struct generation {
    generate_request request; /* start from zeros, and parse this */
    batch batch;
    bool *verified; /* by task; NULL without --verify, or in a dry run */
    int verdict;    /* the exit code of verifying */
    double started;
    cli_progress bar;
} generation;

/* A batch's `note` function, whose context is the cli_progress that the note must not run into. */
void generation_note(void *bar, const char *text);

/* Plans the batch, and touches no file. Free the generation even if this fails. */
mntb_status generation_begin(generation *self, mntb_error *error);
void generation_free(generation *self);

/* Finds what is there, and unless it is a dry run makes the folder. */
void generation_survey(generation *self);

/* Proves the tables that are there, if the request asks for that. */
void generation_verify(generation *self);

#endif
