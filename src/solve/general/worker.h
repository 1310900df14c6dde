/* What one thread needs of its own, and what all the threads at work on a table share. */
#ifndef MNTB_SOLVE_GENERAL_WORKER_H
#define MNTB_SOLVE_GENERAL_WORKER_H

#include "solve/general/census.h"
#include "solve/general/shape.h"
#include "solve/tasks/tasks.h"
#include "table/codec/general/encoder.h"

enum {
    MAX_VALUE = MNTB_MAX_GENERAL_PLIES - 4 /* leaves room for the move that leads to it */
};

/* The whole of a table's work, in the units that progress is counted in. */
#define ALL_THE_WORK (INT64_C(1) << 52)

typedef struct general_worker general_worker;

typedef struct general_crew {
    const general_shape *shape;
    bool makes_table;
    mntb_tablebase *smaller;
    task_share share;
    general_worker *workers; /* by slot */

    mntb_progress progress;
    _Atomic int64_t work_done;
    atomic_bool reporting; /* guards the next */
    double next_report;

    atomic_bool stopped;
    mntb_error failure; /* why */
} general_crew;

/* A value that a placement takes from outside: see seeds.h. */
typedef struct seed {
    uint64_t bits;
    uint32_t line; /* in the slab */
    uint16_t word; /* in the line */
    int16_t value; /* or MNTB_SLICE_DRAW */
} seed;

typedef struct seed_run {
    const seed *first, *end;
} seed_run;

/* The line that is being worked on. */
typedef struct line_place {
    int32_t plane, layer; /* the plane is numbered among those that are solved here */
    size_t stack;         /* in the plane */
    size_t number;        /* among all the lines of a set */
    stack_men men;
    bool apart; /* no two fixed men share a square */
    seed_run seeds;
} line_place;

struct general_worker {
    _Alignas(64) general_crew *crew; /* no two workers share a line of the processor's cache */
    const general_shape *shape;
    int slot;
    bool equipped;
    size_t effort; /* in words, since it last looked at the clock */

    /* For finding moves. Lines wait here until there are enough for the fast man's rides. */
    line_sources sources;
    uint8_t *occupied; /* by square: all ones where a fixed man stands */
    ride_batch batch;
    line_place waiting[TILE_LINES];
    size_t waiting_count;
    uint64_t *reach;        /* a line for each of those */
    uint64_t *apart, *mask; /* a line each */
    uint64_t *tile;
    /* The middle man's rides in the present slab, if he is swept. */
    sweep_stop *stops;
    uint64_t *swept;     /* by line of the slab */
    uint8_t *swept_into; /* likewise: SWEPT_ANY and SWEPT_FRESH */

    /* For seeds and values. A page has room for a row of 64 at its end. */
    int32_t *slice;
    int16_t *row;
    int16_t *page, *best; /* only if there are pawns, or a table is made */
    int16_t *reply;       /* a stack, only if there are two pawns */
    size_t *counts;       /* zeros between uses */
    mntb_buffer seeds, scratch;

    /* Only if a table is made. */
    int16_t *block;
    uint8_t *stabilisers; /* of each row of the page; 0 if it is not stored here */
    mntb_buffer encoded;
    mntb_general_encoder *encoder;
    general_census census;
};

/* False if memory has run out. The crew must be freed even then. */
bool crew_start(general_crew *crew, int slots);
void crew_free(general_crew *crew);

/* The worker of a slot, which gets its working space when it is first used. NULL once the work has
 * stopped. */
general_worker *crew_worker(general_crew *crew, int slot);

static inline bool crew_has_stopped(general_crew *crew)
{
    return atomic_load_explicit(&crew->stopped, memory_order_relaxed);
}

/* Tells the caller of the progress, if it is time to, and stops the work if he says so. */
void crew_report(general_crew *crew);

static inline double crew_fraction_done(const general_crew *crew)
{
    return (double)atomic_load(&crew->work_done) / (double)ALL_THE_WORK;
}

/* Stops the work. The first failure is the one that is kept. */
void crew_fail(general_crew *crew, const mntb_error *failure);

static inline void worker_fail(general_worker *worker, const mntb_error *failure)
{
    crew_fail(worker->crew, failure);
}

void worker_lacks_memory(general_worker *worker);
void worker_passes_limit(general_worker *worker); /* a value is above MAX_VALUE */

/* Counts so many words of work. False once the work has stopped. */
static inline bool worker_go_on(general_worker *worker, size_t words)
{
    enum {
        WORDS_BETWEEN_LOOKS = 1 << 15
    };
    if ((worker->effort += words) > WORDS_BETWEEN_LOOKS) {
        worker->effort = 0;
        crew_report(worker->crew);
    }
    return !crew_has_stopped(worker->crew);
}

#endif
