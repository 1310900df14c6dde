/* Distances of single positions, read from cached blocks. White owns the rook. */
#ifndef MNTB_PROBE_CURSOR_H
#define MNTB_PROBE_CURSOR_H

#include "board/krk.h"
#include "probe/tablebase.h"

/* Holds one block in the cache at a time. Start with {entry, board} and zeros. */
typedef struct mntb_cursor {
    mntb_entry *entry;
    mntb_board board; /* either way up */
    mntb_slot *slot;
} mntb_cursor;

/* A slice of the cursor's block, and the symmetry that takes the rook to it. */
typedef struct mntb_found_slice {
    const mntb_block *block;
    uint32_t number;
    mntb_symmetry symmetry;
} mntb_found_slice;

/* The kings are on the board and apart. The slice lasts until the cursor is next used. */
mntb_status mntb_cursor_seek(mntb_cursor *cursor, mntb_square white_king, mntb_square black_king,
                             mntb_found_slice *found, mntb_error *error);

/* Plies to mate, or MNTB_SLICE_DRAW, for a legal position. */
mntb_status mntb_cursor_plies(mntb_cursor *cursor, mntb_krk krk, int side_to_move, int32_t *plies,
                              mntb_error *error);

static inline void mntb_cursor_release(mntb_cursor *cursor)
{
    if (cursor->slot)
        mntb_slot_leave(cursor->slot);
    cursor->slot = NULL;
}

/* The symmetry that takes a position to its place in the table, which is upright. */
static inline mntb_symmetry mntb_table_symmetry(mntb_board board, mntb_square black_king)
{
    return mntb_symmetry_home(board, black_king) | (board.files > board.ranks ? MNTB_TRANSPOSE : 0);
}

#endif
