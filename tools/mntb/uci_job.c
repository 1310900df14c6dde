#include "uci_job.h"

#include "base/error.h"
#include "chess/rules.h"
#include "cli/progress.h"
#include "problems/directmate/solution.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum {
    QUICK_MILLISECONDS = 50,
    MOST_TREE_MOVES = 20000
};

bool uci_allows(const mntb_buffer *allowed, mntb_move move)
{
    const mntb_move *moves = (const mntb_move *)allowed->bytes;
    for (size_t i = 0; i < allowed->size / sizeof *moves; i++)
        if (mntb_same_move(moves[i], move))
            return true;
    return !allowed->size;
}

static int goes_on(void *context, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    uci_job *job = context;
    return !atomic_load(&job->cancelled) && (!job->task.deadline || cli_now() < job->task.deadline);
}

/* The child that leaves the longest mate: the best defence, or any continuation. */
static const solution_move *main_reply(const solution_move *move)
{
    const solution_move *best = NULL, *end = move + 1 + move->descendants;
    for (const solution_move *reply = move + 1; reply < end; reply += 1 + reply->descendants)
        if (!reply->is_pass && (!best || reply->mate_in > best->mate_in))
            best = reply;
    return best;
}

static void take_line(uci_job *job, const solution_tree *tree)
{
    for (int32_t i = 0; i < tree->size && !job->mate.moves; i += 1 + tree->moves[i].descendants) {
        const solution_move *key = &tree->moves[i];
        if (!uci_allows(job->task.allowed, key->move))
            continue;
        job->mate.moves = key->mate_in;
        for (const solution_move *move = key; move; move = main_reply(move))
            job->mate.line[job->mate.length++] = move->move;
    }
}

/* One length after another, since only the shortest mate is wanted. */
static mntb_status find_mate(uci_job *job, mntb_progress progress)
{
    for (int moves = 1; moves <= job->task.mate && !job->mate.moves; moves++) {
        solution found;
        solution_request request = {moves, moves, MOST_TREE_MOVES, progress};
        mntb_status status = solution_find(&job->task.position, &request, &found, &job->result);
        if (status != MNTB_OK)
            return status;
        take_line(job, &found.tree);
        free(found.tree.moves);
        if (!job->mate.moves && (found.timed_out || !goes_on(job, "", 0)))
            return MNTB_FAIL(&job->result, MNTB_INTERRUPTED,
                             "the time ran out in the search for a mate in %d", moves);
    }
    return MNTB_OK;
}

static void *work(void *context)
{
    uci_job *job = context;
    mntb_progress progress = {goes_on, job};
    job->result.status =
        job->task.mate ? find_mate(job, progress)
                       : query_solve(job->task.tables, &job->task.position, progress, &job->result);
    while (write(job->done[1], "", 1) < 0 && errno == EINTR)
        continue;
    return NULL;
}

mntb_status uci_open_job(uci_job *job, mntb_error *error)
{
    if (pipe(job->done) != 0)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot make a pipe");
    return MNTB_OK;
}

void uci_close_job(uci_job *job)
{
    uci_cancel_job(job);
    close(job->done[0]);
    close(job->done[1]);
}

/* Without a thread the answer still comes, and only other commands wait. */
void uci_start_job(uci_job *job, uci_task task)
{
    job->task = task;
    job->mate = (uci_mate){0};
    job->running = true;
    job->started = cli_now();
    atomic_store(&job->cancelled, false);
    job->threaded = pthread_create(&job->thread, NULL, work, job) == 0;
    if (!job->threaded)
        work(job);
}

bool uci_job_is_quick(const uci_job *job)
{
    double left = QUICK_MILLISECONDS - 1000 * (cli_now() - job->started);
    return poll(&(struct pollfd){job->done[0], POLLIN, 0}, 1, left > 0 ? (int)left : 0) > 0;
}

void uci_join_job(uci_job *job)
{
    if (!job->running)
        return;
    if (job->threaded)
        pthread_join(job->thread, NULL);
    char byte;
    while (read(job->done[0], &byte, 1) < 0 && errno == EINTR)
        continue;
    job->running = false;
}

void uci_cancel_job(uci_job *job)
{
    atomic_store(&job->cancelled, true);
    uci_join_job(job);
}
