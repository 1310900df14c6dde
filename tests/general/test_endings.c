/* Materials, and the names of their tables. */
#include "chess/builtin.h"
#include "general/tables.h"

#include <criterion/criterion.h>
#include <mntb/variant.h>

static mntb_ending_name name_of(const char *material, int files, int ranks,
                                const mntb_variant *variant)
{
    mntb_ending ending = ending_of(material, files, ranks, variant);
    return mntb_name_of_ending(&ending);
}

static const mntb_variant *variant_named(const char *name)
{
    const mntb_variant *variant;
    cr_assert_eq(mntb_find_variant(name, &variant, NULL), MNTB_OK);
    return variant;
}

Test(endings, are_read_as_people_type_them)
{
    const char *spellings[] = {"KQvKR", "kqkr", "KRvKQ", "KQVKR", "KQ vs KR", "K+Q v K+R", "KQ-KR"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        cr_assert_str_eq(name_of(spellings[i], 10, 8, &mntb_orthodox).text, "KQvKR-8x10");
    cr_assert_str_eq(name_of("KQvKPNB", 10, 8, &mntb_orthodox).text, "KBNPvKQ-10x8");
}

Test(endings, bad_material_is_refused_with_its_cause)
{
    const char *cases[][2] = {
        {"KQ", "one king"},     {"KKvK", "one king"},  {"", "one king"},
        {"QKvK", "one king"},   {"KvQK", "one king"},  {"KQvvK", "one king"},
        {"KXvK", "'X' is not"}, {"KvK", "bare kings"}, {"KQQQvKRR", "limit is 6"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mntb_material material;
        mntb_error error;
        cr_assert_neq(
            mntb_read_material(cases[i][0], strlen(cases[i][0]), &mntb_orthodox, &material, &error),
            MNTB_OK, "%s", cases[i][0]);
        cr_assert_not_null(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}

Test(endings, need_room_and_stay_within_the_limit)
{
    mntb_ending pawn = ending_of("KPvK", 8, 2, &mntb_orthodox);
    mntb_ending huge = ending_of("KQvKR", 40, 40, &mntb_orthodox);
    mntb_ending rook = ending_of("KvKR", 1024, 1024, &mntb_orthodox);
    cr_assert_eq(mntb_check_ending(&pawn, NULL), MNTB_UNSUPPORTED_MATERIAL);
    cr_assert_eq(mntb_check_ending(&huge, NULL), MNTB_OVER_LIMIT);
    cr_assert_eq(mntb_check_ending(&rook, NULL), MNTB_OK);
}

static bool count_and_check_order(void *count, mntb_material material)
{
    mntb_ending ending = mntb_make_ending((mntb_board){8, 8}, material, &mntb_orthodox),
                smaller[MNTB_MAX_SMALLER_ENDINGS];
    for (int i = mntb_smaller_endings(&ending, smaller); i--;)
        cr_assert_lt(mntb_compare_endings(&smaller[i], &ending), 0);
    return ++*(int *)count;
}

Test(endings, are_listed_after_those_that_they_lead_to)
{
    int count = 0;
    mntb_visit_materials(&mntb_orthodox, 5, count_and_check_order, &count);
    cr_assert_eq(count, 5 + 30 + 110);
}

Test(endings, share_a_table_where_the_rules_agree)
{
    mntb_variant *other;
    cr_assert_eq(mntb_new_variant(NULL, &other, NULL), MNTB_OK);
    cr_assert_eq(mntb_add_fairy_piece(other, 'J', "NB", NULL), MNTB_OK);
    cr_assert_eq(mntb_add_fairy_piece(other, 'T', "WW", NULL), MNTB_OK);
    cr_assert_eq(mntb_add_fairy_piece(other, 'A', "RN", NULL), MNTB_OK);
    const mntb_variant *capablanca = variant_named("capablanca");
    mntb_ending_name archbishop = name_of("KAvK", 10, 8, capablanca);
    cr_assert_str_eq(name_of("KJvK", 10, 8, other).text, archbishop.text);
    cr_assert_str_neq(name_of("KAvK", 10, 8, other).text, archbishop.text);
    cr_assert_str_eq(name_of("KTvKQ", 10, 8, other).text, "KQvKR-8x10");
    cr_assert_str_eq(name_of("KPvK", 10, 8, other).text, "KPvK-10x8");
    cr_assert_str_neq(name_of("KPvK", 10, 8, capablanca).text, "KPvK-10x8");
    cr_assert_str_eq(name_of("KPvKP", 10, 8, capablanca).text,
                     name_of("KPvKP", 10, 8, variant_named("gothic")).text);
    cr_assert_str_eq(name_of("KPvKP", 8, 8, variant_named("chess960")).text, "KPvKP-8x8");
    mntb_free_variant(other);
}

/* X moves as a bishop does, and a pawn may become a bishop only if its side has none. */
static mntb_variant twin_rules(void)
{
    static mntb_variant *twins;
    if (!twins) {
        cr_assert_eq(mntb_new_variant(NULL, &twins, NULL), MNTB_OK);
        cr_assert_eq(mntb_add_fairy_piece(twins, 'X', "B", NULL), MNTB_OK);
    }
    mntb_variant variant = *twins;
    variant.board = (mntb_board){4, 5};
    variant.pawns = (mntb_pawn_rules){
        .promotion_count = 1, .promotions = {MNTB_BISHOP}, .limits = {[MNTB_BISHOP] = 1}};
    return variant;
}

static bool share(const char *a, const mntb_variant *of_a, const char *b, const mntb_variant *of_b)
{
    return !strcmp(name_of(a, 4, 5, of_a).text, name_of(b, 4, 5, of_b).text);
}

Test(endings, twins_differ_only_where_a_limit_counts_them)
{
    mntb_variant twins = twin_rules(), unlimited = twins, either = twins;
    unlimited.pawns.limits[MNTB_BISHOP] = 0;
    either.pawns.promotions[either.pawns.promotion_count++] = (uint8_t)mntb_fairy_kind('X');
    cr_expect(!share("KXPvK", &twins, "KBPvK", &twins));
    cr_expect(!share("KXPPvK", &twins, "KBPPvK", &twins));
    cr_expect(share("KXPvK", &twins, "KBPvK", &unlimited));
    cr_expect(share("KBPvK", &either, "KBPvK", &unlimited));
    cr_expect(share("KBPvKX", &twins, "KBPvKB", &twins));
    cr_expect(share("KXBvK", &twins, "KBBvK", &mntb_orthodox));
}

Test(endings, have_a_dtz_table_only_where_mates_do_not_say_it_all)
{
    static const struct {
        const char *material;
        int files;
        mntb_count_rule rule;
        const char *name;
    } cases[] = {{"KRvK", 8, {50, MNTB_COUNT_NONE}, "KRvK-8x8"},
                 {"KBNvK", 8, {50, MNTB_COUNT_NONE}, "KBNvK-8x8"},
                 {"KBNvK", 1, {50, MNTB_COUNT_NONE}, "KBNvK-1x8-dtz50"},
                 {"KRvKN", 8, {75, MNTB_COUNT_NONE}, "KRvKN-8x8-dtz75"},
                 {"KPvK", 8, {0, MNTB_COUNT_NONE}, "KPvK-8x8"},
                 {"KRNNvK", 8, {0, MNTB_COUNT_MAKRUK}, "KRNNvK-8x8"},
                 {"KRvKN", 8, {0, MNTB_COUNT_MAKRUK}, "KRvKN-8x8-dtzmakruk"},
                 {"KRvKN", 8, {50, MNTB_COUNT_ASEAN}, "KRvKN-8x8-dtzasean50"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mntb_ending ending = ending_of(cases[i].material, cases[i].files, 8, &mntb_orthodox);
        ending = mntb_dtz_ending(&ending, cases[i].rule);
        cr_expect_str_eq(mntb_name_of_ending(&ending).text, cases[i].name);
    }
}

static bool read_back(void *variant, mntb_material material)
{
    mntb_ending given = mntb_make_ending(mntb_variant_board(variant), material, variant), read;
    mntb_ending ending = mntb_stored_ending(&given, NULL);
    mntb_buffer rules = {0};
    mntb_put_rules(&rules, &ending);
    mntb_cursor in = mntb_cursor_over(rules.bytes, rules.size);
    mntb_variant *owned;
    cr_assert_eq(
        mntb_take_rules(&in, mntb_table_material(&ending).text, ending.board, &read, &owned),
        MNTB_OK, "%s", mntb_name_of_ending(&ending).text);

    /* The recorded rules are enough to name the smaller endings as well. */
    mntb_ending expected[MNTB_MAX_SMALLER_ENDINGS], found[MNTB_MAX_SMALLER_ENDINGS];
    int count = mntb_smaller_endings(&ending, expected), same = 0;
    cr_assert_eq(mntb_smaller_endings(&read, found), count);
    for (int i = 0; i < count * count; i++)
        same += !mntb_compare_endings(&expected[i / count], &found[i % count]);
    cr_assert_eq(same, count, "%s", mntb_name_of_ending(&ending).text);
    free(owned);
    mntb_buffer_free(&rules);
    return true;
}

Test(endings, rules_are_read_back)
{
    const char *names[] = {"chess", "capablanca", "grand", "losalamos", "makruk"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        mntb_variant variant = *variant_named(names[i]);
        variant.board = variant.board.files ? variant.board : (mntb_board){8, 8};
        mntb_visit_materials(&variant, 5, read_back, &variant);
    }
    mntb_variant twins = twin_rules();
    mntb_visit_materials(&twins, 6, read_back, &twins);
    twins.pawns.promotions[twins.pawns.promotion_count++] = (uint8_t)mntb_fairy_kind('X');
    twins.pawns.limits[mntb_fairy_kind('X')] = 1;
    mntb_visit_materials(&twins, 6, read_back, &twins);
}
