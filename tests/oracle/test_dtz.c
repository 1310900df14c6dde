/* DTZ tables against the plain solver, with rules so short that they spoil wins on small boards. */
#include "oracle/compare.h"

#include <criterion/criterion.h>

static mntb_tablebase *tablebase;
static mntb_variant *variant;

static void start(void)
{
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
}

static void finish(void)
{
    mntb_close(tablebase);
    mntb_free_variant(variant);
}

TestSuite(dtz, .init = start, .fini = finish);

static comparison agree(const char *material, int files, int ranks, mntb_rule rule)
{
    mntb_ending ending = ending_named(variant, material, (mntb_board){files, ranks}, rule);
    make_tables(tablebase, &ending, NULL);
    comparison found = expect_agreement(tablebase, &ending);
    cr_assert_gt(found.decisive, found.cursed, "%s", material);
    return found;
}

Test(dtz, pieces_under_several_rules_in_one_tablebase)
{
    variant = variant_promoting_to("Q");
    cr_assert_gt(agree("KQvKR", 4, 4, 3).cursed, 0);
    for (mntb_rule rule = 1; rule <= 4; rule++)
        cr_assert_gt(agree("KRvKN", 3, 4, rule).cursed, 0);
    cr_assert_eq(agree("KRvKN", 4, 3, MNTB_FIFTY_MOVES).cursed, 0);
    cr_assert_gt(agree("KRRvK", 3, 4, 2).cursed, 0);
    cr_assert_gt(agree("KSvKRM", 3, 3, 2).cursed, 0);
}

Test(dtz, endings_that_have_no_dtz_table)
{
    variant = variant_promoting_to("Q");
    cr_assert_gt(agree("KRvK", 4, 5, 3).cursed, 0);
    cr_assert_gt(agree("KBNvK", 4, 4, 5).cursed, 0);
}

Test(dtz, pawns)
{
    variant = variant_promoting_to("QRN");
    cr_assert_gt(agree("KPvK", 4, 7, 2).cursed, 0);
    cr_assert_gt(agree("KRvKP", 3, 4, 2).cursed, 0);
    cr_assert_gt(agree("KPPvK", 2, 5, 1).cursed, 0);
}

Test(dtz, en_passant)
{
    variant = variant_promoting_to("Q");
    cr_assert_gt(agree("KPvKP", 3, 5, 2).cursed, 0);
    cr_assert_gt(agree("KPvKP", 2, 6, 3).cursed, 0);
    agree("KPvKP", 2, 6, MNTB_MAKRUK);
    agree("KPPvKP", 2, 5, 2);
}

/* Two rooks have eight moves, less the number of men, and one rook has sixteen. */
Test(dtz, makruks_count)
{
    variant = variant_promoting_to("R");
    agree("KRPvK", 3, 5, MNTB_MAKRUK);
    cr_assert_gt(agree("KPvK", 3, 14, MNTB_MAKRUK).cursed, 0);
    agree("KRvKP", 3, 4, MNTB_MAKRUK);
    agree("KRvKSM", 3, 3, MNTB_MAKRUK);
}

Test(dtz, aseans_count_with_an_n_move_rule)
{
    variant = variant_promoting_to("RM");
    variant->name = "short";
    variant->count_rule = (mntb_count_rule){MNTB_FIFTY_MOVES, MNTB_COUNT_ASEAN};
    cr_assert_gt(agree("KPvK", 3, 17, MNTB_OWN_RULE).cursed, 0);
    variant->count_rule.moves = 3;
    cr_assert_gt(agree("KRvKP", 3, 4, MNTB_OWN_RULE).cursed, 0);
    cr_assert_gt(agree("KRSvK", 3, 4, MNTB_OWN_RULE).cursed, 0);
}

/* The file gives a pawn on its last rank the row of one that is about to promote. */
Test(dtz, a_batch_of_slices_tells_an_impossible_row_from_its_neighbour)
{
    variant = variant_promoting_to("Q");
    mntb_ending ending = ending_named(variant, "KPvK", (mntb_board){4, 5}, 3);
    make_tables(tablebase, &ending, NULL);
    mntb_position men = mntb_men_of(&ending, MNTB_WHITE);
    men.rule = 3;
    mntb_square squares[3][3] = {{{0, 0}, {0, 4}}, {{0, 0}, {0, 3}}, {{0, 0}, {0, 4}}};
    int32_t codes[3][20];
    cr_assert_eq(mntb_probe_dtz_slices(tablebase, &men, 2, squares[0], 3, codes[0], NULL), MNTB_OK);
    cr_assert_eq(codes[0][3], MNTB_SLICE_ILLEGAL);
    cr_assert_eq(codes[1][3] % 2, 1, "promotion wins");
    cr_assert_eq(codes[2][3], MNTB_SLICE_ILLEGAL);
}
