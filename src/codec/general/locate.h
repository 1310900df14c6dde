/* Finding the stored row of a position. Of all the rows that a symmetry or a swap of like men makes
 * of one another, only the first is stored. */
#ifndef MNTB_CODEC_GENERAL_LOCATE_H
#define MNTB_CODEC_GENERAL_LOCATE_H

#include "codec/general/layout.h"

typedef struct mntb_stored_row {
    uint32_t sector;
    uint64_t row;        /* in the sector */
    unsigned symmetries; /* the set of those that lead to it; never empty */
} mntb_stored_row;

static inline void mntb_sort_like_men(const mntb_general_layout *layout, uint32_t *keys)
{
    for (int man = 2; man < layout->ending.material.men; man++)
        for (int i = man; i > layout->first_alike[man]; i--) {
            uint32_t a = keys[i - 1], b = keys[i];
            keys[i - 1] = a < b ? a : b;
            keys[i] = a < b ? b : a;
        }
}

/* In the result, `sector` is still the list of files, as a number. */
static inline mntb_stored_row mntb_row_under(const mntb_general_layout *layout,
                                             const int32_t *squares, mntb_symmetry symmetry)
{
    const uint16_t *images = mntb_general_images(layout, symmetry);
    uint32_t keys[MNTB_MAX_MEN] = {0};
    for (int i = 0; i < layout->dimension_count; i++)
        keys[layout->dimensions[i]] = images[squares[layout->dimensions[i]]];
    for (int i = 0; i < layout->pawn_count; i++) {
        int pawn = layout->pawns[i];
        int32_t first_key = pawn > layout->black_king ? layout->area : 0;
        keys[pawn] = layout->pawn_keys[first_key + images[squares[pawn]]];
    }
    mntb_sort_like_men(layout, keys);

    uint32_t files = 0;
    uint64_t row = layout->pawn_count ? 0 : (uint64_t)layout->number_of[images[squares[0]]];
    for (int i = 0; i < layout->pawn_count; i++) {
        files = files * (uint32_t)layout->ending.board.files + (keys[layout->pawns[i]] >> 16);
        row = row * (uint64_t)layout->pawn_ranks + (uint16_t)keys[layout->pawns[i]];
    }
    for (int i = 0; i < layout->dimension_count; i++)
        row = row * (uint64_t)layout->area + keys[layout->dimensions[i]];
    return (mntb_stored_row){files, row, 1U << symmetry};
}

/* The men may stand on any squares of the board. That of Black's king is not read. */
static inline mntb_stored_row mntb_find_stored_row(const mntb_general_layout *layout,
                                                   const int32_t *squares)
{
    unsigned ways = layout->ways_home[squares[0]];
    mntb_stored_row first = mntb_row_under(layout, squares, (mntb_symmetry)__builtin_ctz(ways));
    while (ways &= ways - 1) {
        mntb_stored_row other = mntb_row_under(layout, squares, (mntb_symmetry)__builtin_ctz(ways));
        if (other.sector == first.sector && other.row == first.row)
            first.symmetries |= other.symmetries;
        else if (other.sector != first.sector ? other.sector < first.sector : other.row < first.row)
            first = other;
    }
    if (layout->pawn_count)
        first.sector = (uint32_t)layout->number_of[first.sector];
    return first;
}

/* With Black's king on square s, the value is number first + images[s] of the block. */
typedef struct mntb_general_row {
    uint32_t block, first;
    const uint16_t *images;
} mntb_general_row;

static inline mntb_general_row mntb_general_locate(const mntb_general_layout *layout,
                                                   const int32_t *squares, int side_to_move)
{
    mntb_stored_row stored = mntb_find_stored_row(layout, squares);
    uint32_t block = (uint32_t)(stored.row / layout->rows_per_block);
    uint32_t row_in_block = (uint32_t)(stored.row % layout->rows_per_block);
    return (mntb_general_row){
        mntb_general_block_number(layout, stored.sector, side_to_move, block),
        row_in_block * (uint32_t)layout->area,
        mntb_general_images(layout, (mntb_symmetry)__builtin_ctz(stored.symmetries))};
}

#endif
