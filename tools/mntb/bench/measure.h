/* The measurements behind `mntb bench`. */
#ifndef MNTB_BENCH_MEASURE_H
#define MNTB_BENCH_MEASURE_H

#include "cli/progress.h"
#include "generate/endings.h"

enum {
    BENCH_MAX_RUNS = 99
};

typedef struct bench_result {
    const char *measure, *unit;
    mntb_ending ending;
    const char *kernel; /* NULL where it does not matter */
    int threads;        /* likewise 0 */
    int runs;
    double median, least, most;
} bench_result;

typedef struct bench_plan {
    ending_list endings;    /* to generate */
    mntb_board plain_board; /* to solve with the plain solver too, if KRvK is among them */
    int threads, runs;
} bench_plan;

/* Appends a bench_result for each measurement. */
mntb_status bench_measure(const bench_plan *plan, cli_progress *progress, mntb_buffer *results,
                          mntb_error *error);

#endif
