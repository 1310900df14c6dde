/* The measurements behind `mntb bench`. */
#ifndef MNTB_BENCH_MEASURE_H
#define MNTB_BENCH_MEASURE_H

#include "base/buffer.h"
#include "cli/progress.h"

#include <mntb/mntb.h>

enum {
    BENCH_MAX_RUNS = 99
};

typedef struct bench_result {
    const char *measure, *unit;
    mntb_board board;
    const char *kernel; /* NULL where it does not matter */
    int threads;        /* likewise 0 */
    int runs;
    double median, least, most;
} bench_result;

typedef struct bench_plan {
    const mntb_board *boards; /* to generate */
    size_t board_count;
    mntb_board plain_board; /* to solve with the plain solver too */
    int threads, runs;
} bench_plan;

/* Appends a bench_result for each measurement. */
mntb_status bench_measure(const bench_plan *plan, cli_progress *progress, mntb_buffer *results,
                          mntb_error *error);

#endif
