/* A search's progress bar and --time-limit. */
#ifndef MNTB_CLI_DEADLINE_H
#define MNTB_CLI_DEADLINE_H

#include "base/progress.h"
#include "cli/progress.h"

typedef struct cli_deadline {
    double seconds; /* 0 for no limit */
    cli_progress progress;
} cli_deadline;

/* Starts the clock. Clear `progress` once the search is over. */
mntb_progress cli_deadline_start(cli_deadline *deadline);

#endif
