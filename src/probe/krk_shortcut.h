/* An orthodox KRvK position whose table is expanded needs no piece map: the read costs less than
 * finding one. */
#ifndef MNTB_PROBE_KRK_SHORTCUT_H
#define MNTB_PROBE_KRK_SHORTCUT_H

#include "probe/entries.h"
#include "probe/expansion.h"
#include "probe/value.h"

static inline const mntb_expansion *mntb_expansion_for(mntb_tablebase *tablebase, mntb_board board)
{
    const mntb_entry *entry =
        atomic_load_explicit(mntb_krk_shortcut(tablebase, board), memory_order_acquire);
    if (!entry || !mntb_same_board(entry->legality.ending.board, mntb_upright(board)))
        return NULL;
    return mntb_expansion_of(mntb_table_of(entry), MNTB_DISTANCES);
}

/* False if it has no answer. The list may be any bytes. The pieces are sorted by their codes, not
 * by branches. */
static inline __attribute__((always_inline)) bool
mntb_take_krk_shortcut(mntb_tablebase *tablebase, const mntb_piece_list *list, mntb_value *value)
{
    enum {
        CODES = 16,
        KING = 2 * MNTB_KING,
        ROOK = 2 * MNTB_ROOK
    };
    mntb_board board = list->board;
    const mntb_expansion *expansion = list->count == 3 && list->variant == &mntb_orthodox
                                          ? mntb_expansion_for(tablebase, board)
                                          : NULL;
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

#endif
