/* Finding the stored row of a position. Of all the rows that a symmetry or a swap of like men
 * makes of one another, only the first is stored. That is the one with the least sum (layout.h),
 * so a search tries each symmetry that could give it and keeps the least. */
#ifndef MNTB_TABLE_CODEC_GENERAL_LOCATE_H
#define MNTB_TABLE_CODEC_GENERAL_LOCATE_H

#include "table/codec/general/layout.h"

/* Usually one symmetry or two take White's king home. A branch on which would often be guessed
 * wrong, so two are always tried. */
static inline __attribute__((always_inline)) uint64_t
mntb_least_sum(const mntb_general_layout *layout, const int32_t *squares, int men)
{
    unsigned ways = layout->ways_home[squares[0]], last = 31U - (unsigned)__builtin_clz(ways);
    uint64_t least = mntb_sum_under(layout, squares, men, last);
    do {
        uint64_t sum = mntb_sum_under(layout, squares, men, (mntb_symmetry)__builtin_ctz(ways));
        least = sum < least ? sum : least;
        ways &= ways - 1;
    } while (ways & (ways - 1));
    return least;
}

static inline uint64_t mntb_row_of_sum(uint64_t sum)
{
    return sum % (UINT64_C(1) << MNTB_FILES_SHIFT) >> MNTB_ROW_SHIFT;
}

static inline uint32_t mntb_sector_of_sum(const mntb_general_layout *layout, uint64_t sum)
{
    return layout->pawn_count ? (uint32_t)layout->number_of[sum >> MNTB_FILES_SHIFT] : 0;
}

typedef struct mntb_stored_row {
    uint32_t sector;
    uint64_t row;        /* in the sector */
    unsigned symmetries; /* the set of those that lead to it; never empty */
} mntb_stored_row;

/* The men may stand on any squares of the board. That of Black's king makes no difference. */
static inline mntb_stored_row mntb_find_stored_row(const mntb_general_layout *layout,
                                                   const int32_t *squares)
{
    uint64_t least = UINT64_MAX;
    unsigned symmetries = 0;
    for (unsigned ways = layout->ways_home[squares[0]]; ways; ways &= ways - 1) {
        mntb_symmetry way = (mntb_symmetry)__builtin_ctz(ways);
        uint64_t sum = mntb_sum_under(layout, squares, layout->ending.material.men, way) - way;
        if (sum <= least)
            symmetries = (sum == least ? symmetries : 0) | 1U << way;
        least = sum < least ? sum : least;
    }
    return (mntb_stored_row){mntb_sector_of_sum(layout, least), mntb_row_of_sum(least), symmetries};
}

/* With Black's king on square s, the value is number first + images[s] of the block. */
typedef struct mntb_general_row {
    uint32_t block, first;
    const uint16_t *images;
} mntb_general_row;

static inline mntb_general_row mntb_row_at_sum(const mntb_general_layout *layout, uint64_t sum,
                                               int side_to_move)
{
    uint64_t row = mntb_row_of_sum(sum);
    uint32_t rows = layout->rows_per_block;
    /* Many processors divide 32 bits far faster. */
    uint32_t block = row >> 32 ? (uint32_t)(row / rows) : (uint32_t)row / rows;
    return (mntb_general_row){
        mntb_general_block_number(layout, mntb_sector_of_sum(layout, sum), side_to_move, block),
        ((uint32_t)row - block * rows) * (uint32_t)layout->area,
        mntb_general_images(layout, sum % MNTB_SYMMETRIES)};
}

static inline mntb_general_row mntb_general_locate(const mntb_general_layout *layout,
                                                   const int32_t *squares, int side_to_move)
{
    return mntb_row_at_sum(layout, mntb_least_sum(layout, squares, layout->ending.material.men),
                           side_to_move);
}

#endif
