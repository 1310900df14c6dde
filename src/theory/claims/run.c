#include "theory/claims/run.h"

#include "base/error.h"
#include "base/progress.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Smaller boards get a thread each; larger ones take turns with all the threads. */
enum {
    LARGE_AREA = 1024
};

typedef struct job {
    const claim_options *options;
    claim_result *result;
    mntb_board *boards; /* in the result's order */
    mntb_buffer *cases; /* for each board */
    double cost, cost_done, cost_of_large_board;
    atomic_bool stopped;
    mntb_error failure;
} job;

static int32_t area_of(mntb_board board)
{
    return board.files * board.ranks;
}

static int compare_boards(const void *left, const void *right)
{
    const mntb_board *a = left, *b = right;
    int larger = area_of(*a) - area_of(*b);
    return larger ? larger : a->files - b->files;
}

static double cost_of(mntb_board board)
{
    return (double)area_of(board) * area_of(board);
}

/* Sorts the boards, and keeps each one of the domain once. */
static void choose_boards(job *work, const mntb_board *asked, size_t count)
{
    claim_result *result = work->result;
    for (size_t i = 0; i < count; i++)
        work->boards[i] = result->claim->symmetric ? claim_upright(asked[i]) : asked[i];
    qsort(work->boards, count, sizeof *work->boards, compare_boards);
    for (size_t i = 0; i < count; i++) {
        mntb_board board = work->boards[i];
        if (i + 1 < count && !compare_boards(&board, &work->boards[i + 1]))
            continue;
        if (result->claim->covers(board.files, board.ranks)) {
            work->boards[result->boards++] = board;
            work->cost += cost_of(board);
        } else {
            result->skipped++;
        }
    }
}

static int report_progress(void *context, const char *stage, double fraction_of_board)
{
    (void)stage;
    const job *work = context;
    double done = work->cost_done + fraction_of_board * work->cost_of_large_board;
    return mntb_go_on(work->options->progress, "checking", done / work->cost);
}

static void gather(job *work, const claim_trial *trial, claim_origin origin)
{
    if (trial->failure.status && !atomic_exchange(&work->stopped, true))
        work->failure = trial->failure;
    for (int part = 0; part < CLAIM_MAX_PARTS; part++)
        for (int standing = 0; standing < CLAIM_STANDINGS; standing++)
            work->result->tally[part][standing] += trial->tally[part][standing];
    work->result->origins[origin]++;
    work->cost_done += cost_of(trial->board);
    if (!report_progress(work, NULL, 0) && !atomic_exchange(&work->stopped, true))
        mntb_set_error(&work->failure, MNTB_INTERRUPTED, "the check was interrupted");
}

static void try_board(job *work, size_t number, int threads, mntb_progress progress)
{
    if (work->stopped)
        return;
    claim_trial trial = {.claim = work->result->claim, .board = work->boards[number]};
    claim_origin origin = claim_try_board(&trial, work->options, threads, progress);
    work->cases[number] = trial.cases;
#pragma omp critical(claim_gather)
    gather(work, &trial, origin);
}

/* Largest first: that balances the threads, and a board that is too large fails at once. */
static void try_boards(job *work)
{
    int threads = work->options->threads ? work->options->threads : omp_get_max_threads();
    size_t small = work->result->boards;
    while (small && area_of(work->boards[small - 1]) > LARGE_AREA) {
        work->cost_of_large_board = cost_of(work->boards[--small]);
        try_board(work, small, threads, (mntb_progress){report_progress, work});
    }
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (size_t i = 0; i < small; i++)
        try_board(work, small - 1 - i, 1, (mntb_progress){0});
}

static mntb_status conclude(job *work, mntb_error *error)
{
    claim_result *result = work->result;
    if (work->stopped)
        return MNTB_FAIL(error, work->failure.status, "%s", work->failure.message);
    result->holds = !claim_total(result, CLAIM_COUNTEREXAMPLE);
    if (result->holds && !claim_total(result, CLAIM_MET) &&
        !claim_total(result, CLAIM_NOT_ATTAINED))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "nothing to test: the range lies outside the domain of '%s', which is %s",
                         result->claim->name, result->claim->domain);
    mntb_buffer all = {0};
    for (size_t i = 0; i < result->boards; i++)
        if (work->cases[i].size)
            mntb_buffer_append(&all, work->cases[i].bytes, work->cases[i].size);
    if (all.failed) {
        mntb_buffer_free(&all);
        return mntb_no_memory(error, "the claim's cases");
    }
    result->cases = (claim_case *)all.bytes;
    result->case_count = all.size / sizeof *result->cases;
    return MNTB_OK;
}

mntb_status claim_run(const claim *subject, const mntb_board *boards, size_t count,
                      const claim_options *options, claim_result *result, mntb_error *error)
{
    *result = (claim_result){.claim = subject};
    job work = {.options = options,
                .result = result,
                .boards = calloc(count + 1, sizeof *work.boards),
                .cases = calloc(count + 1, sizeof *work.cases)};
    mntb_status status;
    if (work.boards && work.cases) {
        choose_boards(&work, boards, count);
        try_boards(&work);
        status = conclude(&work, error);
        for (size_t i = 0; i < result->boards; i++)
            mntb_buffer_free(&work.cases[i]);
    } else {
        status = mntb_no_memory(error, "the list of boards");
    }
    free(work.boards);
    free(work.cases);
    return status;
}

uint64_t claim_total(const claim_result *result, claim_standing standing)
{
    uint64_t total = 0;
    for (int part = 0; part < CLAIM_MAX_PARTS; part++)
        total += result->tally[part][standing];
    return total;
}
