/* Where a position lies in a table of any ending but KRvK (docs/format-general.md).
 *
 * A row has Black's king on every square, and the other men fixed. A plane is all the rows with the
 * pawns on certain squares or, without pawns, with White's king on one. A sector is all the planes
 * with the pawns on certain files; only a capture leads out of it. Squares are numbered rank by
 * rank, and men as in the material. */
#ifndef MNTB_TABLE_CODEC_GENERAL_LAYOUT_H
#define MNTB_TABLE_CODEC_GENERAL_LAYOUT_H

#include "chess/ending.h"

enum {
    MNTB_MAX_BLOCK_VALUES = 1 << 20
};

typedef struct mntb_general_layout {
    mntb_ending ending;
    int32_t area;
    unsigned symmetries; /* as a set */

    /* The men by role. Those with a dimension number the rows of a plane. They are listed from the
     * last man to the first, who varies fastest: blocks compress best so. */
    int black_king, pawn_count, dimension_count;
    uint8_t pawns[MNTB_MAX_MEN], dimensions[MNTB_MAX_MEN];
    uint8_t first_alike[MNTB_MAX_MEN]; /* the first man of the same colour and movement */
    bool has_like_men;

    int32_t pawn_ranks; /* that a pawn can stand on */
    uint32_t sectors, planes_per_sector;
    uint64_t rows_per_plane;
    uint32_t rows_per_block;  /* all with one side to move */
    uint32_t blocks_per_side; /* in a sector */

    uint16_t *images;   /* by symmetry and square */
    uint8_t *ways_home; /* by the square of White's king: the symmetries worth trying */
    uint64_t *terms;    /* by man and square: his part of a position's sum */
    int32_t *number_of; /* a home square's plane, or a list of files' sector; else -1 */
    uint32_t *numbered; /* the inverse */
} mntb_general_layout;

/* The ending is a stored one that passes mntb_check_ending. A `rows_per_block` of 0 asks for that
 * which tables are written with. MNTB_OVER_LIMIT if the blocks are too large or too many. After a
 * failure there is nothing to free. */
mntb_status mntb_general_layout_init(mntb_general_layout *layout, const mntb_ending *ending,
                                     uint32_t rows_per_block);
void mntb_general_layout_free(mntb_general_layout *layout);

static inline const uint16_t *mntb_general_images(const mntb_general_layout *layout,
                                                  mntb_symmetry symmetry)
{
    return layout->images + (size_t)symmetry * (size_t)layout->area;
}

static inline uint64_t mntb_rows_per_sector(const mntb_general_layout *layout)
{
    return layout->planes_per_sector * layout->rows_per_plane;
}

static inline uint32_t mntb_general_blocks(const mntb_general_layout *layout)
{
    return 2 * layout->sectors * layout->blocks_per_side;
}

static inline uint32_t mntb_general_block_number(const mntb_general_layout *layout, uint32_t sector,
                                                 int side_to_move, uint32_t block_in_side)
{
    return (2 * sector + (uint32_t)side_to_move) * layout->blocks_per_side + block_in_side;
}

/* A position's *sum* has one term for each man. Its bits hold the list of the pawns' files, then
 * the row, and lowest the symmetry that was applied. Where a call takes `men`, that is the ending's
 * number of men, given so that it can be a constant. */
enum {
    MNTB_ROW_SHIFT = 3,
    MNTB_FILES_SHIFT = 41
};

static inline __attribute__((always_inline)) void
mntb_sort_like_men(const mntb_general_layout *layout, uint32_t *squares, int men)
{
#pragma GCC unroll 4
    for (int man = 2; man < men; man++) {
        const uint64_t *terms = layout->terms + (ptrdiff_t)man * layout->area;
#pragma GCC unroll 4
        for (int i = man; i > 1; i--)
            if (i > layout->first_alike[man]) {
                uint32_t swap = (squares[i] ^ squares[i - 1]) &
                                -(uint32_t)(terms[squares[i]] < terms[squares[i - 1]]);
                squares[i] ^= swap;
                squares[i - 1] ^= swap;
            }
    }
}

static inline __attribute__((always_inline)) uint64_t
mntb_sum_under(const mntb_general_layout *layout, const int32_t *squares, int men,
               mntb_symmetry symmetry)
{
    const uint16_t *images = mntb_general_images(layout, symmetry);
    uint32_t turned[MNTB_MAX_MEN] = {0};
#pragma GCC unroll 6
    for (int man = 0; man < men; man++)
        turned[man] = images[squares[man]];
    if (layout->has_like_men)
        mntb_sort_like_men(layout, turned, men);
    uint64_t sum = symmetry;
#pragma GCC unroll 6
    for (int man = 0; man < men; man++)
        sum += layout->terms[(uint32_t)(man * layout->area) + turned[man]];
    return sum;
}

/* The last block of a sector's side may be short. */
uint32_t mntb_rows_in_block(const mntb_general_layout *layout, uint32_t block);

/* These set the squares of the men that a plane fixes, and of those that a row in it fixes. The
 * first is false if the pawns share a square, or like ones are out of order. */
bool mntb_place_plane(const mntb_general_layout *layout, uint32_t sector, uint32_t plane,
                      int32_t squares[MNTB_MAX_MEN]);
void mntb_place_row(const mntb_general_layout *layout, uint64_t row, int32_t squares[MNTB_MAX_MEN]);

#endif
