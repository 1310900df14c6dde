#include "generate/on_demand.h"

#include "base/error.h"

mntb_status supply_table(mntb_tablebase *tablebase, mntb_board board, int32_t max_squares,
                         const solve_options *options, mntb_error *error)
{
    const mntb_statistics *statistics;
    mntb_error failure;
    mntb_status status = mntb_get_statistics(tablebase, "KRvK", board, &statistics, &failure);
    if (status != MNTB_MISSING_TABLE) {
        if (status != MNTB_OK && error)
            *error = failure;
        return status;
    }
    board = mntb_upright(board);
    if (mntb_area(board) > max_squares)
        return MNTB_FAIL(error, MNTB_MISSING_TABLE,
                         "there is no table for %dx%d, and only boards of up to %d squares are "
                         "solved unasked: run 'mntb generate %dx%d'",
                         board.files, board.ranks, max_squares, board.files, board.ranks);

    mntb_buffer table = {0};
    status = solve_make_table(board, options, &table, error);
    if (status == MNTB_OK)
        status = mntb_add_memory(tablebase, table.bytes, table.size, NULL, error);
    mntb_buffer_free(&table);
    return status;
}
