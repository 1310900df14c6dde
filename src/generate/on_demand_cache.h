/* Tables on demand for a program that runs for long: within a limit of memory, and solved in the
 * background.
 *
 * Each open board has a tablebase, so that the one used least recently can be closed to make room.
 * A solve reserves its memory before it starts, and a board stays open while anyone refers to it.
 * Any thread may acquire and release. */
#ifndef MNTB_GENERATE_ON_DEMAND_CACHE_H
#define MNTB_GENERATE_ON_DEMAND_CACHE_H

#include "chess/ending.h"

typedef struct table_cache table_cache;

typedef struct table_cache_options {
    const char *search_path; /* must outlive the cache */
    int32_t max_squares;     /* as in mntb_generate_options */
    int threads;             /* of a slow solve */
    uint64_t memory;         /* for all solves, solved tables and decoded blocks together */
} table_cache_options;

typedef struct table_request {
    /* Its DTM table, and if it has a rule, whatever gives the DTZ under that rule. With no men: the
     * board's tablebase as it is, and nothing is solved. */
    mntb_ending ending;
    const char *rules; /* as `command_options` in mntb_generate_options */
    double timeout;    /* seconds to wait for a solve */
} table_request;

typedef struct table_reference {
    mntb_tablebase *tablebase; /* NULL after any failure but MNTB_MISSING_TABLE */
    struct cached_board *board;
    bool solving;    /* it failed only because the solve is still going on */
    double progress; /* of that solve */
} table_reference;

/* NULL if memory is short. */
table_cache *table_cache_open(const table_cache_options *options);

/* A tablebase that answers the ending and all that it leads to. If a table is past the limits, the
 * status is MNTB_MISSING_TABLE, and the reference still has the tablebase, with all the rest. Fails
 * with MNTB_OUT_OF_MEMORY if no room came free in time, and MNTB_INTERRUPTED if the solve has not
 * finished. That goes on, unless nobody asks for it again and another needs its place. */
mntb_status table_cache_acquire(table_cache *cache, const table_request *request,
                                table_reference *reference, mntb_error *error);

/* Accepts a reference that failed, or one of zeros. */
void table_cache_release(table_cache *cache, table_reference *reference);

/* Cancels the solves, waits until they have ended, and lets no more begin. */
void table_cache_stop(table_cache *cache);

/* The cache must be stopped, and all references released. */
void table_cache_close(table_cache *cache);

#endif
