/* What every program does first and last. */
#include "base/system/resources.h"
#include "cli/report.h"

#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    LEAST_XXHASH = 800 /* 0.8.0, which froze XXH3 */
};

static atomic_bool finished;

/* A closed stream's number would go to the next file opened, and messages would land in that file.
 * The stand-in is opened the wrong way round, so that using the stream still fails. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) >= 0 ||
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) == stream)
            continue;
        cli_note("descriptor %d is closed, and /dev/null cannot take its place", stream);
        exit(EXIT_ENVIRONMENT);
    }
}

static void require_stable_checksums(void)
{
    unsigned version = XXH_versionNumber();
    if (version >= LEAST_XXHASH)
        return;
    cli_note("xxHash 0.8.0 or later is needed: %u.%u.%u computes other checksums", version / 10000,
             version / 100 % 100, version % 100);
    exit(EXIT_ENVIRONMENT);
}

/* libgomp calls exit(1) when it cannot start a thread or allocate, and 1 means "refuted". */
static void catch_foreign_exit(void)
{
    if (finished)
        return;
    cli_note("the system refused threads or memory: try fewer --threads");
    fflush(stdout);
    _exit(EXIT_ENVIRONMENT);
}

void cli_start(void)
{
    occupy_closed_streams();
    require_stable_checksums();
    if (atexit(catch_foreign_exit) != 0)
        exit(cli_no_memory());
    omp_set_num_threads(system_threads(0));
}

int cli_finish(int code)
{
    finished = true;
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    cli_note("cannot write the output: %s", strerror(errno ? errno : EIO));
    return EXIT_ENVIRONMENT;
}
