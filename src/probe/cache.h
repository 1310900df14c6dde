/* Decoded blocks, within one budget for all the tables of a tablebase.
 *
 * Every block of an open table has a slot, whose state counts its readers and says whether it is
 * full. A reader joins with one atomic addition, which also tells it whether the block is there.
 * Only a slot with no readers can be emptied, so the warm path needs no lock. A pinned slot is
 * never emptied, so its readers write nothing at all. */
#ifndef MNTB_PROBE_CACHE_H
#define MNTB_PROBE_CACHE_H

#include "table/codec/codec.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MNTB_SLOT_FULL = 1,
    MNTB_SLOT_PINNED = 2,
    MNTB_SLOT_READER = 4
};

/* All zeros is an empty slot. */
typedef struct mntb_slot {
    atomic_uint state;
    atomic_bool used; /* since eviction last passed it */
    mntb_decoded decoded;
    struct mntb_slot *next;
} mntb_slot;

typedef struct mntb_slot_queue {
    mntb_slot *oldest, *newest;
    size_t length;
} mntb_slot_queue;

typedef struct mntb_cache {
    pthread_mutex_t lock; /* guards the rest, and the filling and emptying of slots */
    size_t budget;
    size_t block_bytes;    /* that can be evicted */
    size_t reserved_bytes; /* that cannot: expansions and pinned blocks */
    mntb_slot_queue full;
    mntb_slot_queue pinned; /* eviction moves pinned slots here, so as not to see them again */
} mntb_cache;

bool mntb_cache_init(mntb_cache *cache, size_t budget);
void mntb_cache_destroy(mntb_cache *cache);

/* Frees every block and forgets the reservations. There must be no readers. */
void mntb_cache_reset(mntb_cache *cache, size_t budget);
void mntb_cache_raise(mntb_cache *cache, size_t budget);

/* Sets part of the budget aside, if that leaves `sixteenths` of it for other blocks. */
bool mntb_cache_reserve(mntb_cache *cache, size_t bytes, unsigned sixteenths);
void mntb_cache_unreserve(mntb_cache *cache, size_t bytes);

/* Gives the block to a slot that the caller has joined. If another thread was first, the block is
 * freed. Either way the slot is then full. */
void mntb_cache_fill(mntb_cache *cache, mntb_slot *slot, mntb_decoded decoded);

/* Pins a full slot that the caller has joined, if that leaves a sixteenth of the budget. */
bool mntb_cache_pin(mntb_cache *cache, mntb_slot *slot);

/* Empties those of a table's slots that nobody is reading. */
void mntb_cache_drop(mntb_cache *cache, const mntb_slot *slots, size_t count);

/* For when an allocation has failed: evicts half of the blocks. False if it could free none. */
bool mntb_cache_give_way(mntb_cache *cache);

/* malloc, for which the cache gives way. */
void *mntb_cache_allocate(mntb_cache *cache, size_t size);

static inline bool mntb_slot_is_pinned(const mntb_slot *slot)
{
    return atomic_load_explicit(&slot->state, memory_order_acquire) & MNTB_SLOT_PINNED;
}

/* Becomes a reader of the slot, and says whether it is full. */
static inline bool mntb_slot_join(mntb_slot *slot)
{
    if (mntb_slot_is_pinned(slot))
        return true;
    unsigned state =
        atomic_fetch_add_explicit(&slot->state, MNTB_SLOT_READER, memory_order_acquire);
    atomic_store_explicit(&slot->used, true, memory_order_relaxed);
    return state & MNTB_SLOT_FULL;
}

static inline void mntb_slot_leave(mntb_slot *slot)
{
    if (!mntb_slot_is_pinned(slot))
        atomic_fetch_sub_explicit(&slot->state, MNTB_SLOT_READER, memory_order_release);
}

#endif
