/* The warm path of a probe. It mostly waits for memory, and the fewer instructions it has, the more
 * of the next probe's work the processor does meanwhile. So it is all inline, and gives up at
 * anything unusual, which the cold path then deals with. A list may be any bytes. `men` is the
 * list's, and `orthodox` says that it is known to have no variant; both are constants. */
#ifndef MNTB_PROBE_SHORTCUT_H
#define MNTB_PROBE_SHORTCUT_H

#include "probe/expansion.h"
#include "probe/piece_map.h"
#include "probe/read.h"
#include "probe/value.h"

typedef struct mntb_shortcut {
    mntb_packed_piece sorted[MNTB_MAX_MEN];
    const mntb_piece_map *map;
    mntb_cached_table *table; /* NULL unless there is a map too */
    uint32_t index;
} mntb_shortcut;

/* Finds a position's expansion and its index there, or gives NULL. */
MNTB_INLINE const mntb_expansion *mntb_take_shortcut(mntb_tablebase *tablebase,
                                                     const mntb_piece_list *list, int men,
                                                     mntb_count_rule rule, mntb_form form,
                                                     bool orthodox, mntb_shortcut *way)
{
    mntb_sort_pieces(list->pieces, men, way->sorted);
    const mntb_piece_map *map = way->map =
        mntb_find_sorted(tablebase, list, way->sorted, men, rule, orthodox);
    way->table = map ? mntb_table_of(map->entry) : NULL;
    const mntb_expansion *expansion = way->table ? mntb_expansion_of(way->table, form) : NULL;
    if (!expansion ||
        (form == MNTB_RESULTS && way->table->longest_plies > map->horizons[list->side_to_move]))
        return NULL;
    uint32_t squares[MNTB_MAX_MEN];
#pragma GCC unroll 6
    for (int i = 0; i < men; i++)
        squares[map->man_of[i]] = mntb_stored_square(map, (mntb_point)way->sorted[i]);
    way->index = mntb_index_of_squares(expansion, squares, men,
                                       list->side_to_move ^ map->orientation.swap_colours);
    return expansion;
}

/* KRvK's expansion, found by the board alone: a piece map would cost as much as the rest of the
 * probe. */
static inline const mntb_expansion *mntb_krk_expansion(mntb_tablebase *tablebase, mntb_board board)
{
    const mntb_entry *entry =
        atomic_load_explicit(mntb_krk_shortcut(tablebase, board), memory_order_acquire);
    if (!entry || !mntb_same_board(entry->legality.ending.board, mntb_upright(board)))
        return NULL;
    return mntb_expansion_of(mntb_table_of(entry), MNTB_DISTANCES);
}

/* False if it has no answer. Each piece's square is filed under its kind and colour, so that
 * finding who is who takes no branch. */
MNTB_INLINE bool mntb_take_krk_shortcut(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                        mntb_value *value)
{
    enum {
        CODES = 16,
        KING = 2 * MNTB_KING,
        ROOK = 2 * MNTB_ROOK
    };
    mntb_board board = list->board;
    const mntb_expansion *expansion = mntb_krk_expansion(tablebase, board);
    if (!expansion)
        return false;
    bool transposed = board.files > board.ranks;
    uint32_t file_step = transposed ? (uint32_t)board.ranks : 1,
             rank_step = transposed ? 1 : (uint32_t)board.files;
    uint32_t squares[CODES], present = 0, colours = (uint32_t)list->side_to_move, kinds = 0;
#pragma GCC unroll 3
    for (const mntb_piece *piece = list->pieces; piece < list->pieces + 3; piece++) {
        /* The casts turn a negative coordinate into one that is too large. */
        uint32_t file = (uint16_t)piece->square.file, rank = (uint16_t)piece->square.rank;
        if (file >= (uint32_t)board.files || rank >= (uint32_t)board.ranks)
            return false;
        unsigned code = (2U * piece->kind + piece->colour) % CODES;
        squares[code] = file * file_step + rank * rank_step;
        present |= 1U << code;
        colours |= piece->colour;
        kinds |= piece->kind;
    }
    unsigned owner = present >> (ROOK + MNTB_BLACK) & 1;
    if (present != (3U << KING | 1U << (ROOK + owner)) || colours > MNTB_BLACK || kinds > MNTB_KING)
        return false;
    /* The lone king is the anchor, and the rook's weight is 1. */
    uint32_t anchor = squares[KING + !owner], side = (uint32_t)list->side_to_move ^ owner;
    const uint8_t *images = expansion->images[expansion->symmetry[anchor]];
    int32_t plies =
        mntb_expanded_value(expansion, expansion->first[anchor] + side * expansion->side_weight +
                                           images[squares[KING + owner]] * expansion->weights[0] +
                                           images[squares[ROOK + owner]]);
    *value = mntb_value_of_plies(plies);
    return plies != MNTB_SLICE_ILLEGAL;
}

/* Sets `status` and returns true if the position is legal, and its table is open or known to be
 * missing. */
MNTB_INLINE bool mntb_look_up_warm(mntb_tablebase *tablebase, const mntb_piece_list *list, int men,
                                   mntb_count_rule rule, bool orthodox, mntb_value *value,
                                   mntb_status *status, mntb_error *error)
{
    mntb_shortcut way;
    const mntb_expansion *expansion =
        mntb_take_shortcut(tablebase, list, men, rule, MNTB_DISTANCES, orthodox, &way);
    if (!way.map)
        return false;
    bool is_code = !mntb_is_no_rule(rule) && way.map->holds_codes;
    int32_t held = expansion ? mntb_expanded_value(expansion, way.index) : MNTB_SLICE_ILLEGAL;
    *status = MNTB_OK;
    if (__builtin_expect(held != MNTB_SLICE_ILLEGAL, true)) {
        *value = mntb_value_of_stored(held, is_code);
        return true;
    }
    mntb_stored_position stored;
    mntb_store_pieces(way.map, way.sorted, men, list->side_to_move, &stored);
    if (!way.table)
        return mntb_is_legal_stored(&way.map->entry->legality, &stored, men) &&
               (*status = mntb_recall_miss(tablebase, way.map->entry, error));
    int32_t in_block;
    if ((*status = mntb_read_blocks(way.map->entry, way.table, &stored, &in_block, error)))
        return true;
    *value = mntb_value_of_stored(in_block, is_code);
    return in_block != MNTB_SLICE_ILLEGAL;
}

/* As mntb_resolve_rule, but without a call for an n-move rule. */
static inline mntb_count_rule mntb_rule_of_list(const mntb_piece_list *list, mntb_rule rule)
{
    return rule > 0 && rule <= MNTB_MAX_RULE ? (mntb_count_rule){rule, MNTB_COUNT_NONE}
                                             : mntb_resolve_rule(list->variant, list->board, rule);
}

static inline bool mntb_is_orthodox(const mntb_variant *variant)
{
    return !variant || variant == &mntb_orthodox;
}

#endif
