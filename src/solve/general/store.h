/* Chunks of bytes that are written once and read later. They stay in memory while the table's
 * budget lasts, and then spill to a file. The file has no name, so nothing is left of it however
 * the process ends. Any number of threads may use a store at once. */
#ifndef MNTB_SOLVE_GENERAL_STORE_H
#define MNTB_SOLVE_GENERAL_STORE_H

#include "base/bytes.h"

#include <mntb/mntb.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct store_budget {
    size_t limit;       /* on the bytes that all the table's stores hold in memory */
    const char *folder; /* to spill to; without one there is no limit */
    atomic_size_t held;
} store_budget;

typedef struct chunk_store {
    store_budget *budget;
    pthread_mutex_t lock; /* guards the rest */
    int descriptor;       /* -1 until the first chunk spills */
    uint64_t size;
} chunk_store;

/* All zeros is an empty chunk. */
typedef struct chunk {
    uint8_t *bytes; /* NULL if it is in the file */
    size_t size;
    uint64_t offset, checksum;
} chunk;

static inline chunk_store store_over(store_budget *budget)
{
    return (chunk_store){budget, PTHREAD_MUTEX_INITIALIZER, -1, 0};
}

/* Its chunks must have been dropped. */
void store_close(chunk_store *store);

/* Copies the bytes. */
mntb_status store_keep(chunk_store *store, const void *bytes, size_t size, chunk *kept,
                       mntb_error *error);

/* The bytes, which are aligned, are in `scratch` if they had to be read. */
mntb_status store_read(chunk_store *store, const chunk *kept, mntb_buffer *scratch,
                       const uint8_t **bytes, mntb_error *error);

void store_drop(chunk_store *store, chunk *kept);

#endif
