/* The handle: a search path, a cache, and the tables opened so far.
 *
 * Tables are only ever added, at the head of a hash chain, and stay until the handle is closed.
 * So finding one takes no lock. */
#ifndef MNTB_PROBE_TABLEBASE_H
#define MNTB_PROBE_TABLEBASE_H

#include "codec/krk/decode.h"
#include "probe/cache.h"

typedef struct mntb_entry {
    mntb_layout layout;
    struct mntb_entry *next;
    _Atomic(struct mntb_dense *) dense; /* one allocation; see dense.h */
    atomic_int probes_until_dense;
    mntb_cache *cache;
    mntb_file *file;
    mntb_table *table;
    mntb_slot *slots; /* one for each block */
} mntb_entry;

enum {
    MNTB_CHAINS = 1024
};

struct mntb_tablebase {
    _Atomic(mntb_entry *) chains[MNTB_CHAINS];
    mntb_cache cache;
    char *search_path;
};

/* The same for m x n and n x m. */
static inline unsigned mntb_chain_of(mntb_board board)
{
    unsigned files = (unsigned)board.files, ranks = (unsigned)board.ranks;
    return (files * ranks + 31 * (files + ranks)) % MNTB_CHAINS;
}

/* NULL unless the board's table is open. The board may be any two numbers. */
static inline mntb_entry *mntb_find_entry(mntb_tablebase *tablebase, mntb_board board)
{
    mntb_entry *entry =
        atomic_load_explicit(&tablebase->chains[mntb_chain_of(board)], memory_order_acquire);
    board = mntb_upright(board);
    while (entry && !mntb_same_board(entry->layout.board, board))
        entry = entry->next;
    return entry;
}

/* Finds the table of a valid board, and opens it from the search path if need be. */
mntb_status mntb_require_entry(mntb_tablebase *tablebase, mntb_board board, mntb_entry **entry,
                               mntb_error *error);

#endif
