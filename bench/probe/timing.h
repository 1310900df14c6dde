/* Times are the thread's CPU time, with the files in the system's page cache. Each figure is the
 * median of several runs, followed by the least and the greatest. */
#ifndef MNTB_BENCH_PROBE_TIMING_H
#define MNTB_BENCH_PROBE_TIMING_H

#include <mntb/mntb.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct trial trial; /* each program's own */

static inline void require(mntb_status status, const mntb_error *error)
{
    if (status) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static inline double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns the median. */
static inline double measure(trial *self, const char *name, double (*run)(trial *))
{
    enum {
        RUNS = 7
    };
    double results[RUNS];
    run(self);
    for (int i = 0; i < RUNS; i++)
        results[i] = run(self);
    qsort(results, RUNS, sizeof *results, by_size);
    printf("  %-32s %12.1f  (%.1f to %.1f)\n", name, results[RUNS / 2], results[0],
           results[RUNS - 1]);
    return results[RUNS / 2];
}

#endif
