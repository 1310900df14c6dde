/* Progress on standard error: a bar on a terminal, and a plain line now and then in a log.
 * Quick work shows nothing. One thread at a time may use it. */
#ifndef MNTB_CLI_PROGRESS_H
#define MNTB_CLI_PROGRESS_H

#include <mntb/mntb.h>
#include <stdbool.h>

typedef struct cli_progress {
    double started, next_report;
    bool terminal, drawn;
} cli_progress;

/* Seconds on a clock that never goes back. */
double cli_now(void);

cli_progress cli_progress_start(void);
void cli_progress_show(cli_progress *progress, double fraction, const char *label_format, ...)
    __attribute__((format(printf, 3, 4)));

/* Lets a library call draw the bar, labelled with its stage. It never stops the work. */
mntb_progress cli_progress_callback(cli_progress *progress);

/* Takes the bar away; call it before printing anything else. */
void cli_progress_clear(cli_progress *progress);

typedef struct cli_words {
    char text[32];
} cli_words;

cli_words cli_duration_words(double seconds); /* "3 min" */
cli_words cli_size_words(double bytes);       /* "1.5 GiB" */

#endif
