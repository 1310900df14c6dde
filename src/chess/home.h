/* Numbers for the home squares: the one square of each symmetric set that a table stores (see
 * symmetry.h). They are taken in patches of 4x4, so that squares
 * with close numbers are close on the board. Patches go rank by rank, and so do a patch's squares.
 * On a square board both make triangles, in which file <= rank. */
#ifndef MNTB_CHESS_HOME_H
#define MNTB_CHESS_HOME_H

#include "chess/symmetry.h"

enum {
    MNTB_PATCH_SIDE = 4
};

/* A rectangle of squares. */
typedef struct mntb_box {
    mntb_square corner;
    mntb_board size;
} mntb_box;

/* The box of at most `size` that starts at `corner` and stays within `bounds`. */
static inline mntb_box mntb_box_within(mntb_board bounds, mntb_square corner, mntb_board size)
{
    int files = bounds.files - corner.file, ranks = bounds.ranks - corner.rank;
    return (mntb_box){
        corner, {files < size.files ? files : size.files, ranks < size.ranks ? ranks : size.ranks}};
}

static inline int32_t mntb_box_index(mntb_box box, mntb_square square)
{
    return (square.rank - box.corner.rank) * box.size.files + square.file - box.corner.file;
}

static inline mntb_square mntb_box_square(mntb_box box, int32_t index)
{
    mntb_square offset = mntb_square_of(box.size, index);
    return mntb_square_at(box.corner.file + offset.file, box.corner.rank + offset.rank);
}

/* A square's number, counted rank by rank in a triangle, or else in a rectangle of that width.
 * mntb_square_after is the inverse. */
static inline int32_t mntb_squares_before(bool triangle, int width, int file, int rank)
{
    return (triangle ? rank * (rank + 1) / 2 : rank * width) + file;
}

static inline mntb_square mntb_square_after(bool triangle, int width, int32_t count)
{
    if (!triangle)
        return mntb_square_at(count % width, count / width);
    int rank = 0;
    while (count > rank)
        count -= ++rank;
    return mntb_square_at(count, rank);
}

static inline mntb_board mntb_quadrant(mntb_board board)
{
    return (mntb_board){(board.files + 1) / 2, (board.ranks + 1) / 2};
}

static inline int32_t mntb_homes_below(mntb_board board, int rank)
{
    return mntb_squares_before(board.files == board.ranks, mntb_quadrant(board).files, 0, rank);
}

static inline int32_t mntb_home_count(mntb_board board)
{
    return mntb_homes_below(board, mntb_quadrant(board).ranks);
}

static inline int mntb_patches_across(mntb_board board)
{
    return (mntb_quadrant(board).files + MNTB_PATCH_SIDE - 1) / MNTB_PATCH_SIDE;
}

static inline int32_t mntb_patch_number(mntb_board board, mntb_square home)
{
    return mntb_squares_before(board.files == board.ranks, mntb_patches_across(board),
                               home.file / MNTB_PATCH_SIDE, home.rank / MNTB_PATCH_SIDE);
}

static inline int32_t mntb_patch_count(mntb_board board)
{
    int past_the_end = mntb_quadrant(board).ranks + MNTB_PATCH_SIDE - 1;
    return mntb_patch_number(board, mntb_square_at(0, past_the_end));
}

/* On the diagonal of a square board, some of the box's squares are not home. */
static inline mntb_box mntb_patch_around(mntb_board board, mntb_square home)
{
    mntb_square corner = mntb_square_at(home.file & -MNTB_PATCH_SIDE, home.rank & -MNTB_PATCH_SIDE);
    return mntb_box_within(mntb_quadrant(board), corner,
                           (mntb_board){MNTB_PATCH_SIDE, MNTB_PATCH_SIDE});
}

static inline mntb_box mntb_patch_at(mntb_board board, int32_t number)
{
    mntb_square place =
        mntb_square_after(board.files == board.ranks, mntb_patches_across(board), number);
    return mntb_patch_around(
        board, mntb_square_at(place.file * MNTB_PATCH_SIDE, place.rank * MNTB_PATCH_SIDE));
}

static inline bool mntb_patch_is_triangle(mntb_board board, mntb_box patch)
{
    return board.files == board.ranks && patch.corner.file == patch.corner.rank;
}

static inline int32_t mntb_home_index(mntb_board board, mntb_square home)
{
    mntb_box patch = mntb_patch_around(board, home);
    return mntb_homes_below(board, patch.corner.rank) + patch.corner.file * patch.size.ranks +
           mntb_squares_before(mntb_patch_is_triangle(board, patch), patch.size.files,
                               home.file - patch.corner.file, home.rank - patch.corner.rank);
}

static inline mntb_square mntb_home_square(mntb_board board, int32_t index)
{
    /* A rank of patches has the same numbers as it would have square by square. */
    int rank =
        mntb_square_after(board.files == board.ranks, mntb_quadrant(board).files, index).rank;
    mntb_box first = mntb_patch_around(board, mntb_square_at(0, rank));
    int file = (index - mntb_home_index(board, first.corner)) / first.size.ranks;
    mntb_box patch = mntb_patch_around(board, mntb_square_at(file, rank));
    mntb_square offset = mntb_square_after(mntb_patch_is_triangle(board, patch), patch.size.files,
                                           index - mntb_home_index(board, patch.corner));
    return mntb_square_at(patch.corner.file + offset.file, patch.corner.rank + offset.rank);
}

#endif
