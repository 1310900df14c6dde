/* The former interface, until its last user has gone over to retrograde/solve.h. */
#include "retrograde/krk/solve.h"

#include "base/error.h"
#include "retrograde/krk/cost.h"
#include "retrograde/krk/krk.h"

#include <omp.h>

static mntb_ending ending_of(mntb_board board)
{
    return (mntb_ending){
        mntb_upright(board), {3, 2, {MNTB_KING, MNTB_ROOK, MNTB_KING}}, &mntb_orthodox};
}

solve_cost solve_estimate_share(mntb_board board, bool table, int threads, int parts)
{
    mntb_ending ending = ending_of(board);
    return krk_estimate(&ending, (mntb_workload){table, threads, parts});
}

solve_cost solve_estimate(mntb_board board, bool table, int threads)
{
    return solve_estimate_share(board, table, threads, 1);
}

int solve_thread_count(mntb_board board, int threads)
{
    mntb_ending ending = ending_of(board);
    int offered = threads > 0 ? threads : omp_get_max_threads(), most = krk_most_threads(&ending);
    return offered < most ? offered : most;
}

static int go_on(void *context, const char *stage, double fraction)
{
    (void)stage;
    const solve_options *old = context;
    return !old->progress || old->progress(old->context, fraction);
}

static mntb_status append(void *table, const void *bytes, size_t size, mntb_error *error)
{
    mntb_buffer_append(table, bytes, size);
    return ((mntb_buffer *)table)->failed ? mntb_no_memory(error, "the table") : MNTB_OK;
}

static mntb_status run(mntb_board board, const solve_options *asked, mntb_buffer *table,
                       mntb_longest_win *win, mntb_error *error)
{
    mntb_error unwanted;
    error = error ? error : &unwanted;
    mntb_status status = mntb_check_board(board.files, board.ranks, error);
    if (status != MNTB_OK)
        return status;
    solve_options old = asked ? *asked : (solve_options){0};
    mntb_solve_options options = {
        solve_thread_count(board, old.threads), old.kernel, {go_on, &old}, NULL};
    mntb_ending ending = ending_of(board);
    void *state;
    status = mntb_krk_solver.create(&ending, table, &options, team_of_one(), &state, error);
    for (bool done = false; status == MNTB_OK && !done;)
        status = mntb_krk_solver.step(state, &done, error);
    if (status == MNTB_OK)
        *win = mntb_krk_solver.longest(state, MNTB_WHITE);
    if (status == MNTB_OK && table)
        status = mntb_krk_solver.write(state, (mntb_sink){append, table}, error);
    mntb_krk_solver.destroy(state);
    return status;
}

mntb_status solve_find_longest(mntb_board board, const solve_options *options,
                               solve_longest *longest, mntb_error *error)
{
    mntb_longest_win win = {0};
    mntb_status status = run(board, options, NULL, &win, error);
    mntb_krk krk = {win.pieces[0].square, win.pieces[1].square, win.pieces[2].square};
    *longest = (solve_longest){(win.plies + 1) / 2, mntb_krk_from_upright(board, krk)};
    return status;
}

mntb_status solve_make_table(mntb_board board, const solve_options *options, mntb_buffer *table,
                             mntb_error *error)
{
    mntb_longest_win win;
    return run(board, options, table, &win, error);
}
