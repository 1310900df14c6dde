/* Shares a table's positions among the workers, adds up what they find, and compares the counts
 * with the table's statistics. */
#include "verify.h"

#include "examiner.h"
#include "failure.h"

#include <omp.h>
#include <stdatomic.h>

typedef struct job {
    mntb_tablebase *tablebase;
    placement men;
    verify_options options;
    dtz_rule rule;
    atomic_llong next_task, tasks;
    atomic_bool stopped;
    /* Gathered from the threads as they finish. */
    census counts;
    verify_report *report;
    mntb_error failure;
} job;

bool verify_go_on(examiner *self)
{
    job *work = self->job;
    if (self->error.status)
        work->stopped = true;
    mntb_progress progress = work->options.progress;
    if (omp_get_thread_num() == 0 && progress.go_on && !work->stopped) {
        long long done = work->next_task - omp_get_num_threads();
        double fraction = done > 0 ? (double)done / (double)work->tasks : 0;
        if (!progress.go_on(progress.context, "verifying", fraction < 1 ? fraction : 1))
            work->stopped = true;
    }
    return !work->stopped;
}

bool verify_take_task(examiner *self, int64_t count, int64_t *task)
{
    self->job->tasks = count;
    return (*task = self->job->next_task++) < count && verify_go_on(self);
}

static bool has_rectangles(const job *work)
{
    mntb_piece piece = work->men.men[KINGS];
    return !work->options.dtz && work->men.count == KINGS + 1 && piece.colour == MNTB_WHITE &&
           piece.kind == MNTB_ROOK;
}

static void run_thread(job *work)
{
    examiner self = {work,
                     &work->options,
                     work->tablebase,
                     work->men,
                     work->options.dtz ? &work->rule : NULL,
                     verify_symmetries(&work->men),
                     .position = verify_position_of(&work->men)};
    self.position.rule = work->options.rule;
    if (!verify_census_start(&self.counts, work->counts.length))
        verify_no_memory(&self.error);
    else
        (has_rectangles(work) ? verify_krk : verify_general)(&self);
#pragma omp critical(verify_gather)
    if (self.error.status == MNTB_OK) {
        verify_census_add(&work->counts, &self.counts);
        verify_add_faults(work->report, &self.found);
    } else {
        work->stopped = true;
        work->failure = self.error;
    }
    verify_census_free(&self.counts);
}

static int threads_for(const job *work)
{
    int threads = work->options.threads;
    if (has_rectangles(work) || !work->options.memory)
        return threads;
    uint64_t room = work->options.memory / verify_general_memory(&work->men, &work->options);
    return room < (uint64_t)threads ? greater((int)room, 1) : threads;
}

static mntb_status test_positions(job *work, mntb_error *error)
{
    verify_fail(&work->failure, MNTB_INTERRUPTED, "the verification was interrupted");
#pragma omp parallel num_threads(threads_for(work))
    run_thread(work);
    if (work->stopped)
        return verify_fail(error, work->failure.status, "%s", work->failure.message);
    verify_report *report = work->report;
    for (int side = 0; side < 2; side++)
        report->positions += verify_census_legal(&work->counts, &work->men, side);
    return report->faults
               ? verify_fail_at(error, work->men.variant, &report->first, work->options.dtz)
               : MNTB_OK;
}

static mntb_status test_longest(const job *work, const mntb_table_id *id, const mntb_wins *wins,
                                int winner, mntb_error *error)
{
    if (wins->longest_plies < 0)
        return MNTB_OK;
    placement men = verify_place_men(id, wins->longest);
    men.side_to_move = winner;
    mntb_position position = verify_position_of(&men);
    position.rule = work->options.rule;
    mntb_square squares[MNTB_MAX_MEN];
    for (int man = 0; man < MNTB_MAX_MEN; man++)
        squares[man] = men.men[man].square;
    int32_t value;
    mntb_status status = (work->options.dtz ? mntb_probe_dtz_many : mntb_probe_many)(
        work->tablebase, &position, squares, NULL, 1, &value, error);
    if (status == MNTB_OK && value != wins->longest_plies)
        return verify_fail(error, MNTB_CORRUPT_FILE,
                           "the statistics' position for the longest win has another value");
    return status;
}

static mntb_status test_horizon(const job *work, int32_t stored, int side, mntb_error *error)
{
    int32_t horizon = work->rule.phases[side].horizon;
    if (!work->options.dtz || stored == horizon)
        return MNTB_OK;
    return verify_fail(error, MNTB_CORRUPT_FILE,
                       "the statistics curse a win after %d plies, but the rule after %d", stored,
                       horizon);
}

static mntb_status open_statistics(const job *work, const mntb_table_id *id,
                                   const mntb_statistics **stored, mntb_error *error)
{
    mntb_tablebase *tablebase = work->tablebase;
    mntb_rule rule = work->options.rule;
    mntb_status status = work->options.dtz ? mntb_check_dtz_table(tablebase, id, rule, error)
                                           : mntb_check_table(tablebase, id, error);
    if (status != MNTB_OK)
        return status;
    return work->options.dtz ? mntb_get_dtz_statistics(tablebase, id, rule, stored, error)
                             : mntb_get_table_statistics(tablebase, id, stored, error);
}

mntb_status verify_ending(mntb_tablebase *tablebase, const mntb_table_id *id,
                          const verify_options *options, verify_report *report, mntb_error *error)
{
    *report = (verify_report){0};
    job work = {tablebase, verify_men_of(id), .report = report};
    if (options)
        work.options = *options;
    if (work.options.threads <= 0)
        work.options.threads = omp_get_max_threads();
    work.rule = verify_dtz_rule(&work.men, work.options.rule);
    const mntb_statistics *stored;
    mntb_status status = open_statistics(&work, id, &stored, error);
    if (status != MNTB_OK)
        return status;
    if (!has_rectangles(&work) && stored->length > TOO_LONG)
        return verify_fail(error, MNTB_OVER_LIMIT, "values above %d cannot be verified",
                           TOO_LONG - 1);

    status = verify_census_start(&work.counts, stored->length) ? test_positions(&work, error)
                                                               : verify_no_memory(error);
    if (status == MNTB_OK && !work.options.sample)
        status = verify_census_compare(&work.counts, &work.men, stored, work.options.dtz, error);
    verify_census_free(&work.counts);
    for (int side = 0; side < 2 && status == MNTB_OK; side++)
        if ((status = test_horizon(&work, stored->horizon[side], side, error)) == MNTB_OK)
            status = test_longest(&work, id, &stored->wins[side], side, error);
    return status;
}
