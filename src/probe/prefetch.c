/* Asks the processor for the byte that a probe is going to read. It never reads a file. */
#include "probe/general_read.h"
#include "probe/result_block.h"
#include "probe/shortcut.h"

static inline void prefetch_expanded(const mntb_expansion *expansion, mntb_form form,
                                     uint32_t index)
{
    __builtin_prefetch(expansion->values + (form == MNTB_RESULTS ? index / 4 : index));
}

__attribute__((noinline)) static void prefetch_any(mntb_tablebase *tablebase,
                                                   const mntb_piece_list *list,
                                                   mntb_count_rule resolved, mntb_form form)
{
    mntb_stored_position stored;
    const mntb_piece_map *map = mntb_find_map(tablebase, list, list->count, resolved, &stored);
    mntb_cached_table *table = map ? mntb_table_of(map->entry) : NULL;
    if (!table || table->is_krk)
        return;
    const mntb_expansion *expansion = mntb_expansion_of(table, form);
    if (expansion) {
        prefetch_expanded(expansion, form, mntb_expansion_index(expansion, &stored, list->count));
        return;
    }
    mntb_address address = mntb_address_of(table->layout, &stored, list->count);
    mntb_slot *slot = (form == MNTB_RESULTS ? table->result_slots : table->slots) + address.block;
    if (mntb_slot_join(slot)) {
        const mntb_result_block *results = slot->decoded.block;
        const mntb_general_block *distances = slot->decoded.block;
        __builtin_prefetch(form == MNTB_RESULTS
                               ? results->grades + address.number * results->bits / 8
                               : distances->codes + address.number);
    }
    mntb_slot_leave(slot);
}

void mntb_prefetch(mntb_tablebase *tablebase, const mntb_piece_list *list, mntb_rule rule)
{
    if (!tablebase || !list || !list->pieces || list->count < 3 || list->count > MNTB_MAX_MEN)
        return;
    mntb_count_rule resolved = mntb_rule_of_list(list, rule);
    mntb_form form = mntb_is_no_rule(resolved) ? MNTB_DISTANCES : MNTB_RESULTS;
    mntb_shortcut way;
    const mntb_expansion *expansion =
        list->count == 4 && mntb_is_orthodox(list->variant)
            ? mntb_take_shortcut(tablebase, list, 4, resolved, form, true, &way)
            : NULL;
    if (expansion)
        prefetch_expanded(expansion, form, way.index);
    else
        prefetch_any(tablebase, list, resolved, form);
}
