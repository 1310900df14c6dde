#include "generate/on_demand_cache.h"

#include "base/error.h"
#include "chess/custom.h"
#include "generate/on_demand.h"
#include "generate/on_demand_boards.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MAX_SLOW_SOLVES = 2,
    TABLE_OVERHEAD = 16 << 10, /* what an open table holds besides its bytes */
    BLOCKS_FOR_EACH_BYTE = 16  /* a first guess at a table's decoded blocks */
};

static const double QUICK_SECONDS = 1.2;     /* a solve of no more never waits for its turn */
static const double ABANDONED_SECONDS = 2.0; /* clients that still wait ask again every second */
static const double RETRY_SECONDS = 0.1;

/* The solve of one ending and of those that it needs, on a thread of its own. */
typedef struct job {
    struct job *next;
    table_cache *cache;
    cached_board *board; /* it holds a reference while it runs */
    mntb_ending_name name;
    mntb_variant *variant; /* the plan's */
    on_demand_plan plan;
    uint64_t reserved;
    bool running, cancelled;
    int waiters; /* the last of these and the thread frees the job */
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

static bool is_slow(const on_demand_plan *plan)
{
    return plan->cost.seconds > QUICK_SECONDS;
}

/* ---- A job's thread ---- */

static void free_job(job *work)
{
    plan_free(&work->plan.tables);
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
    work->board->table_bytes += work->plan.solved_bytes;
    work->board->table_bytes -= work->reserved;
    work->board->references--;
    if (work->failure.status == MNTB_OK)
        boards_mark_ready(work->board, &work->name);
    pthread_cond_broadcast(&work->cache->job_ended);
    if (!work->waiters)
        free_job(work);
}

static void *run_job(void *context)
{
    job *work = context;
    table_cache *cache = work->cache;
    on_demand_options options = {.threads = is_slow(&work->plan) ? cache->options.threads : 1,
                                 .progress = {note_progress, work}};
    on_demand_follow_plan(work->board->tablebase, &work->plan, &options, &work->failure);
#ifdef __GLIBC__
    malloc_trim(0); /* or it keeps the solver's memory */
#endif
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
    mntb_ending_name name;
    double deadline;
    mntb_error *error;
} attempt;

static job *find_job(const attempt *call)
{
    job *work = call->cache->jobs;
    while (work && (work->cancelled || strcmp(work->name.text, call->name.text) != 0))
        work = work->next;
    return work;
}

static int count_slow_jobs(const table_cache *cache)
{
    int count = 0;
    for (const job *work = cache->jobs; work; work = work->next)
        count += is_slow(&work->plan);
    return count;
}

static void cancel_abandoned_jobs(table_cache *cache)
{
    for (job *work = cache->jobs; work; work = work->next)
        work->cancelled |= !work->waiters && now() - work->last_wanted > ABANDONED_SECONDS;
}

static uint64_t memory_for(const on_demand_plan *plan)
{
    return plan->cost.memory + plan->missing * TABLE_OVERHEAD;
}

/* The request's variant may not last as long as the job. */
static bool copy_variant(job *work, const mntb_variant *variant)
{
    if (mntb_copy_variant(variant, &work->variant, NULL) != MNTB_OK)
        return false;
    for (size_t i = 0; i < work->plan.tables.count; i++)
        work->plan.tables.tasks[i].ending.variant = work->variant;
    return true;
}

/* Takes over the plan. */
static mntb_status start_job(const attempt *call, cached_board *board, on_demand_plan *plan)
{
    job *work = calloc(1, sizeof *work);
    if (!work)
        return mntb_no_memory(call->error, "a solve");
    *work = (job){.next = call->cache->jobs,
                  .cache = call->cache,
                  .board = board,
                  .name = call->name,
                  .plan = *plan,
                  .reserved = plan->cost.memory - plan->block_bytes,
                  .running = true,
                  .last_wanted = now()};
    plan->tables = (batch_plan){0};
    pthread_t thread;
    int cause = copy_variant(work, call->request->ending.variant)
                    ? pthread_create(&thread, NULL, run_job, work)
                    : ENOMEM;
    if (cause) {
        free_job(work);
        return MNTB_FAIL_SYSTEM(call->error, MNTB_OUT_OF_MEMORY, cause, "cannot start a solve");
    }
    pthread_detach(thread);
    call->cache->jobs = work;
    board->references++;
    board->table_bytes += memory_for(&work->plan) - work->plan.block_bytes;
    boards_grow_blocks(&call->cache->set, board, work->plan.block_bytes);
    boards_grow_blocks(&call->cache->set, board, BLOCKS_FOR_EACH_BYTE * work->plan.disk);
    return MNTB_OK;
}

static mntb_status fail_for_room(const attempt *call)
{
    mntb_board board = call->request->ending.board;
    return MNTB_FAIL(call->error, MNTB_OUT_OF_MEMORY,
                     "the server has no room for %dx%d: try again shortly, or raise --memory",
                     board.files, board.ranks);
}

/* Making room may close the plan's own board. Then nothing starts, and the caller plans anew. */
static mntb_status try_to_start(const attempt *call, cached_board *board, on_demand_plan *plan)
{
    table_cache *cache = call->cache;
    uint64_t memory = memory_for(plan);
    if (memory + LEAST_BLOCK_BYTES > cache->options.memory)
        return MNTB_FAIL(call->error, MNTB_MISSING_TABLE,
                         "there is no table %s, and solving it takes about %.1f MiB: run '%s', or "
                         "raise --memory",
                         call->name.text, (double)(memory + LEAST_BLOCK_BYTES) / (1 << 20),
                         on_demand_command_for(&call->request->ending, call->request->rules).text);
    if (cache->stopping)
        return MNTB_FAIL(call->error, MNTB_INTERRUPTED, "the server is stopping");
    if (is_slow(plan) && count_slow_jobs(cache) >= MAX_SLOW_SOLVES)
        return MNTB_FAIL(call->error, MNTB_OUT_OF_MEMORY,
                         "the server is already solving %d large boards: try again shortly",
                         MAX_SLOW_SOLVES);
    if (!boards_make_room(&cache->set, memory))
        return fail_for_room(call);
    return board->tablebase ? start_job(call, board, plan) : MNTB_OK;
}

/* Files are opened without the lock. */
static mntb_status plan_and_start(const attempt *call, cached_board *board)
{
    table_cache *cache = call->cache;
    on_demand_options options = {.max_squares = cache->options.max_squares,
                                 .threads = cache->options.threads,
                                 .rules = call->request->rules};
    on_demand_plan plan;
    board->references++;
    pthread_mutex_unlock(&cache->lock);
    mntb_rescan(board->tablebase);
    mntb_status status =
        on_demand_make_plan(board->tablebase, &call->request->ending, &options, &plan, call->error);
    pthread_mutex_lock(&cache->lock);
    if (status == MNTB_OK && !plan.missing) {
        boards_mark_ready(board, &call->name);
        boards_grow_blocks(&cache->set, board, BLOCKS_FOR_EACH_BYTE * plan.disk);
        if (board->ready.failed)
            status = mntb_no_memory(call->error, "an open table");
    }
    board->references--;
    if (status == MNTB_OK && !boards_is_ready(board, &call->name) && !find_job(call))
        status = try_to_start(call, board, &plan);
    plan_free(&plan.tables);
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
                         "%s is still being solved: try again shortly", call->name.text);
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

/* One step towards a reference. */
static mntb_status advance(const attempt *call, table_reference *reference)
{
    table_cache *cache = call->cache;
    cached_board *board = boards_open(&cache->set, call->request->ending.board);
    if (board && (!*call->name.text || boards_is_ready(board, &call->name))) {
        refer_to(cache, board, reference);
        return MNTB_OK;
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
    if (request->ending.material.men) {
        mntb_ending stored = mntb_stored_ending(&request->ending, NULL);
        call.name = mntb_name_of_ending(&stored);
    }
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
