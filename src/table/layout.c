#include "table/layout.h"

/* Larger blocks compress better, and smaller ones answer their first probe sooner. Small planes
 * are grouped more sparingly, because nearly every slice of theirs has a new matrix. */
enum {
    BLOCK_SLICES = 4096,
    GROUP_SLICES = 1024
};

static int32_t divide_up(int32_t total, int32_t part)
{
    return (total + part - 1) / part;
}

static int32_t smaller(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

bool mntb_layout_from(mntb_board board, int32_t planes_per_block, int32_t ranks_per_block,
                      mntb_layout *layout)
{
    int32_t planes = mntb_home_count(board);
    if (planes_per_block < 1 || planes_per_block > planes || ranks_per_block < 1 ||
        ranks_per_block > board.ranks || (planes_per_block > 1 && ranks_per_block < board.ranks) ||
        (int64_t)planes_per_block * ranks_per_block * board.files > MNTB_MAX_BLOCK_SLICES)
        return false;
    int32_t blocks_per_plane = divide_up(board.ranks, ranks_per_block);
    int64_t blocks = (int64_t)divide_up(planes, planes_per_block) * blocks_per_plane;
    *layout = (mntb_layout){board,           planes,           planes_per_block,
                            ranks_per_block, blocks_per_plane, (uint32_t)blocks};
    return blocks <= INT32_MAX;
}

mntb_layout mntb_layout_of(mntb_board board)
{
    int32_t planes = smaller(GROUP_SLICES / mntb_area(board), mntb_home_count(board));
    int32_t parts = divide_up(board.ranks, BLOCK_SLICES / board.files);
    mntb_layout layout = {0};
    mntb_layout_from(board, planes ? planes : 1, divide_up(board.ranks, parts), &layout);
    return layout;
}

mntb_extent mntb_block_extent(const mntb_layout *layout, uint32_t block)
{
    int32_t plane = (int32_t)block / layout->blocks_per_plane * layout->planes_per_block;
    int32_t rank = (int32_t)block % layout->blocks_per_plane * layout->ranks_per_block;
    return (mntb_extent){plane, smaller(layout->planes_per_block, layout->planes - plane), rank,
                         smaller(layout->ranks_per_block, layout->board.ranks - rank)};
}
