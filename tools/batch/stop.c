#include "batch/stop.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int received;

static void receive(int number)
{
    received = number;
}

void stop_watch(void)
{
    struct sigaction ask = {.sa_handler = receive, .sa_flags = SA_RESTART}, hang_up;
    /* A second Ctrl-C kills at once. A second SIGTERM does not, as wrappers often repeat it. */
    struct sigaction ask_once = {.sa_handler = receive, .sa_flags = SA_RESTART | SA_RESETHAND};
    sigaction(SIGINT, &ask_once, NULL);
    sigaction(SIGTERM, &ask, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &ask, NULL);
    /* A file-size limit becomes a failed write, and a closed log does not end the run. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

void stop_watching(void)
{
    signal(SIGPIPE, SIG_DFL);
}

int stop_signal(void)
{
    return received;
}

void stop_pass_on(void)
{
    if (!received)
        return;
    fflush(stdout);
    signal(received, SIG_DFL);
    raise(received);
}
