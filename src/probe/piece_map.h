/* A piece map turns a caller's pieces into a stored position. Each map serves one board, variant,
 * material and move-count rule as the caller gives them, and points to the entry whose table
 * answers for them. The maps form a hash table that is read without a lock.
 *
 * The pieces come in any order. Each is packed into a word and the words are sorted, without
 * branches: a mispredicted one would cost as much as all the rest of a probe. Where a call takes
 * `count`, that is the list's, from 3 to MNTB_MAX_MEN, given so that it can be a constant. */
#ifndef MNTB_PROBE_PIECE_MAP_H
#define MNTB_PROBE_PIECE_MAP_H

#include "probe/entries.h"
#include "probe/kept_variants.h"

#include <string.h>

/* A piece's kind and colour in the top 16 bits, and its point in the low 32. */
typedef uint64_t mntb_packed_piece;

enum {
    MNTB_KIND_SHIFT = 48
};

#define MNTB_SIGN_BITS 0x80008000U /* of a point's file and rank */

typedef struct mntb_piece_map {
    mntb_board board;
    mntb_count_rule rule;        /* none for the distance to mate */
    const mntb_variant *variant; /* the tablebase's own */
    mntb_entry *entry;
    struct mntb_piece_map *next;
    int32_t count;

    /* These two go by a piece's place in sorted order. */
    mntb_packed_piece in_far_corner[MNTB_MAX_MEN];
    uint8_t man_of[MNTB_MAX_MEN];

    mntb_orientation orientation;
    uint32_t negate, offset, rotation; /* what the orientation does to a point */
    uint32_t multiplier, origin;       /* see mntb_stored_square */
    bool holds_codes;    /* the table is a DTZ table, which under a rule it need not be */
    int32_t horizons[2]; /* by the caller's side to move */
    uint64_t variable_kinds;
} mntb_piece_map;

MNTB_INLINE mntb_packed_piece mntb_pack_piece(const mntb_piece *piece)
{
    return (uint64_t)(piece->colour | (uint32_t)piece->kind << 8) << MNTB_KIND_SHIFT |
           mntb_point_of(piece->square);
}

MNTB_INLINE void mntb_sort_pieces(const mntb_piece *pieces, int count, mntb_packed_piece *sorted)
{
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        sorted[i] = mntb_pack_piece(&pieces[i]);
#pragma GCC unroll 6
        for (int at = i; at > 0; at--) {
            mntb_packed_piece a = sorted[at - 1], b = sorted[at];
            sorted[at - 1] = a < b ? a : b;
            sorted[at] = a < b ? b : a;
        }
    }
}

MNTB_INLINE unsigned mntb_map_chain(const mntb_packed_piece *sorted, int count, mntb_board board,
                                    mntb_count_rule rule)
{
    uint64_t sum = 0, sides;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++)
        sum = 5 * sum + sorted[i];
    memcpy(&sides, &board, sizeof sides);
    uint64_t key = (sum >> MNTB_KIND_SHIFT << 12) + sides + (uint64_t)rule.moves * 64;
    return (unsigned)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MNTB_MAP_BITS));
}

/* Whether the pieces are the map's men, and on its board. They may be any bytes. */
MNTB_INLINE bool mntb_are_its_men(const mntb_piece_map *map, const mntb_packed_piece *sorted,
                                  int count)
{
    uint64_t differences = 0;
    uint32_t points = 0;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        differences |= map->in_far_corner[i] - sorted[i];
        points |= (uint32_t)sorted[i];
    }
    return !((differences | points) & ~(uint64_t)~MNTB_SIGN_BITS);
}

/* The list may be any bytes, and `sorted` is its pieces. Where `orthodox` is set, the list is known
 * to have no variant, and then no function is called. NULL if there is no map yet, or the list is
 * faulty. */
MNTB_INLINE const mntb_piece_map *mntb_find_sorted(mntb_tablebase *tablebase,
                                                   const mntb_piece_list *list,
                                                   const mntb_packed_piece *sorted, int count,
                                                   mntb_count_rule rule, bool orthodox)
{
    const mntb_variant *variant = orthodox || !list->variant ? &mntb_orthodox : list->variant;
    const mntb_piece_map *map = atomic_load_explicit(
        &tablebase->maps[mntb_map_chain(sorted, count, list->board, rule)], memory_order_acquire);
    for (; map; map = map->next)
        if (map->count == count && !memcmp(&map->board, &list->board, sizeof map->board) &&
            !memcmp(&map->rule, &rule, sizeof rule) && mntb_are_its_men(map, sorted, count) &&
            (map->variant == variant ||
             (!orthodox && mntb_rules_agree(map->variant, variant, map->variable_kinds))))
            break;
    return (unsigned)list->side_to_move <= MNTB_BLACK ? map : NULL;
}

/* Some bit is set unless the point is on the caller's board. */
static inline uint32_t mntb_off_board(const mntb_piece_map *map, mntb_point point)
{
    return (((mntb_point)map->in_far_corner[0] - point) | point) & MNTB_SIGN_BITS;
}

static inline mntb_point mntb_orient_point(const mntb_piece_map *map, mntb_point point)
{
    point = (point ^ map->negate) + map->offset;
    return point << (map->rotation & 31) | point >> (-map->rotation & 31);
}

/* The number of a caller's point on the stored board, if that is small enough to be expanded. The
 * product's upper half is the sum of the file and the rank, each times its step. */
static inline uint32_t mntb_stored_square(const mntb_piece_map *map, mntb_point point)
{
    return (point * map->multiplier + map->origin) >> 16;
}

MNTB_INLINE void mntb_store_pieces(const mntb_piece_map *map, const mntb_packed_piece *sorted,
                                   int count, int side_to_move, mntb_stored_position *stored)
{
#pragma GCC unroll 6
    for (int i = 0; i < count; i++)
        stored->men[map->man_of[i]] = mntb_orient_point(map, (mntb_point)sorted[i]);
    stored->side_to_move = side_to_move ^ map->orientation.swap_colours;
}

/* Sets `stored` too, unless the result is NULL. */
MNTB_INLINE const mntb_piece_map *mntb_find_map(mntb_tablebase *tablebase,
                                                const mntb_piece_list *list, int count,
                                                mntb_count_rule rule, mntb_stored_position *stored)
{
    mntb_packed_piece sorted[MNTB_MAX_MEN];
    mntb_sort_pieces(list->pieces, count, sorted);
    const mntb_piece_map *map = mntb_find_sorted(tablebase, list, sorted, count, rule, false);
    if (map)
        mntb_store_pieces(map, sorted, count, list->side_to_move, stored);
    return map;
}

/* The list has a variant, a valid board and side to move, three or more known pieces on the board,
 * and one king a side. Its map is made if need be, and then has a table. */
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
