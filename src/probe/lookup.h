/* Reading cached blocks. White owns the rook, and the board may be either way up. */
#ifndef MNTB_PROBE_LOOKUP_H
#define MNTB_PROBE_LOOKUP_H

#include "chess/krk.h"
#include "probe/tablebase.h"

/* A stored slice, and the symmetry that takes the rook's square to it. */
typedef struct mntb_found_slice {
    const mntb_block *block;
    uint32_t number;
    mntb_symmetry symmetry;
    mntb_square black_king; /* as it was asked for */
} mntb_found_slice;

/* The slices for one position: its own with White to move, and one for each of Black's steps with
 * Black to move. Their blocks stay in the cache until the lookup ends. */
typedef struct mntb_lookup {
    mntb_entry *entry;
    mntb_board board;
    int slice_count, slot_count;
    mntb_found_slice slices[MNTB_KING_STEPS];
    mntb_slot *slots[MNTB_KING_STEPS];
} mntb_lookup;

static inline void mntb_lookup_begin(mntb_lookup *lookup, mntb_entry *entry, mntb_board board)
{
    lookup->entry = entry;
    lookup->board = board;
    lookup->slice_count = lookup->slot_count = 0;
}

/* The kings are on the board and apart. */
mntb_status mntb_lookup_add(mntb_lookup *lookup, mntb_square white_king, mntb_square black_king,
                            mntb_error *error);

/* On a large table each slice is two reads from main memory, the second found by the first. This
 * starts all the second reads, so that their waits overlap. */
static inline void mntb_lookup_prefetch(const mntb_lookup *lookup)
{
    for (int i = 0; i < lookup->slice_count; i++) {
        const mntb_block *block = lookup->slices[i].block;
        const mntb_slice *slice = &block->slices[lookup->slices[i].number];
        const uint16_t *words = mntb_block_words(block), *cells = words + slice->cells;
        __builtin_prefetch(words + slice->starts);
        __builtin_prefetch(cells);
        __builtin_prefetch(cells + (size_t)slice->columns * slice->rows - 1);
    }
}

static inline void mntb_lookup_end(mntb_lookup *lookup)
{
    for (int i = 0; i < lookup->slot_count; i++)
        mntb_slot_leave(lookup->slots[i]);
}

/* Plies to mate, or MNTB_SLICE_DRAW, for a legal position. */
mntb_status mntb_look_up_plies(mntb_entry *entry, mntb_board board, mntb_krk krk, int side_to_move,
                               int32_t *plies, mntb_error *error);

#endif
