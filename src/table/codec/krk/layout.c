#include "table/codec/krk/layout.h"

/* Larger blocks compress better, and smaller ones answer their first probe sooner. On a long board
 * few of a block's matrices are new, which makes it quick to decode, so parts are twice as wide. */
enum {
    PART_SIDE = 8,
    LONG_SIDE = 96
};

static int32_t divide_up(int32_t total, int32_t part)
{
    return (total + part - 1) / part;
}

/* The length near `wanted` that divides a side most evenly. */
static int32_t even_share(int32_t side, int32_t wanted)
{
    int32_t shares = (side + wanted / 2) / wanted;
    return divide_up(side, shares ? shares : 1);
}

bool mntb_layout_from(mntb_board board, mntb_board part, mntb_layout *layout)
{
    if (part.files < 1 || part.files > board.files || part.ranks < 1 || part.ranks > board.ranks ||
        mntb_area(part) > MNTB_MAX_PART_SQUARES)
        return false;
    int32_t across = divide_up(board.files, part.files);
    int32_t parts = across * divide_up(board.ranks, part.ranks);
    int64_t blocks = (int64_t)mntb_patch_count(board) * parts;
    *layout = (mntb_layout){board, part, across, parts, mntb_home_count(board), (uint32_t)blocks};
    return blocks <= INT32_MAX;
}

mntb_layout mntb_layout_of(mntb_board board)
{
    int32_t side = board.ranks > LONG_SIDE ? 2 * PART_SIDE : PART_SIDE;
    int32_t files = even_share(board.files, side);
    /* A narrow board has narrow patches, and longer parts make up for that. */
    int32_t squares = side * side * (mntb_quadrant(board).files <= MNTB_PATCH_SIDE / 2 ? 2 : 1);
    mntb_layout layout = {0};
    mntb_layout_from(board, (mntb_board){files, even_share(board.ranks, squares / files)}, &layout);
    return layout;
}

mntb_extent mntb_block_extent(const mntb_layout *layout, uint32_t block)
{
    int32_t part = (int32_t)block % layout->parts;
    mntb_square corner = mntb_square_at(part % layout->parts_across * layout->part.files,
                                        part / layout->parts_across * layout->part.ranks);
    return (mntb_extent){mntb_box_within(layout->board, corner, layout->part),
                         mntb_patch_at(layout->board, (int32_t)block / layout->parts)};
}
