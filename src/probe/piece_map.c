/* Making piece maps. A map is complete before it is published, and never changes afterwards. */
#include "probe/piece_map.h"

#include "base/error.h"

static void plan_orientation(mntb_piece_map *map, mntb_point far_corner)
{
    mntb_board board = map->board;
    bool turns = map->orientation.swap_colours, transposes = map->orientation.transpose;
    map->negate = turns ? UINT32_MAX : 0;
    map->offset = turns ? far_corner + 1 : 0;
    map->rotation = transposes ? 16 : 0;
    uint32_t file_step = transposes ? (uint32_t)board.ranks : 1;
    uint32_t rank_step = transposes ? 1 : (uint32_t)board.files;
    map->multiplier = ((file_step << 16) + rank_step) * (turns ? UINT32_MAX : 1);
    /* The half keeps the product's lower part from borrowing. */
    map->origin = (turns ? ((uint32_t)mntb_area(board) - 1) << 16 : 0) + 0x8000;
}

static mntb_piece_map plan_map(const mntb_ending *ending, mntb_count_rule rule, mntb_entry *entry)
{
    mntb_board board = ending->board;
    mntb_piece_map map = {.board = board,
                          .rule = rule,
                          .entry = entry,
                          .count = ending->material.men,
                          .holds_codes = mntb_is_dtz(ending),
                          .variable_kinds = mntb_variable_kinds(ending)};
    mntb_material stored = mntb_stored_ending(ending, &map.orientation).material;
    mntb_point far_corner = mntb_point_of(mntb_square_at(board.files - 1, board.ranks - 1));
    plan_orientation(&map, far_corner);
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        mntb_position men = mntb_men_of(ending, side);
        map.horizons[side] = mntb_phase_of(&men, rule).horizon;
    }

    /* Each man carries his number through the sorting, in place of a square. */
    mntb_piece men[MNTB_MAX_MEN];
    for (int man = 0; man < map.count; man++)
        men[man] =
            (mntb_piece){mntb_square_at(man, 0),
                         (uint8_t)(mntb_colour_of_man(stored, man) ^ map.orientation.swap_colours),
                         stored.kinds[man]};
    mntb_sort_pieces(men, map.count, map.in_far_corner);
    for (int i = 0; i < map.count; i++) {
        map.man_of[i] = (uint8_t)map.in_far_corner[i];
        map.in_far_corner[i] = map.in_far_corner[i] - map.man_of[i] + far_corner;
    }
    return map;
}

static const mntb_piece_map *find_map(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                      mntb_count_rule rule, mntb_stored_position *stored)
{
    return mntb_find_map(tablebase, list, list->count, rule, stored);
}

/* NULL if memory has run out. */
static const mntb_piece_map *add_map(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                     mntb_piece_map planned, mntb_stored_position *stored)
{
    mntb_piece_map *map = mntb_cache_allocate(&tablebase->cache, sizeof *map);
    _Atomic(mntb_piece_map *) *chain = &tablebase->maps[mntb_map_chain(
        planned.in_far_corner, planned.count, planned.board, planned.rule)];
    pthread_mutex_lock(&tablebase->cache.lock);
    if (map && !find_map(tablebase, list, planned.rule, stored) &&
        (planned.variant = mntb_keep_variant(tablebase, list->variant))) {
        planned.next = atomic_load(chain);
        *map = planned;
        atomic_store(chain, map);
        map = NULL;
    }
    pthread_mutex_unlock(&tablebase->cache.lock);
    free(map);
    return find_map(tablebase, list, planned.rule, stored);
}

/* Refuses more men than a table can have. They are spelt out here, since an mntb_material has no
 * room. */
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
    *map = find_map(tablebase, list, rule, stored);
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
