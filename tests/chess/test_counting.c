#include "support.h"

#include "chess/counting.h"

static mntb_allowance allowance(const char *variant, const char *first_rank, const char *rest)
{
    char fen[64];
    snprintf(fen, sizeof fen, "7k/8/8/8/8/8/%s %s", first_rank, rest);
    mntb_position position = position_of(builtin(variant), fen);
    return mntb_count_allowance(&position, MNTB_WHITE);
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
        mntb_allowance black = allowance("makruk", cases[i].pieces, "b"),
                       white = allowance("makruk", cases[i].pieces, "w");
        cr_expect(black.surely == 2 * cases[i].moves + 1 && black.at_most == black.surely, "%s",
                  cases[i].pieces);
        cr_expect(white.surely == black.surely + 1 && white.at_most == white.surely);
    }
    cr_expect_eq(allowance("makruk", "8/KR6", "w - 32 50 70").at_most, -17);
    cr_expect_eq(allowance("asean", "8/KR6", "b").at_most, 33);
    cr_expect_eq(allowance("asean", "8/KQQ5", "b").surely, INT32_MAX);
}

Test(counting, a_capture_or_promotion_may_start_a_new_count)
{
    mntb_allowance running = allowance("makruk", "7n/KR6", "w - 128 120 70");
    cr_expect(running.surely == 9 && running.at_most == INT32_MAX);
    cr_expect_eq(allowance("makruk", "7n/KR6", "w").surely, 1 + 27);
    cr_expect_eq(allowance("makruk", "P7/KR6", "w").surely, 1 + 25);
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
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        mntb_position position =
            position_of(builtin("makruk"), side ? "7k/8/8/8/8/8/8/KR6 b" : "7k/8/8/8/8/8/8/KR6 w");
        int32_t left = mntb_count_allowance(&position, MNTB_WHITE).at_most;
        for (int ply = 0; ply < 4; ply++) {
            mntb_move move;
            mntb_legal_moves(&position, &move, 1);
            mntb_make_move(&position, move);
            cr_expect_eq(mntb_count_allowance(&position, MNTB_WHITE).at_most, --left);
        }
    }
}
