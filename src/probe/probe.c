/* The value of one position. */
#include "notation/notation.h"
#include "probe/arguments.h"
#include "probe/dense.h"
#include "probe/lookup.h"
#include "probe/moves.h"
#include "probe/query.h"
#include "probe/value.h"

static mntb_status probe_blocks(mntb_entry *entry, mntb_board board, const mntb_query *query,
                                mntb_value *value, mntb_error *error)
{
    int32_t plies;
    mntb_status status =
        mntb_look_up_plies(entry, board, query->krk, query->side_to_move, &plies, error);
    if (status)
        return status;
    *value = mntb_value_of_plies(plies);
    mntb_dense_count_probe(entry);
    return MNTB_OK;
}

/* Handles every case, and names the cause of each failure. */
static mntb_status probe_in_full(mntb_tablebase *tablebase, const mntb_position *position,
                                 mntb_value *value, mntb_error *error)
{
    mntb_status status = mntb_check_position(position, error);
    if (status)
        return status;
    bool bare_kings = position->piece_count == 2;
    if (bare_kings) {
        *value = mntb_value_of_plies(MNTB_SLICE_DRAW);
        return MNTB_OK;
    }
    mntb_query query;
    if (!mntb_make_query(position, &query))
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                         "unsupported material: there is no table for %s, only for KRvK",
                         mntb_material_name(position).text);
    mntb_entry *entry;
    status = mntb_require_entry(tablebase, position->board, &entry, error);
    if (status)
        return status;
    /* Tables know nothing of castling, but the owner's next move ends the right. */
    if (position->castling & mntb_possible_castling(position))
        return mntb_search_one_ply(tablebase, position, value, error);
    return probe_blocks(entry, position->board, &query, value, error);
}

/* Kept out of line, so that the path through an expanded table stays short. */
__attribute__((noinline)) static mntb_status probe_unexpanded(mntb_tablebase *tablebase,
                                                              const mntb_position *position,
                                                              mntb_value *value, mntb_error *error)
{
    mntb_query query;
    mntb_entry *entry = mntb_find_entry(tablebase, position->board);
    if (entry && !position->castling && mntb_make_query(position, &query) &&
        mntb_krk_is_legal(query.krk, query.side_to_move))
        return probe_blocks(entry, position->board, &query, value, error);
    return probe_in_full(tablebase, position, value, error);
}

mntb_status mntb_probe(mntb_tablebase *tablebase, const mntb_position *position, mntb_value *value,
                       mntb_error *error)
{
    if (!tablebase || !position || !value)
        return MNTB_FAIL_NULL(error);
    mntb_entry *entry = mntb_find_entry(tablebase, position->board);
    const mntb_dense *dense =
        entry ? atomic_load_explicit(&entry->dense, memory_order_acquire) : NULL;
    mntb_query query;
    if (dense && !position->castling && mntb_make_query(position, &query)) {
        int32_t plies = mntb_dense_plies(dense, position->board, query.krk, query.side_to_move);
        if (plies != MNTB_SLICE_ILLEGAL) {
            *value = mntb_value_of_plies(plies);
            return MNTB_OK;
        }
    }
    return probe_unexpanded(tablebase, position, value, error);
}
