/* The verdicts of `verify`, printed as they come. */
#ifndef MNTB_VERIFY_OUTPUT_H
#define MNTB_VERIFY_OUTPUT_H

#include "cli/options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/rules.h"
#include "inspect/catalogue/review.h"

/* Start from zeros and the first two fields. */
typedef struct verdict_printer {
    const review *review;
    cli_format format;
    cli_progress progress;
    cli_rows rows;
    uint64_t passed, wrong, untested, positions, bytes;
    int exit_code;
} verdict_printer;

void start_verdicts(verdict_printer *self);
void print_verdict_of_table(void *printer, const review_verdict *verdict);

/* For a failure that belongs to no table. */
void note_failure_to_verify(verdict_printer *self, const mntb_error *error);

/* Prints the total, and returns the exit code. */
int finish_verdicts(verdict_printer *self);

#endif
