#include "solve/solve.h"

#include "base/error.h"
#include "solve/general/cost.h"
#include "solve/general/general.h"
#include "solve/krk/krk.h"
#include "solve/tasks/tasks.h"

#include <omp.h>

const mntb_solver *mntb_solver_for(const mntb_ending *ending)
{
    return mntb_is_krk(ending) ? &mntb_krk_solver : &mntb_general_solver;
}

int mntb_solve_threads(const mntb_ending *ending, int threads)
{
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    int offered = threads > 0 ? threads : omp_get_max_threads();
    int most = mntb_solver_for(&stored)->most_threads(&stored);
    most = most < TASK_MAX_SLOTS ? most : TASK_MAX_SLOTS;
    return offered < most ? offered : most;
}

mntb_cost mntb_estimate(const mntb_ending *ending, mntb_workload workload)
{
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    return mntb_solver_for(&stored)->estimate(&stored, workload);
}

uint64_t mntb_least_memory(const mntb_ending *ending, mntb_workload workload)
{
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    const mntb_solver *solver = mntb_solver_for(&stored);
    return solver->least_memory ? solver->least_memory(&stored, workload)
                                : solver->estimate(&stored, workload).memory;
}

memory_parts mntb_divide_memory(const mntb_ending *ending, mntb_workload workload, uint64_t memory)
{
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    return mntb_is_krk(&stored) ? (memory_parts){0}
                                : general_divide_memory(&stored, workload, memory);
}

size_t mntb_smaller_cache(const mntb_ending *ending)
{
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    uint64_t bytes = mntb_is_krk(&stored) ? 0 : general_smaller_cache(&stored);
    return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

static mntb_status append(void *table, const void *bytes, size_t size, mntb_error *error)
{
    mntb_buffer_append(table, bytes, size);
    return ((mntb_buffer *)table)->failed ? mntb_no_memory(error, "the table") : MNTB_OK;
}

/* Gives the table, or else the wins. */
static mntb_status solve(const mntb_ending *ending, const mntb_solve_options *asked,
                         mntb_buffer *table, mntb_longest_win wins[2], mntb_error *error)
{
    mntb_error unwanted;
    error = error ? error : &unwanted;
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    const mntb_solver *solver = mntb_solver_for(&stored);
    mntb_solve_options options = asked ? *asked : (mntb_solve_options){0};
    options.threads = mntb_solve_threads(&stored, options.threads);
    mntb_tablebase *bare_kings = NULL;
    mntb_status status = options.smaller ? MNTB_OK : mntb_open(NULL, &bare_kings, error);
    options.smaller = options.smaller ? options.smaller : bare_kings;
    void *state = NULL;
    if (status == MNTB_OK)
        status = solver->create(&stored, table, &options, team_of_one(), &state, error);
    for (bool done = false; status == MNTB_OK && !done;)
        status = solver->step(state, &done, error);
    if (status == MNTB_OK && table)
        status = solver->write(state, (mntb_sink){append, table}, error);
    for (int colour = 0; status == MNTB_OK && !table && colour < 2; colour++)
        wins[colour] = solver->longest(state, colour);
    solver->destroy(state);
    mntb_close(bare_kings);
    return status;
}

mntb_status mntb_solve_table(const mntb_ending *ending, const mntb_solve_options *options,
                             mntb_buffer *table, mntb_error *error)
{
    return solve(ending, options, table, NULL, error);
}

mntb_status mntb_solve_longest(const mntb_ending *ending, const mntb_solve_options *options,
                               mntb_longest_win wins[2], mntb_error *error)
{
    mntb_status status = solve(ending, options, NULL, wins, error);
    if (status == MNTB_OK)
        mntb_orient_wins(ending, wins);
    return status;
}

void mntb_orient_wins(const mntb_ending *ending, mntb_longest_win wins[2])
{
    mntb_orientation orientation;
    mntb_ending stored = mntb_stored_ending(ending, &orientation);
    /* A half turn and a transposition commute, so an orientation is its own inverse. */
    const mntb_longest_win found[2] = {wins[orientation.swap_colours],
                                       wins[!orientation.swap_colours]};
    for (int colour = 0; colour < 2; colour++) {
        wins[colour] = found[colour];
        for (int man = 0; wins[colour].plies >= 0 && man < ending->material.men; man++) {
            mntb_piece *piece = &wins[colour].pieces[man];
            piece->square = mntb_orient_square(stored.board, orientation, piece->square);
            piece->colour ^= orientation.swap_colours;
        }
    }
}

mntb_position mntb_win_position(const mntb_ending *ending, const mntb_longest_win *win, int colour)
{
    mntb_position position = {.board = ending->board,
                              .side_to_move = (uint8_t)colour,
                              .move_number = 1,
                              .piece_count = ending->material.men};
    for (int man = 0; man < position.piece_count; man++)
        position.pieces[man] = win->pieces[man];
    mntb_set_variant(&position, ending->variant);
    return position;
}
