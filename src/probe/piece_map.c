#include "probe/piece_map.h"

#include "base/error.h"

static mntb_piece_map plan_map(const mntb_ending *ending, mntb_count_rule rule, mntb_entry *entry)
{
    mntb_board board = ending->board;
    mntb_piece_map map = {.board = board,
                          .rule = rule,
                          .holds_codes = mntb_is_dtz(ending),
                          .variable_kinds = mntb_variable_kinds(ending),
                          .entry = entry,
                          .count = ending->material.men,
                          .far_corner =
                              mntb_point_of(mntb_square_at(board.files - 1, board.ranks - 1))};
    mntb_material stored = mntb_stored_ending(ending, &map.orientation).material;
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        mntb_position men = mntb_men_of(ending, side);
        map.horizons[side] = mntb_phase_of(&men, rule).horizon;
    }
    map.negate = map.orientation.swap_colours ? UINT32_MAX : 0;
    map.offset = map.orientation.swap_colours ? map.far_corner + 1 : 0;
    map.rotation = map.orientation.transpose ? 16 : 0;
    for (int man = 0; man < stored.men; man++) {
        mntb_piece piece = {
            .colour = (uint8_t)(mntb_colour_of_man(stored, man) ^ map.orientation.swap_colours),
            .kind = stored.kinds[man]};
        map.men_of[mntb_piece_code(mntb_piece_word(&piece))] |= (uint8_t)(1 << man);
    }
    return map;
}

/* NULL if memory has run out. */
static const mntb_piece_map *add_map(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                     mntb_piece_map planned, mntb_stored_position *stored)
{
    mntb_piece_map *map = mntb_cache_allocate(&tablebase->cache, sizeof *map);
    _Atomic(mntb_piece_map *) *chain =
        &tablebase->maps[mntb_map_chain(list, planned.count, planned.rule)];
    pthread_mutex_lock(&tablebase->cache.lock);
    if (map && !mntb_find_map(tablebase, list, planned.count, planned.rule, stored) &&
        (planned.variant = mntb_keep_variant(tablebase, list->variant))) {
        planned.next = atomic_load(chain);
        *map = planned;
        atomic_store(chain, map);
        map = NULL;
    }
    pthread_mutex_unlock(&tablebase->cache.lock);
    free(map);
    return mntb_find_map(tablebase, list, planned.count, planned.rule, stored);
}

/* For more men than an mntb_material holds. */
static mntb_status refuse_pieces(const mntb_tablebase *tablebase, const mntb_piece_list *list,
                                 mntb_error *error)
{
    char name[MNTB_MAX_PIECES + 2] = "", *end = name;
    for (int colour = MNTB_WHITE; error && colour <= MNTB_BLACK; colour++) {
        end = stpcpy(end, colour == MNTB_WHITE ? "K" : "vK");
        for (int kind = MNTB_KINDS - 1; kind >= MNTB_PAWN; kind--)
            for (int i = 0; kind != MNTB_KING && i < list->count; i++)
                if (list->pieces[i].colour == colour && list->pieces[i].kind == kind)
                    *end++ = list->variant->letters[kind];
    }
    return mntb_refuse_material(tablebase, name, error);
}

mntb_status mntb_require_map(mntb_tablebase *tablebase, const mntb_piece_list *list,
                             mntb_count_rule rule, const mntb_piece_map **map,
                             mntb_stored_position *stored, mntb_error *error)
{
    if (list->count > MNTB_MAX_MEN)
        return refuse_pieces(tablebase, list, error);
    *map = mntb_find_map(tablebase, list, list->count, rule, stored);
    if (*map && mntb_table_of((*map)->entry))
        return MNTB_OK;
    mntb_ending ending = mntb_make_ending(
        list->board, mntb_material_of(list->pieces, list->count, list->variant, NULL),
        list->variant);
    ending = mntb_dtz_ending(&ending, rule);
    mntb_entry *entry;
    mntb_status status = mntb_require_entry(tablebase, &ending, &entry, error);
    if (entry && !*map)
        *map = add_map(tablebase, list, plan_map(&ending, rule, entry), stored);
    return status || *map ? status : mntb_no_memory(error, "an open table");
}

void mntb_free_maps(mntb_tablebase *tablebase)
{
    for (int chain = 0; chain < 1 << MNTB_MAP_BITS; chain++) {
        for (mntb_piece_map *map = atomic_load(&tablebase->maps[chain]), *next; map; map = next) {
            next = map->next;
            free(map);
        }
        atomic_store_explicit(&tablebase->maps[chain], NULL, memory_order_relaxed);
    }
}
