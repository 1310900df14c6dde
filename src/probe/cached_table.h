/* An open table, whose blocks are read through the cache. A general table has two slots for each
 * block: one for its distances, and one for its results alone (result_block.h). */
#ifndef MNTB_PROBE_CACHED_TABLE_H
#define MNTB_PROBE_CACHED_TABLE_H

#include "probe/cache.h"
#include "table/codec/table.h"

/* A table's statistics as one caller asked for them. */
typedef struct mntb_statistics_copy {
    struct mntb_statistics_copy *next;
    mntb_material material;
    bool by_code;
    mntb_statistics statistics;
    uint64_t counts[]; /* the arrays, where they are not the table's own */
} mntb_statistics_copy;

/* What a reader wants of a table. */
typedef enum mntb_form {
    MNTB_DISTANCES,
    MNTB_RESULTS,
    MNTB_FORMS
} mntb_form;

typedef struct mntb_cached_table {
    struct {
        _Atomic(struct mntb_expansion *) expansion;
        atomic_int reads_until_expansion;
        atomic_size_t bytes;
    } forms[MNTB_FORMS]; /* these and the next are expansion.c's */
    atomic_bool is_replaced;

    bool abridges; /* see mntb_abridges_black */
    bool is_krk;
    const void *layout; /* its codec's */
    mntb_slot *slots;
    mntb_slot *result_slots; /* they follow the others */
    int32_t longest_plies;   /* of a DTM table, whose results hold if that is in time; else 0 */
    int32_t last_in_time;    /* the greatest stored value that is not cursed */
    mntb_cache *cache;
    mntb_file *file;
    mntb_table *table;
    struct mntb_statistics_copy *statistics; /* guarded by the cache's lock */
    struct mntb_cached_table *older; /* the one that it replaced, which may still have readers */
} mntb_cached_table;

/* Takes ownership of `file`, and closes it on failure. */
mntb_status mntb_open_cached_table(mntb_cache *cache, mntb_file *file, mntb_cached_table **table,
                                   mntb_error *error);

/* There must be no readers. */
void mntb_free_expansions(mntb_cached_table *table);

/* The cache must hold none of its blocks. */
void mntb_close_cached_table(mntb_cached_table *table);

/* For a slot that the caller has joined, and found empty. After a failure it has left the slot. */
mntb_status mntb_load_block(mntb_cached_table *table, mntb_form form, uint32_t number,
                            mntb_error *error);

static inline size_t mntb_slot_count(const mntb_cached_table *table)
{
    return (size_t)table->table->contents.blocks << !table->is_krk;
}

/* Fills the block's slot, which stays full until the caller leaves it. */
static inline mntb_status mntb_hold_block(mntb_cached_table *table, uint32_t number,
                                          mntb_error *error)
{
    return mntb_slot_join(&table->slots[number])
               ? MNTB_OK
               : mntb_load_block(table, MNTB_DISTANCES, number, error);
}

#endif
