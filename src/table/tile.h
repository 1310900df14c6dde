/* A tile is a range of planes that fills whole blocks, so it can be solved and encoded apart. */
#ifndef MNTB_TABLE_TILE_H
#define MNTB_TABLE_TILE_H

#include "table/layout.h"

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

/* Planes that share blocks are a group. */
static inline int64_t mntb_groups_before(const mntb_layout *layout, int32_t plane)
{
    return (plane + layout->planes_per_block - 1) / layout->planes_per_block;
}

/* One of `count` tiles of nearly equal size. On a small board some are empty. */
static inline mntb_tile mntb_tile_at(const mntb_layout *layout, int number, int count)
{
    int64_t groups = mntb_groups_before(layout, layout->planes);
    int64_t first = groups * number / count * layout->planes_per_block;
    int64_t end = groups * (number + 1) / count * layout->planes_per_block;
    return (mntb_tile){(int32_t)first, end < layout->planes ? (int32_t)end : layout->planes};
}

/* Which of those tiles holds a plane. */
static inline int mntb_tile_number(const mntb_layout *layout, int32_t plane, int count)
{
    int64_t group = plane / layout->planes_per_block;
    return (int)(((group + 1) * count - 1) / mntb_groups_before(layout, layout->planes));
}

#endif
