/* The oracle itself, against published records and positions that can be read off the board. */
#include "plain/general.h"
#include "plain/krk.h"
#include "plain/rules.h"

#include <criterion/criterion.h>

enum {
    K = MNTB_KING,
    Q = MNTB_QUEEN,
    R = MNTB_ROOK,
    B = MNTB_BISHOP,
    N = MNTB_KNIGHT,
    P = MNTB_PAWN
};

static plain_ending *solve(int files, int ranks, mntb_material material)
{
    plain_ending *solved;
    mntb_ending ending = mntb_make_ending((mntb_board){files, ranks}, material, &mntb_orthodox);
    cr_assert_eq(plain_solve_ending(&ending, &solved, NULL), MNTB_OK);
    return solved;
}

static bool next_placement(mntb_square *squares, int men, mntb_board board)
{
    for (int man = 0; man < men; man++) {
        int index = (mntb_square_index(board, squares[man]) + 1) % mntb_area(board);
        squares[man] = mntb_square_of(board, index);
        if (index)
            return true;
    }
    return false;
}

static int32_t longest_win(int side, mntb_material material)
{
    plain_ending *solved = solve(side, side, material);
    mntb_square squares[MNTB_MAX_MEN] = {{0, 0}};
    int32_t longest = -1;
    do {
        int32_t plies = plain_ending_plies(solved, squares, MNTB_WHITE);
        if (plies % 2 == 1 && plies > longest)
            longest = plies;
    } while (next_placement(squares, material.men, (mntb_board){side, side}));
    plain_free_ending(solved);
    return longest;
}

/* V. Kotesovec, OEIS A225551, A225556 and A225557. */
Test(plain, finds_the_published_longest_mates)
{
    cr_assert_eq(longest_win(6, (mntb_material){3, 2, {K, Q, K}}), 2 * 7 - 1);
    cr_assert_eq(longest_win(4, (mntb_material){4, 3, {K, B, N, K}}), 2 * 14 - 1);
    cr_assert_eq(longest_win(4, (mntb_material){4, 3, {K, B, B, K}}), 2 * 9 - 1);
}

Test(plain, the_two_solvers_agree_on_krk)
{
    mntb_board board = {4, 7};
    plain_table krk;
    cr_assert_eq(plain_solve(board, &krk, NULL), MNTB_OK);
    plain_ending *solved = solve(board.files, board.ranks, (mntb_material){3, 2, {K, R, K}});
    mntb_square at[3] = {{0, 0}};
    int differences = 0;
    do {
        for (int side = 0; side < 2; side++)
            differences += plain_ending_plies(solved, at, side) !=
                           plain_krk_plies(&krk, (plain_krk){at[0], at[1], at[2]}, side);
    } while (next_placement(at, 3, board));
    cr_assert_eq(differences, 0);
    plain_free_ending(solved);
    plain_free(&krk);
}

typedef struct successors {
    int count;
    plain_position list[64];
} successors;

static void keep(void *context, const plain_position *after)
{
    successors *all = context;
    all->list[all->count++] = *after;
}

static successors moves_of(const plain_position *position)
{
    successors all = {0};
    cr_assert(plain_is_legal(position));
    plain_visit_moves(position, keep, &all);
    return all;
}

Test(plain, a_double_step_may_be_taken_in_passing)
{
    plain_position position = {
        .board = {8, 8},
        .variant = &mntb_orthodox,
        .passer = PLAIN_NOBODY,
        .count = 4,
        .men = {{{0, 0}, 0, K}, {{4, 1}, 0, P}, {{7, 7}, 1, K}, {{3, 3}, 1, P}}};
    successors white = moves_of(&position);
    cr_assert_eq(white.count, 3 + 2);
    successors black = moves_of(&white.list[4]);
    cr_assert_eq(black.count, 3 + 2);
    cr_assert_eq(black.list[4].count, 3);
    white.list[4].passer = PLAIN_NOBODY;
    cr_assert_eq(moves_of(&white.list[4]).count, 3 + 1);
}

Test(plain, promotion_follows_the_zone_and_the_limits)
{
    mntb_variant variant = mntb_orthodox;
    variant.pawns.promotion_depth = 2;
    plain_position position = {
        .board = {8, 8},
        .variant = &variant,
        .passer = PLAIN_NOBODY,
        .count = 4,
        .men = {{{0, 0}, 0, K}, {{7, 0}, 0, N}, {{3, 4}, 0, P}, {{7, 7}, 1, K}}};
    int others = 3 + 2;
    cr_assert_eq(moves_of(&position).count, others + 4);
    variant.pawns.may_stay_a_pawn = true;
    cr_assert_eq(moves_of(&position).count, others + 5);
    variant.pawns.limits[N] = 1;
    cr_assert_eq(moves_of(&position).count, others + 4);
    position.men[2].square.rank = 6;
    cr_assert_eq(moves_of(&position).count, others + 3);
}
