/* From a caller's pieces to a placement in a table. A route serves one material, board and variant
 * as the caller has them, and knows how to turn them into the stored ending's.
 *
 * The pieces come in any order, and are put in their places without branches: a mispredicted one
 * would cost as much as all the rest of a probe. */
#ifndef MNTB_PROBE_ROUTE_H
#define MNTB_PROBE_ROUTE_H

#include "probe/entries.h"
#include "probe/kept_variants.h"

enum {
    MNTB_PIECE_CODES = 128,
    MNTB_STRAY_BITS = 0xc0fe
};

typedef struct mntb_route {
    mntb_board board;
    const mntb_variant *variant; /* the tablebase's own */
    uint64_t variable_kinds;
    mntb_entry *entry;
    struct mntb_route *next;

    int32_t count;
    mntb_orientation orientation;
    mntb_point far_corner;
    uint32_t negate, offset, rotation; /* what the orientation does to a point */
    uint8_t men_of[MNTB_PIECE_CODES];  /* by a piece's code, the set of men that it could be */
} mntb_route;

static inline uint32_t mntb_piece_word(const mntb_piece *piece)
{
    return piece->colour | (uint32_t)piece->kind << 8;
}

/* It tells pieces apart as long as their words have none of the stray bits. */
static inline unsigned mntb_piece_code(uint32_t word)
{
    return (word >> 7 | word) % MNTB_PIECE_CODES;
}

/* Some bit is set unless the point is on the caller's board. */
static inline uint32_t mntb_off_board(const mntb_route *route, mntb_point point)
{
    return ((route->far_corner - point) | point) & 0x80008000U;
}

static inline mntb_point mntb_orient_point(const mntb_route *route, mntb_point point)
{
    point = (point ^ route->negate) + route->offset;
    return point << (route->rotation & 31) | point >> (-route->rotation & 31);
}

/* Which man the piece is, given the set of those that are free. MNTB_MAX_MEN if none. */
static inline int mntb_take_man(const mntb_route *route, uint32_t word, unsigned *free_men)
{
    unsigned men = route->men_of[mntb_piece_code(word)] & *free_men;
    *free_men ^= men & -men;
    return __builtin_ctz(men | 1U << MNTB_MAX_MEN);
}

/* False unless the pieces are the route's men, and on the board. They may be any bytes. */
static inline __attribute__((always_inline)) bool mntb_place_men(const mntb_route *route,
                                                                 const mntb_piece_list *list,
                                                                 int count,
                                                                 mntb_placement *placement)
{
    uint32_t free_men = (1U << count) - 1, off_board = 0, words = 0;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        mntb_point point = mntb_point_of(list->pieces[i].square);
        uint32_t word = mntb_piece_word(&list->pieces[i]);
        off_board |= mntb_off_board(route, point);
        words |= word;
        placement->men[mntb_take_man(route, word, &free_men)] = mntb_orient_point(route, point);
    }
    placement->side_to_move = list->side_to_move ^ route->orientation.swap_colours;
    return !(free_men | off_board | (words & MNTB_STRAY_BITS) | (uint32_t)list->side_to_move >> 1);
}

/* The same for the pieces in any order. */
static inline unsigned mntb_route_chain(const mntb_piece_list *list, int count)
{
    uint32_t hash = 30011U * (uint32_t)list->board.files + (uint32_t)list->board.ranks;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        uint32_t word = mntb_piece_word(&list->pieces[i]);
        hash += word * word;
    }
    return hash * 0x9e3779b1U >> (32 - MNTB_ROUTE_BITS);
}

/* The list has a variant, and `count` pieces: from 0 to MNTB_MAX_MEN, and a constant where speed
 * matters. NULL if there is no route yet, or the list is faulty. */
static inline __attribute__((always_inline)) const mntb_route *
mntb_follow_route(mntb_tablebase *tablebase, const mntb_piece_list *list, int count,
                  mntb_placement *placement)
{
    const mntb_route *route = atomic_load_explicit(
        &tablebase->routes[mntb_route_chain(list, count)], memory_order_acquire);
    for (; route; route = route->next)
        if (route->count == count && mntb_same_board(route->board, list->board) &&
            (route->variant == list->variant ||
             mntb_rules_agree(route->variant, list->variant, route->variable_kinds)) &&
            mntb_place_men(route, list, count, placement))
            break;
    return route;
}

/* The list has a valid board and side to move, known pieces on the board, and one king a side. Its
 * route is made if need be, and then has a table. */
mntb_status mntb_require_route(mntb_tablebase *tablebase, const mntb_piece_list *list,
                               const mntb_route **route, mntb_placement *placement,
                               mntb_error *error);

/* There must be no readers. */
void mntb_free_routes(mntb_tablebase *tablebase);

static inline mntb_piece_list mntb_list_of(const mntb_position *position)
{
    return (mntb_piece_list){mntb_variant_of(position), position->board,
                             position->pieces,          position->piece_count,
                             position->side_to_move,    position->en_passant};
}

/* Only a side to move or a count that is out of range is lost, and stays out of range. */
void mntb_position_of_list(const mntb_piece_list *list, mntb_position *position);

#endif
