#include "solve/cost.h"

#include "board/symmetry.h"
#include "solve/plane.h"

solve_cost solve_estimate(mntb_board board, bool table, int threads)
{
    board = mntb_upright(board);
    set_shape shape = set_shape_of(board);
    double planes = mntb_home_count(board), pairs = planes * mntb_area(board);
    double open_pairs = pairs * 5 / (board.ranks + 8);
    double open_bytes = (double)(shape.header_bytes + 5 * shape.band_bytes) + (table ? 300 : 0);
    double disk = table ? 200 + pairs * (0.15 + 75.0 / (board.ranks + 6)) : 0;
    double memory = planes * (double)plane_settled_bytes(board) + open_pairs * open_bytes + disk +
                    threads * (double)workspace_bytes(&shape) + (1 << 20);
    return (solve_cost){1e-4 + pairs * (table ? 3e-6 : 2e-6), (uint64_t)memory, (uint64_t)disk};
}

solve_cost solve_estimate_share(mntb_board board, bool table, int threads, int parts)
{
    solve_cost whole = solve_estimate(board, table, threads);
    return (solve_cost){whole.seconds / parts, whole.memory / (uint64_t)parts, whole.disk};
}
