#include "probe/route.h"

#include "base/error.h"
#include "notation/notation.h"

void mntb_position_of_list(const mntb_piece_list *list, mntb_position *position)
{
    *position = (mntb_position){.board = list->board,
                                .side_to_move = (unsigned)list->side_to_move > MNTB_BLACK
                                                    ? UINT8_MAX
                                                    : (uint8_t)list->side_to_move,
                                .en_passant = list->en_passant,
                                .piece_count = list->count};
    mntb_set_variant(position, list->variant);
    for (int i = 0; i < list->count && list->count <= MNTB_MAX_PIECES; i++)
        position->pieces[i] = list->pieces[i];
}

static mntb_route plan_route(const mntb_ending *ending, mntb_entry *entry)
{
    mntb_board board = ending->board;
    mntb_route route = {.board = board,
                        .variable_kinds = mntb_variable_kinds(ending),
                        .entry = entry,
                        .count = ending->material.men,
                        .far_corner =
                            mntb_point_of(mntb_square_at(board.files - 1, board.ranks - 1))};
    mntb_material stored = mntb_stored_ending(ending, &route.orientation).material;
    route.negate = route.orientation.swap_colours ? UINT32_MAX : 0;
    route.offset = route.orientation.swap_colours ? route.far_corner + 1 : 0;
    route.rotation = route.orientation.transpose ? 16 : 0;
    for (int man = 0; man < stored.men; man++) {
        mntb_piece piece = {
            .colour = (uint8_t)(mntb_colour_of_man(stored, man) ^ route.orientation.swap_colours),
            .kind = stored.kinds[man]};
        route.men_of[mntb_piece_code(mntb_piece_word(&piece))] |= (uint8_t)(1 << man);
    }
    return route;
}

/* NULL if memory has run out. */
static const mntb_route *add_route(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                   mntb_route planned, mntb_placement *placement)
{
    mntb_route *route = mntb_cache_allocate(&tablebase->cache, sizeof *route);
    _Atomic(mntb_route *) *chain = &tablebase->routes[mntb_route_chain(list, planned.count)];
    pthread_mutex_lock(&tablebase->cache.lock);
    if (route && !mntb_follow_route(tablebase, list, planned.count, placement) &&
        (planned.variant = mntb_keep_variant(tablebase, list->variant))) {
        planned.next = atomic_load(chain);
        *route = planned;
        atomic_store(chain, route);
        route = NULL;
    }
    pthread_mutex_unlock(&tablebase->cache.lock);
    free(route);
    return mntb_follow_route(tablebase, list, planned.count, placement);
}

mntb_status mntb_require_route(mntb_tablebase *tablebase, const mntb_piece_list *list,
                               const mntb_route **route, mntb_placement *placement,
                               mntb_error *error)
{
    if (list->count < 3 || list->count > MNTB_MAX_MEN) {
        mntb_position position;
        mntb_position_of_list(list, &position);
        return mntb_refuse_material(tablebase, error ? mntb_material_name(&position).text : "",
                                    error);
    }
    *route = mntb_follow_route(tablebase, list, list->count, placement);
    if (*route && mntb_table_of((*route)->entry))
        return MNTB_OK;
    mntb_ending ending = mntb_make_ending(
        list->board, mntb_material_of(list->pieces, list->count, list->variant, NULL),
        list->variant);
    mntb_entry *entry;
    mntb_status status = mntb_require_entry(tablebase, &ending, &entry, error);
    if (entry && !*route)
        *route = add_route(tablebase, list, plan_route(&ending, entry), placement);
    return status || *route ? status : mntb_no_memory(error, "an open table");
}

void mntb_free_routes(mntb_tablebase *tablebase)
{
    for (int chain = 0; chain < 1 << MNTB_ROUTE_BITS; chain++) {
        for (mntb_route *route = atomic_load(&tablebase->routes[chain]), *next; route;
             route = next) {
            next = route->next;
            free(route);
        }
        atomic_store_explicit(&tablebase->routes[chain], NULL, memory_order_relaxed);
    }
}
