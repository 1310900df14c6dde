/* A tile is one process's share of a KRvK table: a range of planes, that is, of home squares of
 * Black's king. It is made of whole patches, so no block belongs to two tiles. */
#ifndef MNTB_TABLE_CODEC_KRK_TILE_H
#define MNTB_TABLE_CODEC_KRK_TILE_H

#include "table/codec/krk/layout.h"

typedef struct mntb_tile {
    int32_t first, end;
} mntb_tile;

static inline mntb_tile mntb_whole_tile(mntb_board board)
{
    return (mntb_tile){0, mntb_home_count(board)};
}

static inline bool mntb_tile_holds(mntb_tile tile, int32_t plane)
{
    return plane >= tile.first && plane < tile.end;
}

/* The patches that start before a plane, which may be one past the last. */
static inline int32_t mntb_patches_before(const mntb_layout *layout, int32_t plane)
{
    mntb_board board = layout->board;
    return plane ? mntb_patch_number(board, mntb_home_square(board, plane - 1)) + 1 : 0;
}

static inline int32_t mntb_planes_before(const mntb_layout *layout, int64_t patch)
{
    mntb_board board = layout->board;
    return patch < mntb_patch_count(board)
               ? mntb_home_index(board, mntb_patch_at(board, (int32_t)patch).corner)
               : layout->planes;
}

/* One of `count` tiles of nearly equal size. On a small board some are empty. */
static inline mntb_tile mntb_tile_at(const mntb_layout *layout, int number, int count)
{
    int64_t patches = mntb_patch_count(layout->board);
    return (mntb_tile){mntb_planes_before(layout, patches * number / count),
                       mntb_planes_before(layout, patches * (number + 1) / count)};
}

/* Which of those tiles holds a plane. */
static inline int mntb_tile_number(const mntb_layout *layout, int32_t plane, int count)
{
    int64_t patches = mntb_patches_before(layout, plane + 1);
    return (int)((patches * count - 1) / mntb_patch_count(layout->board));
}

#endif
