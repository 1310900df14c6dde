#include "generate/stop.h"

#include "cli/report.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_int received;
static atomic_bool watching;

static void receive(int number)
{
    received = number;
}

static void catch_exit(void)
{
    if (!watching)
        return;
    cli_note("not enough memory or threads to go on; the same command continues the batch");
    _exit(EXIT_ENVIRONMENT);
}

void stop_watch(void)
{
    struct sigaction ask = {.sa_handler = receive, .sa_flags = SA_RESTART}, hang_up;
    sigaction(SIGINT, &ask, NULL);
    sigaction(SIGTERM, &ask, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &ask, NULL);
    /* A file-size limit becomes a failed write, and a closed log does not end the night's work. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    watching = atexit(catch_exit) == 0;
}

void stop_watching(void)
{
    watching = false;
    signal(SIGPIPE, SIG_DFL);
}

int stop_signal(void)
{
    return received;
}
