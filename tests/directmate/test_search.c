#include "base/random.h"
#include "chess/krk.h"
#include "notation/notation.h"
#include "problems/directmate/control.h"
#include "problems/directmate/solution.h"
#include "support/slow.h"

#include <criterion/criterion.h>
#include <mntb/generate.h>

enum {
    MOST_MOVES = 1024
};

static solution solve(const mntb_position *position, int moves, int depth)
{
    solution found;
    solution_request request = {.moves = moves, .depth = depth, .most_size = 1000000};
    if (solution_find(position, &request, &found, NULL) != MNTB_OK || found.searched != moves)
        cr_assert_fail("the search did not finish");
    return found;
}

static void fail_at(const mntb_position *position, const char *what)
{
    mntb_buffer fen = {0};
    mntb_write_fen(&fen, position);
    cr_assert_fail("%s: %s", what, (const char *)fen.bytes);
}

/* The length of the mate that a first move forces, or 0 if it is no key. */
static int length_of_key(const solution *found, mntb_move move)
{
    for (int i = 0; i < found->tree.size; i += 1 + found->tree.moves[i].descendants)
        if (mntb_same_move(found->tree.moves[i].move, move))
            return found->tree.moves[i].mate_in;
    return 0;
}

static mntb_square random_square(uint64_t *random, mntb_board board)
{
    return mntb_square_of(board, mntb_random_below(random, mntb_area(board)));
}

static void compare_with_table(mntb_tablebase *tables, const mntb_position *position, int moves)
{
    mntb_ranked_move ranked[MOST_MOVES];
    size_t count;
    cr_assert_eq(mntb_rank_moves(tables, position, ranked, MOST_MOVES, &count, NULL), MNTB_OK);
    solution found = solve(position, moves, 1);
    for (size_t i = 0; i < count; i++) {
        int length = ranked[i].value.outcome == MNTB_WIN ? (ranked[i].value.plies + 1) / 2 : 0;
        if (length_of_key(&found, ranked[i].move) != (length <= moves ? length : 0))
            fail_at(position, "the keys are not the table's");
    }
    free(found.tree.moves);
}

Test(search, keys_and_their_lengths_are_those_of_the_krk_tables)
{
    const struct {
        mntb_board board;
        int moves, positions;
    } trials[] = {{{3, 3}, 3, 100}, {{4, 4}, 8, 30}, {{3, 8}, 11, 20}, {{7, 5}, 10, 6},
                  {{8, 8}, 3, 400}, {{8, 8}, 9, 2},  {{30, 3}, 4, 20}};
    mntb_tablebase *tables;
    cr_assert_eq(mntb_open(NULL, &tables, NULL), MNTB_OK);
    uint64_t random = 1;
    for (size_t trial = 0; trial < sizeof trials / sizeof *trials; trial++) {
        mntb_board board = trials[trial].board;
        cr_assert_eq(
            mntb_solve_on_demand(tables, &(mntb_table_id){NULL, board, "KRvK"}, NULL, NULL),
            MNTB_OK);
        for (int done = 0; done * quick_or_slow(4, 1) < trials[trial].positions;) {
            mntb_krk krk = {random_square(&random, board), random_square(&random, board),
                            random_square(&random, board)};
            if (!mntb_krk_is_legal(krk, MNTB_WHITE))
                continue;
            mntb_position position = mntb_krk_position(board, krk, MNTB_WHITE);
            compare_with_table(tables, &position, trials[trial].moves);
            done++;
        }
    }
    mntb_close(tables);
}

/* Often with kings and rooks at home and an en-passant square, to bring in the rare rules. */
static mntb_position random_position(uint64_t *random, bool long_board)
{
    mntb_position position;
    do {
        mntb_board board = {1 + mntb_random_below(random, 8), 3 + mntb_random_below(random, 4)};
        if (long_board)
            board = mntb_random_below(random, 2) ? (mntb_board){3, 90} : (mntb_board){90, 3};
        position = (mntb_position){.board = board,
                                   .side_to_move = (uint8_t)mntb_random_below(random, 2),
                                   .castling = 15,
                                   .en_passant = random_square(random, board),
                                   .piece_count = 4 + mntb_random_below(random, 8)};
        for (int i = 0; i < position.piece_count; i++) {
            int colour = i % 2, kind = mntb_random_below(random, MNTB_KING);
            kind = i < 2 ? MNTB_KING : i < 4 ? MNTB_ROOK : kind ? kind : MNTB_PAWN;
            mntb_square square = random_square(random, board);
            int file = i < 2 ? board.files / 2 : mntb_random_below(random, 2) * (board.files - 1);
            if (i < 4 && mntb_random_below(random, 3))
                square = mntb_square_at(file, mntb_first_rank(board, colour));
            position.pieces[i] = (mntb_piece){square, (uint8_t)colour, (uint8_t)kind};
        }
    } while (mntb_check_position(&position, NULL) != MNTB_OK);
    return position;
}

/* Plain minimax on the library's rules: whether `move` leaves a mate within `plies`. */
static bool leads_to_mate(mntb_position position, mntb_move move, int plies)
{
    mntb_make_move(&position, move);
    bool attacking = plies % 2;
    if (!mntb_has_legal_move(&position))
        return !attacking && mntb_in_check(&position, position.side_to_move);
    if (plies == 0)
        return false;
    mntb_move moves[MOST_MOVES];
    for (size_t i = mntb_legal_moves(&position, moves, MOST_MOVES); i--;)
        if (leads_to_mate(position, moves[i], plies - 1) == attacking)
            return attacking;
    return !attacking;
}

/* Every defence is there, with all of its quickest continuations, down to checkmate. */
static void check_variations(mntb_position position, const solution_move *attack)
{
    mntb_make_move(&position, attack->move);
    int defences = 0;
    for (const solution_move *defence = attack + 1; defence <= attack + attack->descendants;
         defence += 1 + defence->descendants) {
        if (defence->is_pass)
            continue;
        defences++;
        mntb_position next = position;
        mntb_make_move(&next, defence->move);
        mntb_move moves[MOST_MOVES];
        int continuations = 0;
        for (size_t i = mntb_legal_moves(&next, moves, MOST_MOVES); i--;)
            continuations += leads_to_mate(next, moves[i], 2 * defence->mate_in - 2);
        if (!continuations || continuations != defence->replies ||
            (defence->mate_in > 1 &&
             leads_to_mate(position, defence->move, 2 * defence->mate_in - 3)))
            fail_at(&next, "wrong continuations");
        for (const solution_move *reply = defence + 1; reply <= defence + defence->descendants;
             reply += 1 + reply->descendants)
            check_variations(next, reply);
    }
    if ((size_t)defences != mntb_legal_moves(&position, NULL, 0) ||
        (!defences && !mntb_in_check(&position, position.side_to_move)))
        fail_at(&position, "wrong defences");
}

Test(search, agrees_with_plain_minimax_on_any_material)
{
    static const char *const fairies[] = {"NN", "DDfW", "BN", "fR3bC"};
    mntb_variant *variant;
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    uint64_t random = 2;
    int solved = 0;
    for (int trial = 0; trial < quick_or_slow(400, 2000); trial++) {
        mntb_position position = random_position(&random, trial % 50 == 1);
        int length = trial % 10 ? 2 : 3;
        if (trial % 3 == 0) {
            cr_assert_eq(mntb_add_fairy_piece(variant, 'A', fairies[trial % 4], NULL), MNTB_OK);
            mntb_set_variant(&position, variant);
            position.pieces[position.piece_count - 1].kind = MNTB_FIRST_FAIRY;
            if (mntb_check_position(&position, NULL) != MNTB_OK)
                continue;
        }
        solution found = solve(&position, length, length);
        mntb_move moves[MOST_MOVES];
        for (size_t i = mntb_legal_moves(&position, moves, MOST_MOVES); i--;) {
            int quickest = 1;
            while (quickest <= length && !leads_to_mate(position, moves[i], 2 * quickest - 2))
                quickest++;
            if (length_of_key(&found, moves[i]) != (quickest <= length ? quickest : 0))
                fail_at(&position, "wrong keys");
        }
        for (int i = 0; i < found.tree.size; i += 1 + found.tree.moves[i].descendants)
            check_variations(position, &found.tree.moves[i]);
        solved += found.keys > 0;
        free(found.tree.moves);
    }
    cr_assert_gt(solved, 20);
    mntb_free_variant(variant);
}

Test(control, flights_are_the_kings_legal_steps)
{
    uint64_t random = 3;
    for (int trial = 0; trial < 20000; trial++) {
        mntb_position position = random_position(&random, false);
        control_table table;
        control_tabulate(&position, position.side_to_move, &table);
        if ((table.totals[0] > 0) != mntb_in_check(&position, position.side_to_move))
            fail_at(&position, "wrong check");
        for (int i = 1; i < table.square_count; i++) {
            mntb_move step = {.from = table.squares[0], .to = table.squares[i]};
            if ((table.totals[i] == 0) != mntb_is_legal_move(&position, step))
                fail_at(&position, "wrong flight");
        }
    }
}

static int count_down(void *context, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    return --*(int *)context > 0;
}

Test(search, a_search_stopped_at_any_point_claims_nothing_false)
{
    mntb_krk krk = {{2, 2}, {0, 0}, {4, 4}};
    mntb_position position = mntb_krk_position((mntb_board){6, 6}, krk, MNTB_WHITE);
    solution whole = solve(&position, 8, 1);
    cr_assert_gt(whole.keys, 0);
    for (int polls = 1, stopped = true; stopped; polls += 1 + polls / 2) {
        int left = polls;
        solution part;
        solution_request request = {8, 1, 1000, {count_down, &left}};
        cr_assert_eq(solution_find(&position, &request, &part, NULL), MNTB_OK);
        stopped = part.timed_out;
        cr_assert(stopped ? part.searched < 8 : polls > 1 && part.keys == whole.keys);
        for (int i = 0; i < part.keys; i++)
            cr_assert_eq(length_of_key(&whole, part.tree.moves[i].move),
                         part.tree.moves[i].mate_in);
        free(part.tree.moves);
    }
    free(whole.tree.moves);
}
