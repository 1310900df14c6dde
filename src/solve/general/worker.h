/* What one thread needs of its own, and what all of a solver's threads share. */
#ifndef MNTB_SOLVE_GENERAL_WORKER_H
#define MNTB_SOLVE_GENERAL_WORKER_H

#include "solve/general/census.h"
#include "solve/general/shape.h"
#include "table/codec/general/encoder.h"

#include <stdatomic.h>

typedef struct general_crew {
    const general_shape *shape;
    mntb_tablebase *smaller;
    mntb_progress progress;
    double fraction, next_report;
    int size;
    struct general_worker *workers; /* the first is the caller's thread */
    atomic_bool stopped;
    mntb_error failure; /* why */
} general_crew;

typedef struct general_worker {
    general_crew *crew;
    uint64_t *apart, *reach, *targets; /* a band each */
    uint64_t *tile;
    uint32_t *changed;     /* a layer */
    int32_t *slice;        /* a row */
    int16_t *rows;         /* WORKER_ROWS of them */
    uint64_t *bits_by_ply; /* zeros between uses */
    mntb_buffer spare;     /* for sorting seeds */
    int16_t *block;        /* these three only if a table is wanted */
    mntb_general_encoder *encoder;
    general_census census;
} general_worker;

enum {
    WORKER_ROWS = 4,
    MAX_VALUE = MNTB_MAX_GENERAL_PLIES - 4 /* leaves room for the move that leads to it */
};

/* All the words of a layer. It overwrites the worker's list of changed rows. */
static inline changed_words every_row(general_worker *worker, const uint64_t *words)
{
    size_t rows = worker->crew->shape->rows;
    for (size_t row = 0; row < rows; row++)
        worker->changed[row] = (uint32_t)row;
    return (changed_words){words, words, worker->changed, rows};
}

/* False if memory has run out; the crew must be freed even then. */
bool crew_hire(general_crew *crew, int size, bool table);
void crew_free(general_crew *crew);

/* Stops the work. The first failure is the one that is kept. */
void worker_fail(general_worker *worker, const mntb_error *failure);
void worker_lacks_memory(general_worker *worker);
void worker_passes_limit(general_worker *worker); /* a value is above MAX_VALUE */

/* False once the work has stopped. On the caller's thread it also reports progress. */
bool worker_go_on(general_worker *worker);

#endif
