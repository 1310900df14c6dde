/* Distances of single positions, read from cached blocks. White owns the rook. */
#ifndef MNTB_PROBE_LOOKUP_H
#define MNTB_PROBE_LOOKUP_H

#include "board/krk.h"
#include "probe/tablebase.h"

/* Holds one block in the cache at a time. Start with {entry, board} and zeros. */
typedef struct mntb_lookup {
    mntb_entry *entry;
    mntb_board board; /* either way up */
    mntb_slot *slot;
} mntb_lookup;

/* A slice of the lookup's block, and the symmetry that takes the rook to it. */
typedef struct mntb_found_slice {
    const mntb_block *block;
    uint32_t number;
    mntb_symmetry symmetry;
} mntb_found_slice;

/* The kings are on the board and apart. The slice lasts until the lookup is next used. */
mntb_status mntb_lookup_seek(mntb_lookup *lookup, mntb_square white_king, mntb_square black_king,
                             mntb_found_slice *found, mntb_error *error);

/* Plies to mate, or MNTB_SLICE_DRAW, for a legal position. */
mntb_status mntb_lookup_plies(mntb_lookup *lookup, mntb_krk krk, int side_to_move, int32_t *plies,
                              mntb_error *error);

static inline void mntb_lookup_release(mntb_lookup *lookup)
{
    if (lookup->slot)
        mntb_slot_leave(lookup->slot);
    lookup->slot = NULL;
}

/* The symmetry that takes a position to its place in the table, which is upright. */
static inline mntb_symmetry mntb_table_symmetry(mntb_board board, mntb_square black_king)
{
    return mntb_symmetry_home(board, black_king) | (board.files > board.ranks ? MNTB_TRANSPOSE : 0);
}

#endif
