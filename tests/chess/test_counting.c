#include "support.h"

#include "chess/counting.h"

/* Black's king is on h8, and `men` has the two lowest ranks. */
static mntb_position with(const char *variant, const char *men, const char *rest)
{
    char fen[64];
    snprintf(fen, sizeof fen, "7k/8/8/8/8/8/%s %s", men, rest);
    return position_of(builtin(variant), fen);
}

static int32_t left(const char *variant, const char *men, const char *rest)
{
    mntb_position position = with(variant, men, rest);
    return mntb_plies_left(&position);
}

/* The limit, less the men on the board, is the number of moves left after the bare king's turn. */
Test(counting, the_limit_comes_from_the_material)
{
    static const struct {
        const char *pieces;
        int moves;
    } cases[] = {{"8/KRR5", 8 - 4},   {"8/KR6", 16 - 3},  {"8/KRSS4", 16 - 5}, {"8/KSS5", 22 - 4},
                 {"8/KNNS4", 32 - 5}, {"8/KSN5", 44 - 4}, {"8/KNM5", 64 - 4},  {"8/KMMM4", 64 - 5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_eq(left("makruk", cases[i].pieces, "b"), 2 * cases[i].moves + 1);
        cr_expect_eq(left("makruk", cases[i].pieces, "w"), 2 * cases[i].moves + 2);
    }
    cr_expect_eq(left("makruk", "8/KR6", "w - 32 50 70"), -17);
    cr_expect_eq(left("makruk", "7n/KR6", "w"), 129);
    cr_expect_eq(left("makruk", "7n/KR6", "w - 128 120 70"), 9);
    cr_expect_eq(left("makruk", "P7/KR6", "w - - 300 400"), MNTB_OPEN_HORIZON);
}

Test(counting, asean_has_its_count_and_the_fifty_move_rule)
{
    cr_expect_eq(left("asean", "8/KR6", "b"), 33);
    cr_expect_eq(left("asean", "8/KNQ5", "b"), 100);
    cr_expect_eq(left("asean", "8/KQQ5", "b - - 30 40"), 70);
    cr_expect_eq(left("asean", "7n/KR6", "w - - 99 100"), 1);
}

/* White's rook on b1 takes what stands on b2. */
static bool capture_zeroes(const char *variant, const char *men)
{
    mntb_position before = with(variant, men, "w"), after = before;
    mntb_move capture = {.from = {1, 0}, .to = {1, 1}};
    mntb_make_move(&after, capture);
    return mntb_is_zeroing(&before, capture, &after);
}

Test(counting, in_makruk_only_a_move_that_starts_a_count_zeroes)
{
    cr_expect(capture_zeroes("makruk", "1n6/KR6"));
    cr_expect(!capture_zeroes("makruk", "1n5n/KR6"));
    cr_expect(!capture_zeroes("makruk", "1n5P/KR6"));
    cr_expect(capture_zeroes("asean", "1n5n/KR6"));
}

Test(counting, baring_the_king_starts_a_new_count)
{
    const mntb_variant *variants[] = {NULL, builtin("makruk")};
    for (size_t i = 0; i < 2; i++) {
        mntb_position position = position_of(variants[i], "8/8/8/4k3/8/8/n7/R3K3 w - 128 40 60");
        mntb_make_move(&position, (mntb_move){.from = {0, 0}, .to = {0, 1}});
        cr_expect(position.count_limit == 32 && position.halfmove_clock == 6);
    }
}

Test(counting, a_new_count_goes_on_along_a_line)
{
    const char *starts[][2] = {{"8/KR6", "w"}, {"8/KR6", "b"}, {"7n/KR6", "w"}};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        mntb_position position = with("makruk", starts[i][0], starts[i][1]);
        int32_t plies = mntb_plies_left(&position);
        for (int ply = 0; ply < 4; ply++) {
            mntb_move move;
            mntb_legal_moves(&position, &move, 1);
            mntb_make_move(&position, move);
            cr_expect_eq(mntb_plies_left(&position), --plies);
        }
    }
}
