/* Decoded blocks, within one budget for all the tables of a tablebase.
 *
 * Every block of an open table has a slot, whose state counts its readers and says whether it is
 * full. A reader joins with one atomic addition, which also tells it whether the block is there.
 * Only a slot with no readers can be emptied, so the warm path needs no lock. */
#ifndef MNTB_PROBE_CACHE_H
#define MNTB_PROBE_CACHE_H

#include "codec/table.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MNTB_SLOT_FULL = 1,
    MNTB_SLOT_READER = 2
};

/* All zeros is an empty slot. */
typedef struct mntb_slot {
    atomic_uint state;
    atomic_bool used; /* since eviction last passed it */
    mntb_decoded decoded;
    struct mntb_slot *next;
} mntb_slot;

typedef struct mntb_cache {
    pthread_mutex_t lock; /* guards the rest, and the filling and emptying of slots */
    size_t budget;
    size_t block_bytes, reserved_bytes;
    size_t full_slots;
    mntb_slot *oldest, *newest; /* the full slots, as a queue */
} mntb_cache;

bool mntb_cache_init(mntb_cache *cache, size_t budget);
void mntb_cache_destroy(mntb_cache *cache);

/* Frees every block and forgets the reservations. There must be no readers. */
void mntb_cache_reset(mntb_cache *cache, size_t budget);

/* Sets part of the budget aside for memory that is never evicted. Half of it can go this way. */
bool mntb_cache_reserve(mntb_cache *cache, size_t bytes);
void mntb_cache_unreserve(mntb_cache *cache, size_t bytes);

/* Gives the block to a slot that the caller has joined. If another thread was first, the block is
 * freed. Either way the slot is then full. */
void mntb_cache_fill(mntb_cache *cache, mntb_slot *slot, mntb_decoded decoded);

/* Becomes a reader of the slot, and says whether it is full. */
static inline bool mntb_slot_join(mntb_slot *slot)
{
    unsigned state =
        atomic_fetch_add_explicit(&slot->state, MNTB_SLOT_READER, memory_order_acquire);
    atomic_store_explicit(&slot->used, true, memory_order_relaxed);
    return state & MNTB_SLOT_FULL;
}

static inline void mntb_slot_leave(mntb_slot *slot)
{
    atomic_fetch_sub_explicit(&slot->state, MNTB_SLOT_READER, memory_order_release);
}

#endif
