#include "probe/cache.h"

static void enqueue(mntb_cache *cache, mntb_slot *slot)
{
    slot->next = NULL;
    if (cache->full_slots++)
        cache->newest->next = slot;
    else
        cache->oldest = slot;
    cache->newest = slot;
}

static mntb_slot *dequeue(mntb_cache *cache)
{
    mntb_slot *slot = cache->oldest;
    cache->oldest = slot->next;
    cache->full_slots--;
    return slot;
}

static bool try_to_empty(mntb_cache *cache, mntb_slot *slot)
{
    unsigned unread = MNTB_SLOT_FULL;
    if (!atomic_compare_exchange_strong(&slot->state, &unread, 0))
        return false;
    cache->block_bytes -= slot->decoded.size;
    free(slot->decoded.block);
    return true;
}

static bool is_over_budget(const mntb_cache *cache)
{
    return cache->block_bytes > cache->budget - cache->reserved_bytes;
}

/* The first round spares the blocks that were used lately; the second only those being read. */
static void evict(mntb_cache *cache)
{
    for (int round = 0; round < 2; round++)
        for (size_t left = cache->full_slots; left && is_over_budget(cache); left--) {
            mntb_slot *slot = dequeue(cache);
            bool spared = round == 0 && atomic_exchange(&slot->used, false);
            if (spared || !try_to_empty(cache, slot))
                enqueue(cache, slot);
        }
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
    cache->budget = cache->reserved_bytes = 0;
    evict(cache);
    cache->budget = budget;
}

bool mntb_cache_reserve(mntb_cache *cache, size_t bytes)
{
    pthread_mutex_lock(&cache->lock);
    bool fits = bytes <= cache->budget / 2 - cache->reserved_bytes;
    if (fits) {
        cache->reserved_bytes += bytes;
        evict(cache);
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
        enqueue(cache, slot);
        atomic_fetch_or(&slot->state, MNTB_SLOT_FULL);
        evict(cache);
    }
    pthread_mutex_unlock(&cache->lock);
}
