#include "solve/krk/slabs.h"

#include "base/pages.h"
#include "solve/krk/set.h"

#include <pthread.h>
#include <string.h>

typedef struct slab {
    struct slab *next_empty;
    size_t size, capacity, pieces;
    _Alignas(VECTOR_BYTES) uint8_t bytes[];
} slab;

typedef struct piece_header {
    _Alignas(VECTOR_BYTES) slab *home;
} piece_header;

struct slab_pool {
    pthread_mutex_t lock;
    size_t capacity; /* of every slab but those that hold one large piece */
    slab *filling, *empty;
};

slab_pool *slabs_create(size_t slab_bytes)
{
    slab_pool *pool = calloc(1, sizeof *pool);
    if (!pool || pthread_mutex_init(&pool->lock, NULL) != 0) {
        free(pool);
        return NULL;
    }
    size_t pages = (slab_bytes + 3 * MNTB_HUGE_PAGE / 4) / MNTB_HUGE_PAGE;
    pool->capacity = pages ? pages * MNTB_HUGE_PAGE - sizeof(slab) : in_whole_vectors(slab_bytes);
    return pool;
}

void slabs_destroy(slab_pool *pool)
{
    if (!pool)
        return;
    for (slab *next; pool->empty; pool->empty = next) {
        next = pool->empty->next_empty;
        free(pool->empty);
    }
    free(pool->filling);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

static slab *new_slab(size_t capacity)
{
    slab *made = mntb_allocate_pages(sizeof *made + capacity);
    if (made)
        *made = (slab){.capacity = capacity};
    return made;
}

/* The slab that is being filled is never in the list, since it starts again when it is empty. */
static slab *slab_with_room(slab_pool *pool, size_t size)
{
    if (size > pool->capacity)
        return new_slab(size);
    if (pool->filling && pool->filling->size + size <= pool->capacity)
        return pool->filling;
    slab *next = pool->empty;
    if (next)
        pool->empty = next->next_empty;
    return pool->filling = next ? next : new_slab(pool->capacity);
}

bool slabs_keep(slab_pool *pool, slab_piece *piece, const void *bytes, size_t size)
{
    slabs_give_back(pool, piece);
    if (!size)
        return true;
    size_t needed = sizeof(piece_header) + in_whole_vectors(size);
    piece_header *header = NULL;
    pthread_mutex_lock(&pool->lock);
    slab *home = slab_with_room(pool, needed);
    if (home) {
        header = (piece_header *)(home->bytes + home->size);
        home->size += needed;
        home->pieces++;
    }
    pthread_mutex_unlock(&pool->lock);
    if (!header)
        return false;
    header->home = home;
    *piece = (slab_piece){memcpy(header + 1, bytes, size), size};
    return true;
}

void slabs_give_back(slab_pool *pool, slab_piece *piece)
{
    if (!piece->bytes)
        return;
    slab *home = ((piece_header *)piece->bytes - 1)->home;
    *piece = (slab_piece){0};
    pthread_mutex_lock(&pool->lock);
    if (--home->pieces == 0) {
        home->size = 0;
        if (home->capacity != pool->capacity) {
            free(home);
        } else if (home != pool->filling) {
            home->next_empty = pool->empty;
            pool->empty = home;
        }
    }
    pthread_mutex_unlock(&pool->lock);
}
