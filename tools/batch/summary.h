/* What `generate` prints on standard output. */
#ifndef MNTB_BATCH_SUMMARY_H
#define MNTB_BATCH_SUMMARY_H

#include "batch/generation.h"

/* Ends the batch, and prints its summary, or a dry run's estimates. `ranks` is the number of MPI
 * ranks, or 0 without MPI. Returns the exit code. */
int summary_conclude(generation *self, int ranks);

/* For a surveyed batch. With `verify` the times include that. Returns the exit code. */
int summary_print_estimates(batch *work, const cli_rules *rules, cli_format format, int ranks,
                            bool verify);

#endif
