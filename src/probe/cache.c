/* Eviction is by the clock algorithm. Every full slot is on one of the two queues, and a slot is
 * filled or emptied only under the lock. */
#include "probe/cache.h"

static void enqueue(mntb_slot_queue *queue, mntb_slot *slot)
{
    slot->next = NULL;
    if (queue->length++)
        queue->newest->next = slot;
    else
        queue->oldest = slot;
    queue->newest = slot;
}

static mntb_slot *dequeue(mntb_slot_queue *queue)
{
    mntb_slot *slot = queue->oldest;
    queue->oldest = slot->next;
    queue->length--;
    return slot;
}

/* Evicts the block of a slot that was taken off the queue. If it is spared, pinned or being read,
 * the slot is queued again. */
static void try_to_empty(mntb_cache *cache, mntb_slot *slot, bool spared)
{
    unsigned unread = MNTB_SLOT_FULL;
    if (spared || !atomic_compare_exchange_strong(&slot->state, &unread, 0)) {
        enqueue(mntb_slot_is_pinned(slot) ? &cache->pinned : &cache->full, slot);
        return;
    }
    cache->block_bytes -= slot->decoded.size;
    free(slot->decoded.block);
}

/* The first round spares the blocks that were used lately; the second only those being read. */
static void evict_down_to(mntb_cache *cache, size_t bytes)
{
    for (int round = 0; round < 2; round++)
        for (size_t left = cache->full.length; left && cache->block_bytes > bytes; left--) {
            mntb_slot *slot = dequeue(&cache->full);
            try_to_empty(cache, slot, round == 0 && atomic_exchange(&slot->used, false));
        }
}

static void keep_to_budget(mntb_cache *cache)
{
    evict_down_to(cache, cache->budget - cache->reserved_bytes);
}

bool mntb_cache_init(mntb_cache *cache, size_t budget)
{
    *cache = (mntb_cache){.budget = budget};
    return pthread_mutex_init(&cache->lock, NULL) == 0;
}

void mntb_cache_destroy(mntb_cache *cache)
{
    mntb_cache_reset(cache, 0);
    pthread_mutex_destroy(&cache->lock);
}

void mntb_cache_reset(mntb_cache *cache, size_t budget)
{
    while (cache->full.length || cache->pinned.length) {
        mntb_slot *slot = dequeue(cache->full.length ? &cache->full : &cache->pinned);
        atomic_store(&slot->state, 0);
        free(slot->decoded.block);
    }
    cache->block_bytes = cache->reserved_bytes = 0;
    cache->budget = budget;
}

void mntb_cache_raise(mntb_cache *cache, size_t budget)
{
    pthread_mutex_lock(&cache->lock);
    cache->budget = budget > cache->budget ? budget : cache->budget;
    pthread_mutex_unlock(&cache->lock);
}

static bool can_reserve(const mntb_cache *cache, size_t bytes, unsigned sixteenths)
{
    size_t most = cache->budget / 16 * (16 - sixteenths);
    return cache->reserved_bytes <= most && bytes <= most - cache->reserved_bytes;
}

bool mntb_cache_reserve(mntb_cache *cache, size_t bytes, unsigned sixteenths)
{
    pthread_mutex_lock(&cache->lock);
    bool fits = can_reserve(cache, bytes, sixteenths);
    if (fits) {
        cache->reserved_bytes += bytes;
        keep_to_budget(cache);
    }
    pthread_mutex_unlock(&cache->lock);
    return fits;
}

void mntb_cache_unreserve(mntb_cache *cache, size_t bytes)
{
    pthread_mutex_lock(&cache->lock);
    cache->reserved_bytes -= bytes;
    pthread_mutex_unlock(&cache->lock);
}

void mntb_cache_fill(mntb_cache *cache, mntb_slot *slot, mntb_decoded decoded)
{
    pthread_mutex_lock(&cache->lock);
    if (atomic_load(&slot->state) & MNTB_SLOT_FULL) {
        free(decoded.block);
    } else {
        slot->decoded = decoded;
        cache->block_bytes += decoded.size;
        enqueue(&cache->full, slot);
        atomic_fetch_or(&slot->state, MNTB_SLOT_FULL);
        keep_to_budget(cache);
    }
    pthread_mutex_unlock(&cache->lock);
}

bool mntb_cache_pin(mntb_cache *cache, mntb_slot *slot)
{
    pthread_mutex_lock(&cache->lock);
    if (!mntb_slot_is_pinned(slot) && can_reserve(cache, slot->decoded.size, 1)) {
        cache->block_bytes -= slot->decoded.size;
        cache->reserved_bytes += slot->decoded.size;
        atomic_fetch_or(&slot->state, MNTB_SLOT_PINNED);
    }
    pthread_mutex_unlock(&cache->lock);
    return mntb_slot_is_pinned(slot);
}

void mntb_cache_drop(mntb_cache *cache, const mntb_slot *slots, size_t count)
{
    pthread_mutex_lock(&cache->lock);
    for (size_t left = cache->full.length; left; left--) {
        mntb_slot *slot = dequeue(&cache->full);
        try_to_empty(cache, slot, (uintptr_t)slot - (uintptr_t)slots >= count * sizeof *slots);
    }
    pthread_mutex_unlock(&cache->lock);
}

bool mntb_cache_give_way(mntb_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    size_t before = cache->block_bytes;
    evict_down_to(cache, before / 2);
    bool freed = cache->block_bytes < before;
    pthread_mutex_unlock(&cache->lock);
    return freed;
}

void *mntb_cache_allocate(mntb_cache *cache, size_t size)
{
    void *memory = malloc(size);
    while (!memory && mntb_cache_give_way(cache))
        memory = malloc(size);
    return memory;
}
