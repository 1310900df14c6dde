#include "probe/lookup.h"

/* Decoding takes no lock, so a slow block holds up nobody else. */
static mntb_status load_block(mntb_lookup *lookup, uint32_t number, mntb_error *error)
{
    mntb_block *block;
    mntb_status status = mntb_table_read_block(lookup->entry->table, number, &block, error);
    if (status)
        mntb_lookup_release(lookup);
    else
        mntb_cache_fill(lookup->entry->cache, lookup->slot, block);
    return status;
}

static inline mntb_status seek(mntb_lookup *lookup, mntb_square white_king, mntb_square black_king,
                               mntb_found_slice *found, mntb_error *error)
{
    mntb_board board = lookup->board;
    mntb_symmetry symmetry = mntb_table_symmetry(board, black_king);
    mntb_place place =
        mntb_locate(&lookup->entry->layout, mntb_reflect(board, symmetry, white_king),
                    mntb_reflect(board, symmetry, black_king));
    mntb_slot *slot = &lookup->entry->slots[place.block];
    if (slot != lookup->slot) {
        mntb_lookup_release(lookup);
        lookup->slot = slot;
        mntb_status status =
            mntb_slot_join(slot) ? MNTB_OK : load_block(lookup, place.block, error);
        if (status)
            return status;
    }
    *found = (mntb_found_slice){slot->block, place.slice, symmetry};
    return MNTB_OK;
}

mntb_status mntb_lookup_seek(mntb_lookup *lookup, mntb_square white_king, mntb_square black_king,
                             mntb_found_slice *found, mntb_error *error)
{
    return seek(lookup, white_king, black_king, found, error);
}

static mntb_status white_plies(mntb_lookup *lookup, mntb_krk krk, int32_t *plies, mntb_error *error)
{
    mntb_found_slice found;
    mntb_status status = seek(lookup, krk.white_king, krk.black_king, &found, error);
    if (status)
        return status;
    mntb_square rook = mntb_reflect(lookup->board, found.symmetry, krk.rook);
    int32_t moves = mntb_block_moves(found.block, found.number, rook);
    *plies = moves ? 2 * moves - 1 : MNTB_SLICE_DRAW;
    return MNTB_OK;
}

/* Tables hold White to move only. Black takes the step that lasts longest. */
static mntb_status black_plies(mntb_lookup *lookup, mntb_krk krk, int32_t *plies, mntb_error *error)
{
    *plies = MNTB_SLICE_DRAW;
    if (mntb_touch(krk.rook, krk.black_king) && !mntb_touch(krk.rook, krk.white_king))
        return MNTB_OK;
    int32_t longest = 0;
    for (int step = 0; step < MNTB_KING_STEPS; step++) {
        mntb_krk next = {krk.white_king, krk.rook, mntb_king_step(krk.black_king, step)};
        if (!mntb_on_board(lookup->board, next.black_king) || !mntb_krk_is_legal(next, MNTB_WHITE))
            continue;
        int32_t reply;
        mntb_status status = white_plies(lookup, next, &reply, error);
        if (status || reply == MNTB_SLICE_DRAW)
            return status;
        longest = reply + 1 > longest ? reply + 1 : longest;
    }
    if (longest || mntb_krk_in_check(krk))
        *plies = longest;
    return MNTB_OK;
}

mntb_status mntb_lookup_plies(mntb_lookup *lookup, mntb_krk krk, int side_to_move, int32_t *plies,
                              mntb_error *error)
{
    return side_to_move == MNTB_WHITE ? white_plies(lookup, krk, plies, error)
                                      : black_plies(lookup, krk, plies, error);
}
