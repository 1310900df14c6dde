/* A frontier holds the won sets of a plane's open pairs: those that have a win, but not yet on
 * every square. It is all that other planes read, and is flat bytes: the sets, an index, and the
 * length of the index. An empty frontier has no bytes. */
#ifndef MNTB_SOLVE_KRK_FRONTIER_H
#define MNTB_SOLVE_KRK_FRONTIER_H

#include "base/buffer.h"
#include "solve/krk/set.h"
#include "solve/krk/slabs.h"

#include <string.h>

typedef slab_piece frontier; /* or the bytes of a list */

/* A pair that has just been completed stays in the index for one level, without a set. */
enum {
    PAIR_COMPLETE = 1,
    PAIR_OPEN = 2,
    PAIR_CHANGED = 4,
    PAIR_FLAGS = VECTOR_BYTES - 1
};

typedef struct frontier_entry {
    uint32_t king;  /* White's, by its number */
    uint32_t place; /* the set's offset, with the flags in the bits that alignment leaves free */
} frontier_entry;

typedef struct frontier_index {
    const frontier_entry *next, *end;
} frontier_index;

static inline frontier_index frontier_index_of(const frontier *open)
{
    static const frontier_entry none[] = {{UINT32_MAX, 0}};
    if (!open->size)
        return (frontier_index){none, none};
    const frontier_entry *last = (const frontier_entry *)(open->bytes + open->size) - 1;
    return (frontier_index){last - last->place, last};
}

static inline const rook_set *frontier_set(const frontier *open, frontier_entry entry)
{
    return (const rook_set *)(open->bytes + (entry.place & ~(uint32_t)PAIR_FLAGS));
}

static inline bool frontier_index_add(mntb_buffer *index, uint32_t king, size_t place)
{
    frontier_entry *entry = mntb_buffer_reserve(index, sizeof *entry);
    if (!entry)
        return false;
    *entry = (frontier_entry){king, (uint32_t)place};
    index->size += sizeof *entry;
    return true;
}

/* Turns a list of sets into a frontier, and empties the index. */
static inline bool frontier_seal(set_list *sets, mntb_buffer *index)
{
    if (!index->size)
        return true;
    if (!frontier_index_add(index, UINT32_MAX, index->size / sizeof(frontier_entry)))
        return false;
    size_t size = sets->size + index->size;
    if (size > sets->capacity && !set_list_grow(sets, size + size / 2))
        return false;
    memcpy(sets->bytes + sets->size, index->bytes, index->size);
    sets->size = size;
    index->size = 0;
    return true;
}

#endif
