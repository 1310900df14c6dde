#include "generate/on_demand.h"

#include "base/error.h"
#include "base/progress.h"

#include <string.h>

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

static bool relay_progress(void *context, double fraction)
{
    return mntb_go_on(*(mntb_progress *)context, "KRvK", fraction);
}

static mntb_status solve_krk(mntb_tablebase *tablebase, mntb_board board,
                             const on_demand_options *options, mntb_error *error)
{
    on_demand_options given = options ? *options : (on_demand_options){0};
    solve_options solving = {
        .threads = given.threads, .progress = relay_progress, .context = &given.progress};
    return supply_table(tablebase, board, given.max_squares ? given.max_squares : ON_DEMAND_SQUARES,
                        &solving, error);
}

mntb_status on_demand_solve(mntb_tablebase *tablebase, const mntb_ending *ending,
                            const on_demand_options *options, mntb_error *error)
{
    if (ending->material.men != 3 || !memchr(ending->material.kinds, MNTB_ROOK, 3))
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL, "only KRvK is solved on demand");
    return solve_krk(tablebase, ending->board, options, error);
}

mntb_status on_demand_solve_for(mntb_tablebase *tablebase, const mntb_position *position,
                                const on_demand_options *options, mntb_error *error)
{
    return solve_krk(tablebase, position->board, options, error);
}
