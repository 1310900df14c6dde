#include "retrograde/krk/solve.h"

#include "base/error.h"
#include "codec/krk/writer.h"
#include "retrograde/krk/census.h"
#include "retrograde/krk/solver.h"

static mntb_status run(solver *self, mntb_board board, const solve_options *options,
                       mntb_writer *writer, mntb_error *error)
{
    board = mntb_upright(board);
    mntb_status status = solver_init(self, board, mntb_whole_tile(board), options, writer, error);
    while (status == MNTB_OK && !solver_is_done(self)) {
        level_counts gained;
        status = solver_step(self, &gained, error);
        if (status == MNTB_OK)
            status = solver_end_level(self, &gained, error);
    }
    return status == MNTB_OK ? solver_finish(self, error) : status;
}

mntb_status solve_find_longest(mntb_board board, const solve_options *options,
                               solve_longest *longest, mntb_error *error)
{
    mntb_status status = mntb_check_board(board.files, board.ranks, error);
    if (status != MNTB_OK)
        return status;
    solver state;
    status = run(&state, board, options, NULL, error);
    if (status == MNTB_OK) {
        *longest = solver_longest(&state);
        longest->position = mntb_krk_from_upright(board, longest->position);
    }
    solver_free(&state);
    return status;
}

mntb_status solve_make_table(mntb_board board, const solve_options *options, mntb_buffer *table,
                             mntb_error *error)
{
    mntb_status status = mntb_check_board(board.files, board.ranks, error);
    if (status != MNTB_OK)
        return status;
    board = mntb_upright(board);
    mntb_writer *writer = mntb_writer_create(board);
    if (!writer)
        return mntb_no_memory(error, "the table");

    solver state;
    status = run(&state, board, options, writer, error);
    mntb_statistics *census =
        status == MNTB_OK ? census_take(board, &state.levels, solver_longest(&state)) : NULL;
    solver_free(&state);
    if (status == MNTB_OK && !(census && mntb_writer_finish(writer, census, table)))
        status = mntb_no_memory(error, "the table");
    free(census);
    mntb_writer_destroy(writer);
    return status;
}
