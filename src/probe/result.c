/* The result from a fresh clock, for a search. A warm probe goes as in lookup.c, but reads an
 * expansion or a block of results. Whatever it cannot settle goes to the cold path. */
#include "probe/arguments.h"
#include "probe/assess.h"
#include "probe/general_read.h"
#include "probe/lookup.h"
#include "probe/result_block.h"
#include "probe/shortcut.h"

/* Deals with any case. The DTM table is read only if the DTZ table is missing. */
__attribute__((noinline)) static mntb_status probe_cold(mntb_tablebase *tablebase,
                                                        const mntb_piece_list *list, mntb_rule rule,
                                                        mntb_result *result, mntb_error *error)
{
    mntb_position position;
    mntb_position_of_list(list, &position);
    position.rule = rule;
    mntb_count_rule resolved = mntb_rule_of(&position);
    mntb_value dtz;
    if (resolved.counting != MNTB_COUNT_OTHER &&
        !mntb_probe_distance(tablebase, &position, resolved, &dtz, NULL)) {
        *result = mntb_result_of(dtz.outcome, dtz.plies <= mntb_horizon(&position));
        return MNTB_OK;
    }
    mntb_inquiry inquiry;
    mntb_assessment found;
    mntb_status status = mntb_inquire(&inquiry, tablebase, true, &position, &found, error);
    if (status || !found.known)
        return status ? status : mntb_report_absence(&inquiry);
    *result = found.result;
    return MNTB_OK;
}

/* For KRvK's own codec, and for a DTM table whose longest mates come too late. */
__attribute__((noinline)) static bool read_by_distance(const mntb_piece_map *map,
                                                       mntb_cached_table *table,
                                                       const mntb_stored_position *stored,
                                                       int32_t horizon, mntb_result *result)
{
    int32_t plies;
    if ((map->count == 3 ? mntb_read_stored(map->entry, table, stored, 3, &plies, NULL)
                         : mntb_read_stored(map->entry, table, stored, map->count, &plies, NULL)) ||
        plies == MNTB_SLICE_ILLEGAL)
        return false;
    *result = mntb_result_of(mntb_value_of_plies(plies).outcome, plies <= horizon);
    return true;
}

MNTB_INLINE bool read_men(const mntb_legality *legality, mntb_cached_table *table,
                          const mntb_stored_position *stored, int men, mntb_result *result)
{
    /* The block is fetched from memory while legality is tested. */
    mntb_address address = mntb_address_of(table->layout, stored, men);
    mntb_slot *slot = &table->result_slots[address.block];
    if (!mntb_slot_join(slot) && mntb_load_block(table, MNTB_RESULTS, address.block, NULL))
        return false;
    *result = mntb_result_at(slot->decoded.block, address.number);
    bool is_legal = mntb_is_legal_stored(legality, stored, men);
    mntb_slot_leave(slot);
    return is_legal;
}

__attribute__((noinline)) static bool read_result_block(const mntb_piece_map *map,
                                                        mntb_cached_table *table,
                                                        const mntb_stored_position *stored,
                                                        mntb_result *result)
{
    const mntb_legality *legality = &map->entry->legality;
    mntb_count_toward_expansion(table, legality, MNTB_RESULTS, 1);
    return map->count == 5 ? read_men(legality, table, stored, 5, result)
                           : read_men(legality, table, stored, map->count, result);
}

/* False if anything is amiss, which the cold path then meets again and names. */
MNTB_INLINE bool probe_warm(mntb_tablebase *tablebase, const mntb_piece_list *list, int men,
                            mntb_count_rule rule, mntb_result *result)
{
    mntb_stored_position stored;
    const mntb_piece_map *map = mntb_find_map(tablebase, list, men, rule, &stored);
    mntb_cached_table *table = map ? mntb_table_of(map->entry) : NULL;
    if (!table)
        return false;
    int32_t horizon = map->horizons[list->side_to_move];
    if ((men == 3 && table->is_krk) || table->longest_plies > horizon)
        return read_by_distance(map, table, &stored, horizon, result);
    const mntb_expansion *expansion = mntb_expansion_of(table, MNTB_RESULTS);
    return (expansion && mntb_expanded_result(
                             expansion, mntb_expansion_index(expansion, &stored, men), result)) ||
           read_result_block(map, table, &stored, result);
}

static bool might_take_en_passant(const mntb_piece_list *list)
{
    for (int i = 0; i < list->count && i < MNTB_MAX_MEN; i++) {
        mntb_piece piece = list->pieces[i];
        if (piece.kind == MNTB_PAWN && piece.colour == list->side_to_move &&
            abs(piece.square.file - list->en_passant.file) == 1 &&
            abs(piece.square.rank - list->en_passant.rank) == 1)
            return true;
    }
    return false;
}

__attribute__((noinline)) static mntb_status probe_any(mntb_tablebase *tablebase,
                                                       const mntb_piece_list *list, mntb_rule rule,
                                                       mntb_result *result, mntb_error *error)
{
    mntb_count_rule resolved = mntb_rule_of_list(list, rule);
    bool plain = resolved.counting != MNTB_COUNT_OTHER &&
                 !(mntb_point_of(list->en_passant) && might_take_en_passant(list));
    bool found = false;
    switch (plain ? list->count : 0) {
    case 3:
        found = probe_warm(tablebase, list, 3, resolved, result);
        break;
    case 4:
        found = probe_warm(tablebase, list, 4, resolved, result);
        break;
    case 5:
        found = probe_warm(tablebase, list, 5, resolved, result);
        break;
    case MNTB_MAX_MEN:
        found = probe_warm(tablebase, list, MNTB_MAX_MEN, resolved, result);
        break;
    default:
        break;
    }
    return found ? MNTB_OK : probe_cold(tablebase, list, rule, result, error);
}

mntb_status mntb_probe_result(mntb_tablebase *tablebase, const mntb_piece_list *list,
                              mntb_rule rule, mntb_result *result, mntb_error *error)
{
    if (!tablebase || !list || !list->pieces || !result)
        return MNTB_FAIL_NULL(error);
    if (list->count == 4 && !mntb_point_of(list->en_passant) && mntb_is_orthodox(list->variant)) {
        mntb_shortcut way;
        const mntb_expansion *expansion = mntb_take_shortcut(
            tablebase, list, 4, mntb_rule_of_list(list, rule), MNTB_RESULTS, true, &way);
        if (expansion && mntb_expanded_result(expansion, way.index, result))
            return MNTB_OK;
    }
    return probe_any(tablebase, list, rule, result, error);
}
