/* Memory for what lasts one level. It is given back in about the order in which it was taken, so
 * it is cut from large slabs, each of which is used again once it is empty. Threads share them.
 * With malloc, each thread's heap would grow to the most that it ever held, and be full of holes.
 */
#ifndef MNTB_SOLVE_KRK_SLABS_H
#define MNTB_SOLVE_KRK_SLABS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct slab_pool slab_pool;

/* Large slabs are rounded to huge pages. A piece may be larger than a slab. NULL if memory ran out.
 */
slab_pool *slabs_create(size_t slab_bytes);

/* Every piece has been given back. */
void slabs_destroy(slab_pool *pool);

/* Aligned for vectors. All zeros is empty. */
typedef struct slab_piece {
    uint8_t *bytes;
    size_t size;
} slab_piece;

/* Replaces a piece by a copy of some bytes. False if memory ran out. */
bool slabs_keep(slab_pool *pool, slab_piece *piece, const void *bytes, size_t size);
void slabs_give_back(slab_pool *pool, slab_piece *piece);

#endif
