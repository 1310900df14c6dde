#include "probe/lookup.h"

/* Decoding takes no lock, so a slow block holds up nobody else. */
static mntb_status load_block(mntb_entry *entry, uint32_t number, mntb_error *error)
{
    mntb_decoded decoded;
    mntb_status status = mntb_table_read_block(entry->table, number, &decoded, error);
    if (!status)
        mntb_cache_fill(entry->cache, &entry->slots[number], decoded);
    return status;
}

mntb_status mntb_lookup_add(mntb_lookup *lookup, mntb_square white_king, mntb_square black_king,
                            mntb_error *error)
{
    mntb_board board = lookup->board;
    mntb_symmetry symmetry =
        mntb_symmetry_home(board, black_king) | (board.files > board.ranks ? MNTB_TRANSPOSE : 0);
    mntb_place place =
        mntb_locate(&lookup->entry->layout, mntb_reflect(board, symmetry, white_king),
                    mntb_reflect(board, symmetry, black_king));
    mntb_slot *slot = &lookup->entry->slots[place.block];
    if (!lookup->slot_count || slot != lookup->slots[lookup->slot_count - 1]) {
        lookup->slots[lookup->slot_count++] = slot;
        mntb_status status =
            mntb_slot_join(slot) ? MNTB_OK : load_block(lookup->entry, place.block, error);
        if (status)
            return status;
    }
    const mntb_block *block = slot->decoded.block;
    __builtin_prefetch(block);
    __builtin_prefetch(&block->slices[place.slice]);
    lookup->slices[lookup->slice_count++] =
        (mntb_found_slice){block, place.slice, symmetry, black_king};
    return MNTB_OK;
}

static mntb_status add_black_steps(mntb_lookup *lookup, mntb_krk krk, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (int step = 0; step < MNTB_KING_STEPS && !status; step++) {
        mntb_krk next = {krk.white_king, krk.rook, mntb_king_step(krk.black_king, step)};
        if (mntb_on_board(lookup->board, next.black_king) && mntb_krk_is_legal(next, MNTB_WHITE))
            status = mntb_lookup_add(lookup, next.white_king, next.black_king, error);
    }
    return status;
}

/* Tables hold White to move only. Black takes a draw if he can, or else the longest defence. */
static int32_t combined_plies(const mntb_lookup *lookup, mntb_krk krk, int side_to_move)
{
    if (!lookup->slice_count)
        return mntb_krk_in_check(krk) ? 0 : MNTB_SLICE_DRAW;
    mntb_lookup_prefetch(lookup);
    int32_t longest = 0;
    for (int i = 0; i < lookup->slice_count; i++) {
        mntb_found_slice found = lookup->slices[i];
        mntb_square rook = mntb_reflect(lookup->board, found.symmetry, krk.rook);
        int32_t moves = mntb_block_moves(found.block, found.number, rook);
        if (!moves)
            return MNTB_SLICE_DRAW;
        longest = moves > longest ? moves : longest;
    }
    return 2 * longest - (side_to_move == MNTB_WHITE);
}

mntb_status mntb_look_up_plies(mntb_entry *entry, mntb_board board, mntb_krk krk, int side_to_move,
                               int32_t *plies, mntb_error *error)
{
    bool rook_falls = side_to_move == MNTB_BLACK && mntb_touch(krk.rook, krk.black_king) &&
                      !mntb_touch(krk.rook, krk.white_king);
    if (rook_falls) {
        *plies = MNTB_SLICE_DRAW;
        return MNTB_OK;
    }
    mntb_lookup lookup;
    mntb_lookup_begin(&lookup, entry, board);
    mntb_status status = side_to_move == MNTB_WHITE
                             ? mntb_lookup_add(&lookup, krk.white_king, krk.black_king, error)
                             : add_black_steps(&lookup, krk, error);
    if (!status)
        *plies = combined_plies(&lookup, krk, side_to_move);
    mntb_lookup_end(&lookup);
    return status;
}
