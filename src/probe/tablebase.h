/* A tablebase is a search path, a cache, an entry for each table that it knows of (entries.h), and
 * piece maps that lead from a caller's pieces to the entries (piece_map.h).
 *
 * While probes may be running, entries, tables and maps are only ever added. So a probe reads them
 * without a lock. */
#ifndef MNTB_PROBE_TABLEBASE_H
#define MNTB_PROBE_TABLEBASE_H

#include "probe/cache.h"

enum {
    MNTB_MAP_BITS = 11,
    MNTB_KRK_SHORTCUTS = 64,
    MNTB_ENTRY_CHAINS = 512
};

struct mntb_tablebase {
    _Atomic(struct mntb_piece_map *) maps[1 << MNTB_MAP_BITS];
    _Atomic(struct mntb_entry *) krk_shortcuts[MNTB_KRK_SHORTCUTS];
    int max_men;
    bool remembers_misses;
    atomic_uint scans; /* a table is known to be missing until this changes */
    char *search_path;
    mntb_cache cache; /* its lock guards the rest too, and the adding of maps */
    struct mntb_entry *entries[MNTB_ENTRY_CHAINS];
    size_t missing_entries;
    struct mntb_kept_variant *variants;
};

/* A small hash table of KRvK entries by board. Of boards that collide, it has the last opened. */
static inline _Atomic(struct mntb_entry *) *mntb_krk_shortcut(mntb_tablebase *tablebase,
                                                              mntb_board board)
{
    unsigned files = (unsigned)board.files, ranks = (unsigned)board.ranks;
    return &tablebase->krk_shortcuts[(files * ranks + 3 * (files + ranks)) % MNTB_KRK_SHORTCUTS];
}

/* Unlike mntb_set_cache_size, this keeps the cache's contents, and others may be probing. */
static inline void mntb_raise_cache_size(mntb_tablebase *tablebase, size_t bytes)
{
    mntb_cache_raise(&tablebase->cache, bytes);
}

#endif
