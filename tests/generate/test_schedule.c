/* The scheduler, with a job that solves nothing and only records how it was run. */
#include "base/error.h"
#include "generate/schedule.h"

#include <criterion/criterion.h>
#include <omp.h>
#include <stdatomic.h>

enum {
    SMALL_BOARDS = 30,
    BOARDS = SMALL_BOARDS + 2,
    THREADS = 4
};

typedef struct job_log {
    batch_plan plan;
    atomic_int runs[BOARDS];
    int threads[BOARDS], lanes[BOARDS];
    mntb_status reported[BOARDS];
    size_t failing, stop_after;
    batch_progress last;
} job_log;

static mntb_status pretend(void *context, size_t task, const solve_options *options,
                           mntb_error *error)
{
    job_log *log = context;
    log->runs[task]++;
    log->threads[task] = options->threads;
    log->lanes[task] = omp_get_num_threads();
    if (!options->progress(options->context, 0.5))
        return MNTB_FAIL(error, MNTB_INTERRUPTED, "stopped");
    return task == log->failing ? MNTB_FAIL(error, MNTB_WRITE_FAILED, "failed") : MNTB_OK;
}

static void finished(void *context, size_t task, const mntb_error *failure)
{
    ((job_log *)context)->reported[task] = failure ? failure->status : MNTB_OK;
}

static bool progress(void *context, batch_progress now)
{
    job_log *log = context;
    log->last = now;
    return now.done < log->stop_after;
}

/* Tasks 0 and 1 are large. */
static void prepare(job_log *log)
{
    mntb_board boards[BOARDS] = {{200, 200}, {190, 190}};
    for (int i = 0; i < SMALL_BOARDS; i++)
        boards[2 + i] = (mntb_board){5 + i / 6, 10 + i % 6};
    *log = (job_log){.failing = BOARDS, .stop_after = SIZE_MAX};
    batch_limits limits = {THREADS, UINT64_MAX};
    cr_assert_eq(batch_plan_make(&log->plan, boards, BOARDS, true, limits, NULL), MNTB_OK);
}

static mntb_status run(job_log *log)
{
    return batch_run(&log->plan, &(batch_job){pretend, finished, progress, log});
}

Test(schedule, small_boards_run_side_by_side_and_large_ones_on_all_threads)
{
    job_log log;
    prepare(&log);
    cr_assert_eq(run(&log), MNTB_OK);
    for (size_t task = 0; task < BOARDS; task++) {
        cr_assert_eq(log.runs[task], 1);
        cr_assert_eq(log.threads[task], task < 2 ? THREADS : 1);
        cr_assert_eq(log.lanes[task], task < 2 ? 1 : THREADS);
    }
    cr_assert(log.last.done == BOARDS && log.last.total == BOARDS);
    cr_assert_float_eq(log.last.fraction, 1, 1e-9);
    batch_plan_free(&log.plan);
}

Test(schedule, lanes_stay_within_the_memory)
{
    job_log log;
    prepare(&log);
    uint64_t limit = log.plan.limits.memory = log.plan.tasks[2].cost.memory * 5 / 2;
    cr_assert_leq(batch_forecast(&log.plan).memory, limit);
    cr_assert_eq(run(&log), MNTB_OUT_OF_MEMORY);
    for (size_t task = 0; task < BOARDS; task++) {
        cr_assert_eq(log.runs[task], task >= 2);
        cr_assert_eq(log.reported[task], task < 2 ? MNTB_OUT_OF_MEMORY : MNTB_OK);
        cr_assert_leq(log.plan.tasks[task].cost.memory * (uint64_t)log.lanes[task], limit);
    }
    cr_assert_geq(log.lanes[BOARDS - 1], 2);
    batch_plan_free(&log.plan);
}

Test(schedule, a_board_that_barely_fits_gets_fewer_threads)
{
    job_log log;
    prepare(&log);
    log.plan.limits.memory = batch_task_memory(&log.plan, 0, 2);
    cr_assert_eq(run(&log), MNTB_OK);
    cr_assert(log.threads[0] == 2 && log.threads[1] == THREADS);
    batch_plan_free(&log.plan);
}

Test(schedule, a_failure_stops_nothing)
{
    job_log log;
    prepare(&log);
    log.failing = 5;
    cr_assert_eq(run(&log), MNTB_WRITE_FAILED);
    for (size_t task = 0; task < BOARDS; task++)
        cr_assert(log.runs[task] == 1 && (log.reported[task] == MNTB_OK) == (task != 5));
    batch_plan_free(&log.plan);
}

Test(schedule, a_stopped_batch_goes_on_with_what_is_left)
{
    job_log log;
    prepare(&log);
    log.stop_after = 10;
    cr_assert_eq(run(&log), MNTB_INTERRUPTED);
    size_t done = log.last.done;
    cr_assert(done >= 10 && done < 10 + THREADS);
    log.stop_after = SIZE_MAX;
    cr_assert_eq(run(&log), MNTB_OK);
    cr_assert_eq(log.last.total, BOARDS - done);
    batch_plan_free(&log.plan);
}
