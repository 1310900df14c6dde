/* The slow set tries every start of every board on which the cuts can fall differently. */
#include "problems/puzzles/tour.h"
#include "support/slow.h"

#include <criterion/criterion.h>

static bool leaps(mntb_square from, mntb_square to)
{
    return abs((from.file - to.file) * (from.rank - to.rank)) == 2;
}

static bool is_tour(mntb_board board, const mntb_square *squares, mntb_square start, bool closed)
{
    int area = mntb_area(board);
    bool *seen = calloc((size_t)area, sizeof *seen);
    bool valid = seen && mntb_same_square(squares[0], start);
    for (int i = 0; valid && i < area; i++) {
        valid = mntb_on_board(board, squares[i]) && !seen[mntb_square_index(board, squares[i])] &&
                (i == 0 || leaps(squares[i - 1], squares[i]));
        if (valid)
            seen[mntb_square_index(board, squares[i])] = true;
    }
    free(seen);
    return valid && (!closed || leaps(squares[area - 1], start));
}

/* Plain backtracking, on at most 32 squares. */
static bool can_finish(mntb_board board, mntb_square here, uint32_t left, const mntb_square *home)
{
    left &= ~(1U << mntb_square_index(board, here));
    if (!left)
        return !home || leaps(here, *home);
    for (uint32_t rest = left; rest; rest &= rest - 1) {
        mntb_square next = mntb_square_of(board, __builtin_ctz(rest));
        if (leaps(here, next) && can_finish(board, next, left, home))
            return true;
    }
    return false;
}

static bool should_exist(mntb_board board, mntb_square start, bool closed)
{
    int area = mntb_area(board), width = mntb_upright(board).files;
    if (area <= 24)
        return can_finish(board, start, (1U << area) - 1, closed ? &start : NULL);
    if (width == 4)
        return !closed && (board.files == 4 ? start.file : start.rank) % 3 == 0;
    return width > 2 && (area % 2 == 0 || (!closed && (start.file + start.rank) % 2 == 0));
}

static void check_start(mntb_board board, mntb_square start, bool closed)
{
    knight_tour tour;
    mntb_status status = tour_find(board, start, closed, &tour, NULL);
    bool right = should_exist(board, start, closed)
                     ? tour.squares && is_tour(board, tour.squares, start, closed)
                     : !tour.squares && tour.obstacle != TOUR_EXISTS;
    if (status != MNTB_OK || !right)
        cr_expect_fail("%dx%d from (%d, %d), closed: %d", board.files, board.ranks, start.file,
                       start.rank, closed);
    free(tour.squares);
}

Test(tours, exist_and_are_valid_wherever_they_should)
{
    for (int files = 1; files <= 25; files++)
        for (int ranks = 1; ranks <= 25; ranks++) {
            mntb_board board = {files, ranks};
            bool has_cycle = mntb_area(board) % 2 == 0 && mntb_upright(board).files > 4;
            int stride = has_cycle ? quick_or_slow(211, 29) : 1; /* one cycle serves all starts */
            if (!has_cycle && mntb_area(board) > 100)
                stride = quick_or_slow(17, 1);
            for (int index = 0; index < mntb_area(board); index += stride) {
                check_start(board, mntb_square_of(board, index), false);
                check_start(board, mntb_square_of(board, index), true);
            }
        }
}

Test(tours, reach_the_limits_on_boards)
{
    check_start((mntb_board){1024, 1024}, mntb_square_at(500, 7), true);
    check_start((mntb_board){999, 1001}, mntb_square_at(500, 778), false);
    check_start((mntb_board){3, 29999}, mntb_square_at(1, 15001), false);
    check_start((mntb_board){30000, 4}, mntb_square_at(12345, 3), false);
}
