/* A piece map turns a caller's pieces into a stored position. Each map serves one board, variant,
 * material and move-count rule as the caller gives them, and points to the entry whose table
 * answers for them. The maps form a hash table that is read without a lock.
 *
 * The pieces come in any order, and are put in their places without branches: a mispredicted one
 * would cost as much as all the rest of a probe. */
#ifndef MNTB_PROBE_PIECE_MAP_H
#define MNTB_PROBE_PIECE_MAP_H

#include "probe/entries.h"
#include "probe/kept_variants.h"

enum {
    MNTB_PIECE_CODES = 128,
    MNTB_STRAY_BITS = 0xc0fe
};

typedef struct mntb_piece_map {
    mntb_board board;
    mntb_count_rule rule;        /* none for the distance to mate */
    const mntb_variant *variant; /* the tablebase's own */
    uint64_t variable_kinds;
    mntb_entry *entry;
    struct mntb_piece_map *next;

    int32_t count;
    bool holds_codes;    /* the table is a DTZ table, which under a rule it need not be */
    int32_t horizons[2]; /* by the caller's side to move */
    mntb_orientation orientation;
    mntb_point far_corner;
    uint32_t negate, offset, rotation; /* what the orientation does to a point */
    uint8_t men_of[MNTB_PIECE_CODES];  /* by a piece's code, the set of men that it could be */
} mntb_piece_map;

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
static inline uint32_t mntb_off_board(const mntb_piece_map *map, mntb_point point)
{
    return ((map->far_corner - point) | point) & 0x80008000U;
}

static inline mntb_point mntb_orient_point(const mntb_piece_map *map, mntb_point point)
{
    point = (point ^ map->negate) + map->offset;
    return point << (map->rotation & 31) | point >> (-map->rotation & 31);
}

/* Which man the piece is, given the set of those that are free. MNTB_MAX_MEN if none. */
static inline int mntb_take_man(const mntb_piece_map *map, uint32_t word, unsigned *free_men)
{
    unsigned men = map->men_of[mntb_piece_code(word)] & *free_men;
    *free_men ^= men & -men;
    return __builtin_ctz(men | 1U << MNTB_MAX_MEN);
}

/* False unless the pieces are the map's men, and on the board. They may be any bytes. */
static inline __attribute__((always_inline)) bool mntb_place_men(const mntb_piece_map *map,
                                                                 const mntb_piece_list *list,
                                                                 int count,
                                                                 mntb_stored_position *stored)
{
    uint32_t free_men = (1U << count) - 1, off_board = 0, words = 0;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        mntb_point point = mntb_point_of(list->pieces[i].square);
        uint32_t word = mntb_piece_word(&list->pieces[i]);
        off_board |= mntb_off_board(map, point);
        words |= word;
        stored->men[mntb_take_man(map, word, &free_men)] = mntb_orient_point(map, point);
    }
    stored->side_to_move = list->side_to_move ^ map->orientation.swap_colours;
    return !(free_men | off_board | (words & MNTB_STRAY_BITS) | (uint32_t)list->side_to_move >> 1);
}

/* The same for the pieces in any order. */
static inline unsigned mntb_map_chain(const mntb_piece_list *list, int count, mntb_count_rule rule)
{
    uint32_t hash =
        30011U * (uint32_t)list->board.files + (uint32_t)list->board.ranks + (uint32_t)rule.moves;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        uint32_t word = mntb_piece_word(&list->pieces[i]);
        hash += word * word;
    }
    return hash * 0x9e3779b1U >> (32 - MNTB_MAP_BITS);
}

/* The list has a variant, and `count` pieces: from 0 to MNTB_MAX_MEN, and a constant where speed
 * matters. NULL if there is no map yet, or the list is faulty. */
static inline __attribute__((always_inline)) const mntb_piece_map *
mntb_find_map(mntb_tablebase *tablebase, const mntb_piece_list *list, int count,
              mntb_count_rule rule, mntb_stored_position *stored)
{
    const mntb_piece_map *map = atomic_load_explicit(
        &tablebase->maps[mntb_map_chain(list, count, rule)], memory_order_acquire);
    for (; map; map = map->next)
        if (map->count == count && mntb_same_board(map->board, list->board) &&
            mntb_same_rule(map->rule, rule) &&
            (map->variant == list->variant ||
             mntb_rules_agree(map->variant, list->variant, map->variable_kinds)) &&
            mntb_place_men(map, list, count, stored))
            break;
    return map;
}

/* The list has a valid board and side to move, known pieces on the board, and one king a side. Its
 * map is made if need be, and then has a table. */
mntb_status mntb_require_map(mntb_tablebase *tablebase, const mntb_piece_list *list,
                             mntb_count_rule rule, const mntb_piece_map **map,
                             mntb_stored_position *stored, mntb_error *error);

/* There must be no readers. */
void mntb_free_maps(mntb_tablebase *tablebase);

/* Points into the position, and copies no piece. */
static inline mntb_piece_list mntb_list_of(const mntb_position *position)
{
    return (mntb_piece_list){mntb_variant_of(position), position->board,
                             position->pieces,          position->piece_count,
                             position->side_to_move,    position->en_passant};
}

#endif
