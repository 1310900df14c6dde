#include "verify.h"

#include "examiner.h"
#include "failure.h"

#include <omp.h>
#include <stdatomic.h>

enum {
    SAMPLE_PATCHES = 256,
    SAMPLE_SIDE = 4
};

typedef struct job {
    mntb_tablebase *tablebase;
    mntb_board board;
    verify_options options;
    int64_t patches;
    atomic_llong next_patch;
    atomic_bool stopped;
    /* Gathered from the threads as they finish. */
    census counts;
    verify_report *report;
    mntb_error failure;
} job;

static int strips_of(mntb_board board)
{
    return (board.files + PATCH_MAX_FILES - 1) / PATCH_MAX_FILES;
}

/* These cover every pair of kings once. */
static patch whole_patch(mntb_board board, int64_t number)
{
    int strips = strips_of(board);
    return (patch){square_of(board, (int)(number / strips)),
                   square_at((int)(number % strips) * PATCH_MAX_FILES, 0), PATCH_MAX_FILES,
                   board.ranks};
}

/* Black's kings are evenly spaced, and White's are scattered by a multiplicative hash. */
static patch sample_patch(mntb_board board, int64_t number, int64_t patches)
{
    uint64_t area = (uint64_t)area_of(board);
    uint64_t scattered = (uint64_t)number * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return (patch){square_of(board, (int)(number * (area_of(board) - 1) / (patches - 1))),
                   square_of(board, (int)(scattered % area)), SAMPLE_SIDE, SAMPLE_SIDE};
}

static mntb_status examine_patches(job *work, examiner *self, mntb_error *error)
{
    const verify_options *options = &work->options;
    for (int64_t number; !work->stopped && (number = work->next_patch++) < work->patches;) {
        if (omp_get_thread_num() == 0 && options->progress &&
            !options->progress(options->context, (double)number / (double)work->patches))
            return verify_fail(error, MNTB_INTERRUPTED, "the verification was interrupted");
        patch where = options->sample ? sample_patch(work->board, number, work->patches)
                                      : whole_patch(work->board, number);
        mntb_status status = verify_examine(self, where, error);
        if (status != MNTB_OK)
            return status;
    }
    return MNTB_OK;
}

static mntb_status no_memory(mntb_error *error)
{
    return verify_fail(error, MNTB_OUT_OF_MEMORY, "not enough memory to verify the table");
}

static void run_thread(job *work)
{
    examiner self;
    mntb_error error;
    mntb_status status =
        verify_examiner_start(&self, work->tablebase, work->board, work->counts.length)
            ? examine_patches(work, &self, &error)
            : no_memory(&error);
#pragma omp critical(verify_gather)
    if (status == MNTB_OK) {
        verify_census_add(&work->counts, &self.counts);
        verify_add_faults(work->report, &self.found);
    } else {
        work->stopped = true;
        work->failure = error;
    }
    verify_examiner_free(&self);
}

static mntb_status test_positions(job *work, mntb_error *error)
{
#pragma omp parallel num_threads(work->options.threads)
    run_thread(work);
    if (work->stopped)
        return verify_fail(error, work->failure.status, "%s", work->failure.message);
    work->report->positions = work->counts.legal[MNTB_WHITE] + work->counts.legal[MNTB_BLACK];
    return work->report->faults ? verify_fail_at(error, &work->report->first) : MNTB_OK;
}

static mntb_status test_longest_position(mntb_tablebase *tablebase, const mntb_statistics *stored,
                                         mntb_error *error)
{
    if (stored->longest_plies < 0)
        return MNTB_OK;
    kings pair = {stored->white_king, stored->black_king};
    mntb_position position = position_of(stored->board, pair, stored->white_rook, MNTB_WHITE);
    mntb_value value;
    mntb_status status = mntb_probe(tablebase, &position, &value, error);
    bool impossible = status == MNTB_ILLEGAL_POSITION || status == MNTB_INVALID_ARGUMENT;
    if (impossible || (status == MNTB_OK && value.plies != stored->longest_plies))
        return verify_fail(error, MNTB_CORRUPT_FILE,
                           "the statistics' position for the longest mate is not a win in %d plies",
                           stored->longest_plies);
    return status;
}

mntb_status verify_table(mntb_tablebase *tablebase, mntb_board board, const verify_options *options,
                         verify_report *report, mntb_error *error)
{
    *report = (verify_report){0};
    const mntb_statistics *stored;
    mntb_status status = mntb_check_integrity(tablebase, "KRvK", board, error);
    if (status == MNTB_OK)
        status = mntb_get_statistics(tablebase, "KRvK", board, &stored, error);
    if (status != MNTB_OK)
        return status;

    job work = {.tablebase = tablebase, .board = board, .report = report};
    if (options)
        work.options = *options;
    if (work.options.threads < 1)
        work.options.threads = omp_get_max_threads();
    work.patches =
        work.options.sample ? SAMPLE_PATCHES : (int64_t)area_of(board) * strips_of(board);

    status = verify_census_start(&work.counts, stored->length) ? test_positions(&work, error)
                                                               : no_memory(error);
    if (status == MNTB_OK && !work.options.sample)
        status = verify_census_compare(&work.counts, stored, error);
    verify_census_free(&work.counts);
    return status != MNTB_OK ? status : test_longest_position(tablebase, stored, error);
}
