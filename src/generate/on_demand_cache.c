#include "generate/on_demand_cache.h"

#include "base/error.h"
#include "base/system/resources.h"
#include "chess/custom.h"
#include "generate/on_demand.h"
#include "generate/on_demand_boards.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <time.h>

enum {
    MAX_SLOW_SOLVES = 2,
    BLOCKS_FOR_EACH_BYTE = 16 /* a first guess at a table's decoded blocks */
};

static const double QUICK_SECONDS = 1.2;     /* a solve of no more never waits for its turn */
static const double ABANDONED_SECONDS = 2.0; /* clients that still wait ask again every second */
static const double RETRY_SECONDS = 0.1;

/* The batch that solves one request's missing tables, on a thread of its own. */
typedef struct job {
    struct job *next;
    table_cache *cache;
    cached_board *board;   /* it holds a reference while it runs */
    mntb_ending_name name; /* of the DTM table; one material has one job at a time */
    mntb_variant *variant; /* a copy, since the request's may not last as long as the job */
    metric_endings wanted;
    batch batch;
    uint64_t reserved; /* memory that the board is charged until the job ends */
    bool running, cancelled;
    int waiters; /* the job is freed once its thread has ended and no request waits for it */
    double last_wanted, progress;
    mntb_error failure;
} job;

struct table_cache {
    table_cache_options options;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t job_ended;
    bool stopping;
    job *jobs; /* those that are running */
    board_set set;
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void await_job_end(table_cache *cache, double deadline)
{
    struct timespec time = {.tv_sec = (time_t)deadline};
    time.tv_nsec = (long)((deadline - (double)time.tv_sec) * 1e9);
    pthread_cond_timedwait(&cache->job_ended, &cache->lock, &time);
}

static bool is_slow(const job *work)
{
    return work->batch.total_seconds > QUICK_SECONDS;
}

static mntb_ending_name name_of(const mntb_ending *ending)
{
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    return mntb_name_of_ending(&stored);
}

static void mark_ready(cached_board *board, const metric_endings *wanted)
{
    for (size_t i = 0; i < wanted->count; i++) {
        mntb_ending_name name = name_of(&wanted->endings[i]);
        boards_mark_ready(board, &name);
    }
}

/* ---- A job's thread ---- */

static void free_job(job *work)
{
    batch_free(&work->batch);
    mntb_free_variant(work->variant);
    free(work);
}

static int note_progress(void *context, const char *stage, double fraction)
{
    (void)stage;
    job *work = context;
    pthread_mutex_lock(&work->cache->lock);
    work->progress = fraction;
    bool go_on = !work->cancelled;
    pthread_mutex_unlock(&work->cache->lock);
    return go_on;
}

static void end_job(job *work)
{
    job **link = &work->cache->jobs;
    while (*link != work)
        link = &(*link)->next;
    *link = work->next;
    work->running = false;
    for (size_t task = 0; task < work->batch.plan.count; task++) {
        uint64_t bytes = work->batch.plan.tasks[task].report.bytes;
        work->board->table_bytes += bytes ? bytes + ON_DEMAND_TABLE_OVERHEAD : 0;
    }
    work->board->table_bytes -= work->reserved;
    work->board->references--;
    if (work->failure.status == MNTB_OK)
        mark_ready(work->board, &work->wanted);
    pthread_cond_broadcast(&work->cache->job_ended);
    if (!work->waiters)
        free_job(work);
}

static void *run_job(void *context)
{
    job *work = context;
    table_cache *cache = work->cache;
    batch_run(&work->batch);
    batch_finish(&work->batch, &work->failure);
    system_trim_heap();
    pthread_mutex_lock(&cache->lock);
    end_job(work);
    pthread_mutex_unlock(&cache->lock);
    return NULL;
}

/* ---- Starting a job. From here on the lock is held. ---- */

/* One call of table_cache_acquire. */
typedef struct attempt {
    table_cache *cache;
    const table_request *request;
    metric_endings wanted;
    mntb_ending_name names[2];
    double deadline;
    mntb_error refusal; /* of tables that are too large, once nothing else is left to solve */
    mntb_error *error;
} attempt;

static job *find_job(const attempt *call)
{
    job *work = call->cache->jobs;
    while (work && (work->cancelled || strcmp(work->name.text, call->names[0].text) != 0))
        work = work->next;
    return work;
}

static int count_slow_jobs(const table_cache *cache)
{
    int count = 0;
    for (const job *work = cache->jobs; work; work = work->next)
        count += is_slow(work);
    return count;
}

static void cancel_abandoned_jobs(table_cache *cache)
{
    for (job *work = cache->jobs; work; work = work->next)
        work->cancelled |= !work->waiters && now() - work->last_wanted > ABANDONED_SECONDS;
}

static bool is_ready(const attempt *call, const cached_board *board)
{
    for (size_t i = 0; i < call->wanted.count; i++)
        if (!boards_is_ready(board, &call->names[i]))
            return false;
    return true;
}

/* Gives the board a cache of decoded blocks that suits the batch's tables. */
static void size_blocks(table_cache *cache, cached_board *board, const batch_plan *plan)
{
    uint64_t disk = 0;
    for (size_t task = 0; task < plan->count; task++)
        disk += plan->tasks[task].cost.disk;
    boards_grow_blocks(&cache->set, board, BLOCKS_FOR_EACH_BYTE * disk);
}

/* The part of a batch's memory that is the tablebase's cache, which outlasts the job. */
static uint64_t blocks_for_solving(const batch_plan *plan)
{
    uint64_t most = 0;
    for (const plan_task *task = plan->tasks; task < plan->tasks + plan->count; task++) {
        uint64_t bytes = task_is_open(task) ? mntb_smaller_cache(&task->ending) : 0;
        most = bytes > most ? bytes : most;
    }
    return most;
}

static mntb_status start_job(const attempt *call, job *work, uint64_t memory)
{
    table_cache *cache = call->cache;
    uint64_t blocks = blocks_for_solving(&work->batch.plan);
    work->board->references++;
    work->reserved = memory > blocks ? memory - blocks : 0;
    work->board->table_bytes += work->reserved;
    boards_grow_blocks(&cache->set, work->board, blocks);
    size_blocks(cache, work->board, &work->batch.plan);
    pthread_t thread;
    int cause = pthread_create(&thread, NULL, run_job, work);
    if (cause) {
        work->board->table_bytes -= work->reserved;
        work->board->references--;
        return MNTB_FAIL_SYSTEM(call->error, MNTB_OUT_OF_MEMORY, cause, "cannot start a solve");
    }
    pthread_detach(thread);
    work->running = true;
    work->last_wanted = now();
    work->next = cache->jobs;
    cache->jobs = work;
    return MNTB_OK;
}

static mntb_status fail_for_room(const attempt *call)
{
    mntb_board board = call->request->ending.board;
    return MNTB_FAIL(call->error, MNTB_OUT_OF_MEMORY,
                     "the server has no room for %dx%d: try again shortly, or raise --memory",
                     board.files, board.ranks);
}

/* Making room may close the job's own board. Then nothing starts, and the caller plans anew. */
static mntb_status try_to_start(const attempt *call, job *work)
{
    table_cache *cache = call->cache;
    if (cache->stopping)
        return MNTB_FAIL(call->error, MNTB_INTERRUPTED, "the server is stopping");
    if (is_slow(work) && count_slow_jobs(cache) >= MAX_SLOW_SOLVES)
        return MNTB_FAIL(call->error, MNTB_OUT_OF_MEMORY,
                         "the server is already solving %d large boards: try again shortly",
                         MAX_SLOW_SOLVES);
    if (!is_slow(work))
        plan_use_one_thread(&work->batch.plan);
    uint64_t memory = schedule_forecast(&work->batch.plan, 0, BATCH_CHECKPOINT_SECONDS).memory;
    work->batch.plan.limits.memory = memory;
    if (!boards_make_room(&cache->set, memory))
        return fail_for_room(call);
    return work->board->tablebase ? start_job(call, work, memory) : MNTB_OK;
}

/* Planning opens files, so it lets go of the lock. */
static mntb_status plan_job(const attempt *call, job *work, mntb_error *refusal)
{
    table_cache *cache = call->cache;
    /* If the two metrics did not fit together, the second must fit beside the first. Otherwise each
     * would close the board to make room, and lose the other, for ever. */
    bool is_second = work->board->solved_in_part && work->wanted.count < call->wanted.count;
    uint64_t memory = cache->options.memory;
    uint64_t kept = LEAST_BLOCK_BYTES + (is_second ? work->board->table_bytes : 0);
    mntb_generate_options options = {.threads = cache->options.threads,
                                     .memory = memory > kept ? memory - kept : 1,
                                     .progress = {note_progress, work},
                                     .max_squares = cache->options.max_squares,
                                     .command_options = call->request->rules};
    pthread_mutex_unlock(&cache->lock);
    mntb_status status =
        mntb_copy_variant(call->request->ending.variant, &work->variant, call->error);
    for (size_t i = 0; i < work->wanted.count; i++)
        work->wanted.endings[i].variant = work->variant;
    if (status == MNTB_OK)
        status = on_demand_plan(&work->batch, work->board->tablebase, &work->wanted, &options,
                                refusal, call->error);
    pthread_mutex_lock(&cache->lock);
    return status;
}

static mntb_status plan_and_start(attempt *call, cached_board *board)
{
    job *work = calloc(1, sizeof *work);
    if (!work)
        return mntb_no_memory(call->error, "a solve");
    *work = (job){.cache = call->cache, .board = board, .name = call->names[0]};
    for (size_t i = 0; i < call->wanted.count; i++)
        if (!boards_is_ready(board, &call->names[i]))
            work->wanted.endings[work->wanted.count++] = call->wanted.endings[i];
    mntb_error refusal = {0};
    board->references++;
    mntb_status status = plan_job(call, work, &refusal);
    bool complete = status == MNTB_OK && work->batch.settled == work->batch.total;
    if (complete) {
        call->refusal = refusal;
        mark_ready(board, &work->wanted);
        size_blocks(call->cache, board, &work->batch.plan);
        if (board->ready.failed)
            status = mntb_no_memory(call->error, "an open table");
    }
    board->references--;
    if (status == MNTB_OK && !complete && !is_ready(call, board) && !find_job(call))
        status = try_to_start(call, work);
    if (work->running)
        board->solved_in_part |= refusal.status != MNTB_OK;
    else
        free_job(work);
    return status;
}

/* ---- Acquiring ---- */

static mntb_status await_job(const attempt *call, job *work, table_reference *reference)
{
    work->waiters++;
    work->board->references++; /* or the board might be closed before this thread wakes */
    while (work->running && now() < call->deadline)
        await_job_end(call->cache, call->deadline);
    work->board->references--;
    work->waiters--;
    work->last_wanted = now();
    if (work->running) {
        *reference = (table_reference){.solving = true, .progress = work->progress};
        return MNTB_FAIL(call->error, MNTB_INTERRUPTED,
                         "%s is still being solved: try again shortly", call->names[0].text);
    }
    mntb_status status = work->failure.status;
    if (status != MNTB_OK)
        *call->error = work->failure;
    if (!work->waiters)
        free_job(work);
    return status;
}

/* A cache of blocks that has filled up is doubled. */
static void refer_to(table_cache *cache, cached_board *board, table_reference *reference)
{
    board->references++;
    if (mntb_cache_in_use(board->tablebase) > board->block_bytes - board->block_bytes / 4)
        boards_grow_blocks(&cache->set, board, 2 * board->block_bytes);
    *reference = (table_reference){.tablebase = board->tablebase, .board = board};
}

/* Gives the reference if the tables are ready. Otherwise it waits for their job, starts one, or
 * waits a moment for room, and the caller tries again. */
static mntb_status advance(attempt *call, table_reference *reference)
{
    table_cache *cache = call->cache;
    cached_board *board = boards_open(&cache->set, call->request->ending.board);
    if (board && (call->refusal.status != MNTB_OK || is_ready(call, board))) {
        refer_to(cache, board, reference);
        if (call->refusal.status != MNTB_OK)
            *call->error = call->refusal;
        return call->refusal.status;
    }
    job *work = find_job(call);
    if (work)
        return await_job(call, work, reference);
    mntb_status status = board ? plan_and_start(call, board) : fail_for_room(call);
    if (status != MNTB_OUT_OF_MEMORY)
        return status;
    cancel_abandoned_jobs(cache);
    if (cache->stopping || now() >= call->deadline)
        return status;
    await_job_end(cache, now() + RETRY_SECONDS);
    return MNTB_OK;
}

mntb_status table_cache_acquire(table_cache *cache, const table_request *request,
                                table_reference *reference, mntb_error *error)
{
    attempt call = {cache, request, .deadline = now() + request->timeout, .error = error};
    if (request->ending.material.men)
        call.wanted = endings_of_metric(&request->ending, MNTB_ALL_METRICS, request->ending.rule);
    for (size_t i = 0; i < 2 && i < call.wanted.count; i++)
        call.names[i] = name_of(&call.wanted.endings[i]);
    *reference = (table_reference){0};
    mntb_status status = MNTB_OK;
    pthread_mutex_lock(&cache->lock);
    while (status == MNTB_OK && !reference->tablebase)
        status = advance(&call, reference);
    pthread_mutex_unlock(&cache->lock);
    return status;
}

void table_cache_release(table_cache *cache, table_reference *reference)
{
    if (!reference->board)
        return;
    pthread_mutex_lock(&cache->lock);
    reference->board->references--;
    pthread_mutex_unlock(&cache->lock);
    *reference = (table_reference){0};
}

/* ---- The cache's life ---- */

static bool init_monotonic(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    if (pthread_condattr_init(&attributes))
        return false;
    bool done = !pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC) &&
                !pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
    return done;
}

table_cache *table_cache_open(const table_cache_options *options)
{
    table_cache *cache = calloc(1, sizeof *cache);
    if (!cache || pthread_mutex_init(&cache->lock, NULL) || !init_monotonic(&cache->job_ended)) {
        free(cache);
        return NULL;
    }
    cache->options = *options;
    cache->set.search_path = options->search_path;
    cache->set.memory = options->memory;
    return cache;
}

void table_cache_stop(table_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    cache->stopping = true;
    for (job *work = cache->jobs; work; work = work->next)
        work->cancelled = true;
    while (cache->jobs)
        pthread_cond_wait(&cache->job_ended, &cache->lock);
    pthread_mutex_unlock(&cache->lock);
}

void table_cache_close(table_cache *cache)
{
    boards_close_all(&cache->set);
    pthread_cond_destroy(&cache->job_ended);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}
