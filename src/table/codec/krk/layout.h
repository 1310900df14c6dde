/* Where a pair of kings lies in a table. A block has Black's king in one patch of home squares and
 * White's in one part of the board. Pairs that are close in all four coordinates look alike, finish
 * at about the same level, and are probed together. */
#ifndef MNTB_TABLE_CODEC_KRK_LAYOUT_H
#define MNTB_TABLE_CODEC_KRK_LAYOUT_H

#include "chess/home.h"

typedef struct mntb_layout {
    mntb_board board; /* upright */
    mntb_board part;  /* the size of a part; the board's edges may cut it short */
    int32_t parts_across, parts;
    int32_t planes; /* a plane is all pairs with one black king */
    uint32_t blocks;
} mntb_layout;

/* A reader refuses parts of more squares than this. */
enum {
    MNTB_MAX_PART_SQUARES = 1024
};

/* The layout that tables are written with. */
mntb_layout mntb_layout_of(mntb_board board);

/* Any layout that a file may name. False if the numbers make none. */
bool mntb_layout_from(mntb_board board, mntb_board part, mntb_layout *layout);

/* Where the kings stand in one block. */
typedef struct mntb_extent {
    mntb_box white, black;
} mntb_extent;

mntb_extent mntb_block_extent(const mntb_layout *layout, uint32_t block);

static inline uint32_t mntb_extent_slices(mntb_extent extent)
{
    return (uint32_t)(mntb_area(extent.white.size) * mntb_area(extent.black.size));
}

typedef struct mntb_place {
    uint32_t block, slice;
} mntb_place;

/* The kings have been reflected so that Black's is at home. */
static inline mntb_place mntb_locate(const mntb_layout *layout, mntb_square white_king,
                                     mntb_square black_king)
{
    mntb_board board = layout->board, part = layout->part;
    int across = white_king.file / part.files, up = white_king.rank / part.ranks;
    mntb_box white =
        mntb_box_within(board, mntb_square_at(across * part.files, up * part.ranks), part);
    int32_t plane = mntb_box_index(mntb_patch_around(board, black_king), black_king);
    return (mntb_place){
        (uint32_t)(mntb_patch_number(board, black_king) * layout->parts +
                   up * layout->parts_across + across),
        (uint32_t)(plane * mntb_area(white.size) + mntb_box_index(white, white_king))};
}

#endif
