/* What `generate` prints on standard output. Both return an exit code. */
#ifndef MNTB_BATCH_SUMMARY_H
#define MNTB_BATCH_SUMMARY_H

#include "batch/generation.h"

int summary_print(const generation *run);
int summary_print_estimates(const generation *run, int ranks);

#endif
