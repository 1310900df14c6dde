#include "problems/puzzles/queens.h"

bool queens_fit(mntb_board board)
{
    return board.files != board.ranks || (board.files != 2 && board.files != 3);
}

/* Two staircases of knight's moves (Hoffman, Loessi and Moore, 1969). They leave the long diagonal
 * empty, so an odd side takes one more queen in the corner. */
static int32_t column_on_square_board(int32_t side, int32_t row)
{
    int32_t even = side - side % 2, half = even / 2;
    if (row == even)
        return row;
    if (even % 6 != 2)
        return row < half ? 2 * row + 1 : 2 * (row - half);
    if (row < half)
        return (2 * row + half - 1) % even;
    return even - 1 - column_on_square_board(even, even - 1 - row);
}

queen_square queens_place(mntb_board board, int32_t queen)
{
    int32_t side = mntb_upright(board).files;
    int32_t column = side == 2   ? 2 * queen
                     : side == 3 ? column_on_square_board(4, queen)
                                 : column_on_square_board(side, queen);
    return board.files <= board.ranks ? (queen_square){queen, column}
                                      : (queen_square){column, queen};
}
