/* Solver, encoder and reader together, against the plain solver. */
#include "chess/symmetry.h"
#include "solve/kernel_choice.h"
#include "solve/solve.h"
#include "support/plain_plies.h"
#include "support/slow.h"

#include <criterion/criterion.h>

enum {
    MAX_PLIES = 1024
};

typedef struct tally {
    uint64_t legal[2], drawn[2], histogram[MAX_PLIES], classes[MAX_PLIES];
} tally;

static int64_t number_of(mntb_board board, mntb_symmetry symmetry, mntb_krk krk)
{
    const mntb_square squares[] = {krk.black_king, krk.white_king, krk.rook};
    int64_t number = 0;
    for (int i = 0; i < 3; i++)
        number = number * mntb_area(board) +
                 mntb_square_index(board, mntb_reflect(board, symmetry, squares[i]));
    return number;
}

static bool is_first_of_class(mntb_board board, mntb_krk krk)
{
    for (mntb_symmetry symmetry = 1; symmetry < (board.files == board.ranks ? 8 : 4); symmetry++)
        if (number_of(board, symmetry, krk) < number_of(board, 0, krk))
            return false;
    return true;
}

static void compare_slice(mntb_tablebase *tablebase, const plain_table *plain, mntb_krk krk,
                          int side, tally *seen)
{
    mntb_board board = plain->board;
    int32_t stored[PLAIN_MAX_SQUARES];
    mntb_position position = mntb_krk_position(board, krk, side);
    mntb_error error;
    if (mntb_probe_slice(tablebase, &position, 1, stored, PLAIN_MAX_SQUARES, &error) != MNTB_OK)
        cr_assert_fail("%s", error.message);
    for (int32_t rook = 0; rook < mntb_area(board); rook++) {
        krk.rook = mntb_square_of(board, rook);
        int32_t plies = plain_plies(plain, krk, side);
        if (stored[rook] != plies)
            cr_assert_fail("%dx%d, side %d, K %d,%d R %d,%d k %d,%d: stored %d, plain %d",
                           board.files, board.ranks, side, krk.white_king.file, krk.white_king.rank,
                           krk.rook.file, krk.rook.rank, krk.black_king.file, krk.black_king.rank,
                           stored[rook], plies);
        seen->legal[side] += plies != MNTB_SLICE_ILLEGAL;
        seen->drawn[side] += plies == MNTB_SLICE_DRAW;
        if (plies >= 0) {
            seen->histogram[plies]++;
            seen->classes[plies] += is_first_of_class(board, krk);
        }
    }
}

static void compare_statistics(mntb_tablebase *tablebase, const plain_table *plain,
                               const tally *seen)
{
    mntb_board board = plain->board;
    const mntb_statistics *stored;
    mntb_table_id id = {NULL, board, "KRvK"};
    cr_assert_eq(mntb_get_table_statistics(tablebase, &id, &stored, NULL), MNTB_OK);
    const mntb_wins *won = &stored->wins[MNTB_WHITE];
    cr_assert_arr_eq(stored->legal, seen->legal, sizeof seen->legal);
    cr_assert_arr_eq(stored->drawn, seen->drawn, sizeof seen->drawn);
    cr_assert_eq(won->longest_plies, 2 * plain->longest_moves - 1);
    for (int plies = 0; plies < MAX_PLIES; plies++) {
        bool listed = plies < stored->length;
        if ((listed ? won->histogram[plies] : 0) != seen->histogram[plies] ||
            (listed ? won->classes[plies] : 0) != seen->classes[plies])
            cr_assert_fail("%dx%d: wrong count at %d plies", board.files, board.ranks, plies);
    }

    mntb_ending ending = mntb_krk_ending(board);
    mntb_longest_win wins[2];
    cr_assert_eq(mntb_solve_longest(&ending, NULL, wins, NULL), MNTB_OK);
    cr_assert(wins[MNTB_WHITE].plies == won->longest_plies && wins[MNTB_BLACK].plies == -1);
    const mntb_piece *men = wins[MNTB_WHITE].pieces;
    mntb_krk longest = {men[0].square, men[1].square, men[2].square};
    if (plain->longest_moves)
        cr_assert_eq(plain_plies(plain, longest, MNTB_WHITE), won->longest_plies);
}

static mntb_buffer table_of(mntb_board board, mntb_solve_options options)
{
    mntb_buffer table = {0};
    mntb_ending ending = mntb_krk_ending(board);
    cr_assert_eq(mntb_solve_table(&ending, &options, &table, NULL), MNTB_OK);
    return table;
}

static void compare_with_plain(int files, int ranks)
{
    mntb_board board = {files, ranks};
    mntb_tablebase *tablebase;
    plain_table plain;
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    mntb_buffer table = table_of(board, (mntb_solve_options){0});
    cr_assert_eq(mntb_add_table_memory(tablebase, table.bytes, table.size, NULL, NULL), MNTB_OK);
    mntb_buffer_free(&table);
    cr_assert_eq(plain_solve(board, &plain, NULL), MNTB_OK);
    tally seen = {0};
    for (int32_t pair = 0, area = mntb_area(board); pair < area * area; pair++) {
        mntb_krk krk = {.white_king = mntb_square_of(board, pair % area),
                        .black_king = mntb_square_of(board, pair / area)};
        for (int side = 0; side < 2 && !mntb_touch(krk.white_king, krk.black_king); side++)
            compare_slice(tablebase, &plain, krk, side, &seen);
    }
    compare_statistics(tablebase, &plain, &seen);
    plain_free(&plain);
    mntb_close(tablebase);
}

Test(tables, equal_the_plain_solver_up_to_9x9)
{
    for (int files = 1; files <= 9; files++)
        for (int ranks = 1; ranks <= 9; ranks++)
            compare_with_plain(files, ranks);
}

Test(tables, equal_the_plain_solver_on_odd_and_thin_boards)
{
    compare_with_plain(11, 11);
    compare_with_plain(1, 70);
    compare_with_plain(40, 2);
    compare_with_plain(23, 3);
    if (quick_or_slow(true, false))
        return;
    compare_with_plain(17, 9);
    compare_with_plain(67, 3);
    compare_with_plain(3, 131); /* past 255 plies */
}

/* U(3,n) = n + 2 is a theorem. */
Test(tables, count_down_a_mate_of_more_than_255_plies)
{
    mntb_ending ending = mntb_krk_ending((mntb_board){3, 131});
    mntb_buffer table = table_of(ending.board, (mntb_solve_options){0});
    mntb_tablebase *tablebase;
    mntb_table_id id;
    const mntb_statistics *statistics;
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    cr_assert_eq(mntb_add_table_memory(tablebase, table.bytes, table.size, &id, NULL), MNTB_OK);
    cr_assert_eq(mntb_get_table_statistics(tablebase, &id, &statistics, NULL), MNTB_OK);
    const mntb_piece *men = statistics->wins[MNTB_WHITE].longest;
    mntb_position position = mntb_krk_position(
        ending.board, (mntb_krk){men[0].square, men[1].square, men[2].square}, MNTB_WHITE);
    for (int32_t plies = 2 * (131 + 2) - 1; plies > 0; plies--) {
        mntb_ranked_move best;
        size_t count;
        cr_assert_eq(mntb_rank_moves(tablebase, &position, &best, 1, &count, NULL), MNTB_OK);
        cr_assert_eq(best.value.plies, plies);
        cr_assert_eq(mntb_play_move(&position, best.move, NULL), MNTB_OK);
    }
    mntb_buffer_free(&table);
    mntb_close(tablebase);
}

Test(tables, have_the_same_bytes_on_every_kernel_and_thread_count)
{
    static const mntb_board boards[] = {{8, 8}, {3, 150}, {15, 21}, {23, 23}, {33, 33}};
    for (int i = 0; i < quick_or_slow(3, sizeof boards / sizeof *boards); i++) {
        mntb_buffer expected =
            table_of(boards[i], (mntb_solve_options){.threads = 1, .kernel = "portable"});
        for (int number = 0; mntb_kernel_at(number); number++) {
            mntb_solve_options options = {.threads = 3 + 2 * number,
                                          .kernel = mntb_kernel_at(number)};
            mntb_buffer made = table_of(boards[i], options);
            cr_assert_eq(made.size, expected.size);
            cr_assert(memcmp(made.bytes, expected.bytes, made.size) == 0);
            mntb_buffer_free(&made);
        }
        mntb_buffer_free(&expected);
    }
}

typedef struct listener {
    int calls;
    double fraction;
} listener;

static int listen(void *context, const char *stage, double fraction)
{
    (void)stage;
    listener *self = context;
    *self = (listener){self->calls + 1, fraction};
    return 1;
}

Test(tables, of_one_or_two_files_report_progress_at_every_plane)
{
    const mntb_board boards[] = {{1, 3000}, {2, 2000}};
    for (int i = 0; i < 2; i++) {
        listener heard = {0};
        mntb_buffer table =
            table_of(boards[i], (mntb_solve_options){.threads = 1, .progress = {listen, &heard}});
        cr_assert(heard.calls > 5 * boards[i].ranks / 2 && heard.fraction > 0.98);
        mntb_buffer_free(&table);
    }
}

static int stop_half_way(void *context, const char *stage, double fraction)
{
    (void)stage;
    *(double *)context = fraction;
    return fraction < 0.5;
}

Test(tables, stop_when_progress_says_so)
{
    double fraction = 0;
    mntb_solve_options options = {.progress = {stop_half_way, &fraction}};
    mntb_ending ending = mntb_krk_ending((mntb_board){12, 12});
    mntb_buffer table = {0};
    cr_assert_eq(mntb_solve_table(&ending, &options, &table, NULL), MNTB_INTERRUPTED);
    cr_assert(fraction >= 0.5 && fraction < 0.75);
    cr_assert_eq(table.size, 0);
}
