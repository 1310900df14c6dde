#include "shelf.h"

#include "base/error.h"
#include "chess/home.h"
#include "cli/progress.h"
#include "retrograde/krk/cost.h"
#include "retrograde/krk/solve.h"

#include <math.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    SMALLEST_CACHE = 256 << 10,
    LARGEST_CACHE = 64 << 20,
    CACHE_BYTES_PER_PAIR = 256,
    MAX_BOARDS = 128,
    MAX_SLOW_SOLVES = 2,
    MAX_QUICK_SQUARES = 1024 /* solved in a fraction of a second, and never made to take turns */
};

typedef enum entry_state {
    VACANT,
    SOLVING,
    READY,
    FAILED /* until a borrower has been told why */
} entry_state;

typedef struct shelf_entry {
    shelf *owner;
    entry_state state;
    mntb_board board; /* upright */
    mntb_tablebase *tablebase;
    uint64_t footprint, last_use;
    int borrowers;
    double progress;
    mntb_error failure;
} shelf_entry;

struct shelf {
    shelf_options options;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t solve_ended;
    bool stopping;
    int solves, slow_solves;
    uint64_t uses;
    shelf_entry entries[MAX_BOARDS];
};

/* ---- What a board costs ---- */

static bool is_slow(mntb_board board)
{
    return mntb_area(board) > MAX_QUICK_SQUARES;
}

/* Half the processors are left for answering requests. */
static int solver_threads(mntb_board board)
{
    long share = sysconf(_SC_NPROCESSORS_ONLN) / 2 / MAX_SLOW_SOLVES;
    return is_slow(board) && share > 1 ? (int)share : 1;
}

/* The limit that its cache of decoded blocks is given. */
static uint64_t cache_footprint(mntb_board board)
{
    uint64_t king_pairs = (uint64_t)mntb_home_count(board) * (uint64_t)mntb_area(board);
    uint64_t bytes = SMALLEST_CACHE + CACHE_BYTES_PER_PAIR * king_pairs;
    return bytes < LARGEST_CACHE ? bytes : LARGEST_CACHE;
}

/* The solver's peak, which is more than the table that it leaves, and then the cache. */
static uint64_t solve_footprint(mntb_board board)
{
    return solve_estimate(board, true, solver_threads(board)).memory + cache_footprint(board);
}

/* ---- Room ---- */

/* glibc would keep freed memory in the arena of each thread that ever solved. */
static void release_freed_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void vacate(shelf_entry *entry)
{
    mntb_close(entry->tablebase);
    *entry = (shelf_entry){0};
}

static shelf_entry *find(shelf *self, mntb_board board)
{
    for (shelf_entry *entry = self->entries; entry < self->entries + MAX_BOARDS; entry++)
        if (entry->state != VACANT && mntb_same_board(entry->board, board))
            return entry;
    return NULL;
}

/* Closes idle boards until a new one fits. NULL if it cannot, and then none is closed. */
static shelf_entry *make_room(shelf *self, uint64_t footprint)
{
    for (;;) {
        uint64_t total = footprint, in_use = footprint;
        shelf_entry *vacant = NULL, *oldest = NULL;
        for (shelf_entry *entry = self->entries; entry < self->entries + MAX_BOARDS; entry++) {
            total += entry->footprint;
            if (entry->state == VACANT)
                vacant = entry;
            else if (entry->state == SOLVING || entry->borrowers)
                in_use += entry->footprint;
            else if (!oldest || entry->last_use < oldest->last_use)
                oldest = entry;
        }
        if (vacant && total <= self->options.memory)
            return vacant;
        if (!oldest || in_use > self->options.memory)
            return NULL;
        vacate(oldest);
    }
}

/* ---- Solving, on a thread of its own ---- */

static bool note_progress(void *context, double fraction)
{
    shelf_entry *entry = context;
    pthread_mutex_lock(&entry->owner->lock);
    entry->progress = fraction;
    bool go_on = !entry->owner->stopping;
    pthread_mutex_unlock(&entry->owner->lock);
    return go_on;
}

static void *solve(void *context)
{
    shelf_entry *entry = context;
    shelf *self = entry->owner;
    solve_options options = {
        .threads = solver_threads(entry->board), .progress = note_progress, .context = entry};
    mntb_buffer table = {0};
    mntb_status status = solve_make_table(entry->board, &options, &table, &entry->failure);
    if (status == MNTB_OK)
        status = mntb_add_memory(entry->tablebase, table.bytes, table.size, NULL, &entry->failure);
    uint64_t footprint = table.size + cache_footprint(entry->board);
    mntb_buffer_free(&table);
    release_freed_memory();

    pthread_mutex_lock(&self->lock);
    entry->state = status == MNTB_OK ? READY : FAILED;
    entry->footprint = footprint;
    self->solves--;
    self->slow_solves -= is_slow(entry->board);
    pthread_cond_broadcast(&self->solve_ended);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void start_solving(shelf *self, shelf_entry *entry)
{
    pthread_t thread;
    int cause = pthread_create(&thread, NULL, solve, entry);
    if (cause) {
        entry->state = FAILED;
        mntb_set_system_error(&entry->failure, MNTB_OUT_OF_MEMORY, cause, "cannot start a solve");
        return;
    }
    pthread_detach(thread);
    entry->state = SOLVING;
    self->solves++;
    self->slow_solves += is_slow(entry->board);
}

static mntb_status check_solvable(const shelf *self, mntb_board board, mntb_error *error)
{
    int files = board.files, ranks = board.ranks;
    if (mntb_area(board) > self->options.max_squares)
        return MNTB_FAIL(error, MNTB_MISSING_TABLE,
                         "there is no table for %dx%d, and the server solves only boards of up to "
                         "%d squares: run 'mntb generate %dx%d', or raise --max-squares",
                         files, ranks, self->options.max_squares, files, ranks);
    if (solve_footprint(board) > self->options.memory)
        return MNTB_FAIL(error, MNTB_MISSING_TABLE,
                         "there is no table for %dx%d, and solving it takes about %s: run "
                         "'mntb generate %dx%d', or raise --memory",
                         files, ranks, cli_size_words((double)solve_footprint(board)).text, files,
                         ranks);
    if (self->stopping)
        return MNTB_FAIL(error, MNTB_INTERRUPTED, "the server is stopping");
    if (is_slow(board) && self->slow_solves == MAX_SLOW_SOLVES)
        return MNTB_FAIL(error, MNTB_OUT_OF_MEMORY,
                         "the server is already solving %d large boards: try again shortly",
                         MAX_SLOW_SOLVES);
    return MNTB_OK;
}

/* ---- Lending. The lock is held, except in open_tablebase. ---- */

/* MNTB_MISSING_TABLE leaves an empty tablebase. */
static mntb_status open_tablebase(const shelf *self, mntb_board board, mntb_tablebase **tablebase,
                                  mntb_error *error)
{
    mntb_status status = mntb_open(self->options.search_path, tablebase, error);
    if (status != MNTB_OK)
        return status;
    mntb_set_cache_size(*tablebase, cache_footprint(board));
    const mntb_statistics *statistics;
    return mntb_get_statistics(*tablebase, "KRvK", board, &statistics, error);
}

/* On success the tablebase becomes the new entry's. */
static mntb_status shelve(shelf *self, mntb_board board, mntb_tablebase *tablebase, bool missing,
                          shelf_entry **result, mntb_error *error)
{
    mntb_status status = missing ? check_solvable(self, board, error) : MNTB_OK;
    if (status != MNTB_OK)
        return status;
    uint64_t footprint = missing ? solve_footprint(board) : cache_footprint(board);
    shelf_entry *entry = *result = make_room(self, footprint);
    if (!entry)
        return MNTB_FAIL(error, MNTB_OUT_OF_MEMORY,
                         "the server has no room for %dx%d: try again shortly, or raise --memory",
                         (int)board.files, (int)board.ranks);
    *entry = (shelf_entry){.owner = self,
                           .state = READY,
                           .board = board,
                           .tablebase = tablebase,
                           .footprint = footprint};
    if (missing)
        start_solving(self, entry);
    return MNTB_OK;
}

static mntb_status fetch(shelf *self, mntb_board board, shelf_entry **entry, mntb_error *error)
{
    if ((*entry = find(self, board)))
        return MNTB_OK;
    mntb_tablebase *tablebase;
    pthread_mutex_unlock(&self->lock);
    mntb_status status = open_tablebase(self, board, &tablebase, error);
    pthread_mutex_lock(&self->lock);
    if ((*entry = find(self, board))) { /* another request got there first */
        mntb_close(tablebase);
        return MNTB_OK;
    }
    if (status == MNTB_OK || status == MNTB_MISSING_TABLE)
        status = shelve(self, board, tablebase, status == MNTB_MISSING_TABLE, entry, error);
    if (status != MNTB_OK)
        mntb_close(tablebase);
    return status;
}

static void await(shelf *self, const shelf_entry *entry, double patience)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    double seconds, fraction = modf(patience + (double)deadline.tv_nsec * 1e-9, &seconds);
    deadline.tv_sec += (time_t)seconds;
    deadline.tv_nsec = (long)(fraction * 1e9);
    for (int late = 0; entry->state == SOLVING && !late;)
        late = pthread_cond_timedwait(&self->solve_ended, &self->lock, &deadline);
}

static mntb_status lend(shelf *self, shelf_entry *entry, double patience, shelf_loan *loan,
                        mntb_error *error)
{
    entry->borrowers++;
    entry->last_use = ++self->uses;
    if (entry->state == SOLVING)
        await(self, entry, patience);
    if (entry->state == READY) {
        *loan = (shelf_loan){.tablebase = entry->tablebase, .entry = entry};
        return MNTB_OK;
    }
    entry->borrowers--;
    if (entry->state == SOLVING) {
        *loan = (shelf_loan){.solving = true, .progress = entry->progress};
        return MNTB_FAIL(error, MNTB_INTERRUPTED, "%dx%d is still being solved: try again shortly",
                         (int)entry->board.files, (int)entry->board.ranks);
    }
    *error = entry->failure;
    if (!entry->borrowers)
        vacate(entry);
    return error->status;
}

mntb_status shelf_borrow(shelf *self, mntb_board board, double patience, shelf_loan *loan,
                         mntb_error *error)
{
    *loan = (shelf_loan){0};
    shelf_entry *entry;
    pthread_mutex_lock(&self->lock);
    mntb_status status = fetch(self, mntb_upright(board), &entry, error);
    if (status == MNTB_OK)
        status = lend(self, entry, patience, loan, error);
    pthread_mutex_unlock(&self->lock);
    return status;
}

void shelf_return(shelf *self, shelf_loan *loan)
{
    if (!loan->entry)
        return;
    pthread_mutex_lock(&self->lock);
    loan->entry->borrowers--;
    pthread_mutex_unlock(&self->lock);
    *loan = (shelf_loan){0};
}

/* ---- The shelf's life ---- */

shelf *shelf_open(const shelf_options *options)
{
    shelf *self = calloc(1, sizeof *self);
    if (!self || pthread_mutex_init(&self->lock, NULL) ||
        pthread_cond_init(&self->solve_ended, NULL)) {
        free(self);
        return NULL;
    }
    self->options = *options;
    return self;
}

void shelf_stop(shelf *self)
{
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    while (self->solves)
        pthread_cond_wait(&self->solve_ended, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

void shelf_close(shelf *self)
{
    for (int i = 0; i < MAX_BOARDS; i++)
        vacate(&self->entries[i]);
    pthread_cond_destroy(&self->solve_ended);
    pthread_mutex_destroy(&self->lock);
    free(self);
}
