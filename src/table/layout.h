/* Where a pair of kings lies in a table. A plane is all pairs with one black king, who is on a
 * home square. A block holds a few whole planes, or some of the white king's ranks in one. */
#ifndef MNTB_TABLE_LAYOUT_H
#define MNTB_TABLE_LAYOUT_H

#include "board/symmetry.h"

typedef struct mntb_layout {
    mntb_board board; /* upright */
    int32_t planes;
    int32_t planes_per_block; /* 1 if blocks_per_plane is more */
    int32_t ranks_per_block;
    int32_t blocks_per_plane;
    uint32_t blocks;
} mntb_layout;

/* A reader refuses blocks of more slices than this. */
enum {
    MNTB_MAX_BLOCK_SLICES = 1 << 14
};

/* The layout that tables are written with. */
mntb_layout mntb_layout_of(mntb_board board);

/* Any layout that a file may name. False if the numbers make none. */
bool mntb_layout_from(mntb_board board, int32_t planes_per_block, int32_t ranks_per_block,
                      mntb_layout *layout);

/* What one block holds: these ranks of White's king, in each of these planes. */
typedef struct mntb_extent {
    int32_t first_plane, planes;
    int32_t first_rank, ranks;
} mntb_extent;

mntb_extent mntb_block_extent(const mntb_layout *layout, uint32_t block);

typedef struct mntb_place {
    uint32_t block, slice;
} mntb_place;

/* The kings have been reflected so that Black's is at home. */
static inline mntb_place mntb_locate(const mntb_layout *layout, mntb_square white_king,
                                     mntb_square black_king)
{
    int32_t plane = mntb_home_index(layout->board, black_king);
    int32_t group = plane / layout->planes_per_block;
    int32_t part = white_king.rank / layout->ranks_per_block;
    int32_t row = plane % layout->planes_per_block * layout->ranks_per_block +
                  white_king.rank % layout->ranks_per_block;
    return (mntb_place){(uint32_t)(group * layout->blocks_per_plane + part),
                        (uint32_t)(row * layout->board.files + white_king.file)};
}

#endif
