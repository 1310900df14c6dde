/* Rules that give different values must never share a table.
 *
 * A walk starts from a random variant and changes one rule at a time. Every variant on it asks one
 * tablebase for the same ending, so a table is offered to rules that differ little from its own. */
#include "base/random.h"
#include "oracle/compare.h"
#include "support/scratch.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum {
    STEPS = 9
};

/* X and Y are often twins, of each other or of the rook or the queen. Some have a direction. */
static const char *const MOVEMENTS[] = {"R", "Q", "R", "Q", "fRbB", "frRW"};
static const char PROMOTIONS[] = "RQXY";

typedef struct recipe {
    int movements[2];
    bool promotes[4];
    int limits[4];
    int double_step_rank, promotion_depth;
    bool en_passant, may_stay_a_pawn;
    bool swaps_twins; /* in the material */
} recipe;

static void change_one_rule(recipe *rules, uint64_t *seed)
{
    int which = mntb_random_below(seed, 4);
    switch (mntb_random_below(seed, 10)) {
    case 0:
    case 1:
        rules->movements[which % 2] = mntb_random_below(seed, COUNT(MOVEMENTS));
        break;
    case 2:
    case 3:
        /* At most two promotions, since each is another ending to solve. */
        memset(rules->promotes, 0, sizeof rules->promotes);
        rules->promotes[which] = rules->promotes[mntb_random_below(seed, 4)] = true;
        break;
    case 4:
    case 5:
        while (!rules->promotes[which])
            which = (which + 1) % 4;
        rules->limits[which] = (rules->limits[which] + 1) % 3;
        break;
    case 6:
        rules->double_step_rank = which % 3;
        rules->en_passant = mntb_random_below(seed, 2);
        break;
    case 7:
        rules->promotion_depth = which % 2;
        rules->may_stay_a_pawn = which / 2;
        break;
    default:
        rules->swaps_twins ^= true;
    }
}

static mntb_variant *variant_of(const recipe *rules)
{
    mntb_variant *variant = variant_promoting_to("");
    for (int i = 0; i < 2; i++)
        cr_assert_eq(mntb_add_fairy_piece(variant, "XY"[i], MOVEMENTS[rules->movements[i]], NULL),
                     MNTB_OK);
    mntb_pawn_rules *pawns = &variant->pawns;
    *pawns = (mntb_pawn_rules){rules->double_step_rank, rules->en_passant, rules->promotion_depth,
                               .may_stay_a_pawn = rules->may_stay_a_pawn};
    for (int i = 0; i < 4; i++) {
        uint8_t kind = (uint8_t)mntb_variant_kind(variant, PROMOTIONS[i]);
        pawns->limits[kind] = (uint8_t)rules->limits[i];
        if (rules->promotes[i])
            pawns->promotions[pawns->promotion_count++] = kind;
    }
    return variant;
}

/* With a folder, each variant opens it afresh, so that tables are found by their names. Returns the
 * number of decisive positions compared. */
static int walk(uint64_t seed, const char *folder)
{
    static const struct {
        const char *materials[2];
        mntb_board board;
    } endings[] = {{{"KXPvK", "KRPvK"}, {3, 4}},   {{"KXPvK", "KYPvK"}, {2, 5}},
                   {{"KPPvK", "KvKPP"}, {2, 5}},   {{"KPvKP", "KXvKP"}, {2, 5}},
                   {{"KXRPvK", "KXYPvK"}, {2, 4}}, {{"KXPvKY", "KYvKQP"}, {2, 4}},
                   {{"KXRvK", "KXvKY"}, {4, 3}},   {{"KPvK", "KvKP"}, {3, 6}}};
    int chosen = (int)(seed % COUNT(endings)), decisive = 0;
    recipe rules = {.promotes = {true, false, true}, .limits = {1, 1, 1, 1}, 1, .en_passant = true};
    for (int i = 0; i < 4; i++)
        change_one_rule(&rules, &seed);
    mntb_tablebase *tablebase = NULL;
    for (int step = 0; step < STEPS; step++, change_one_rule(&rules, &seed)) {
        if (folder || !tablebase) {
            mntb_close(tablebase);
            cr_assert_eq(mntb_open(folder, &tablebase, NULL), MNTB_OK);
        }
        mntb_variant *variant = variant_of(&rules);
        mntb_ending ending = ending_named(variant, endings[chosen].materials[rules.swaps_twins],
                                          endings[chosen].board, step % 3 == 2 ? 2 : MNTB_NO_RULE);
        make_tables(folder ? NULL : tablebase, &ending, folder);
        decisive += expect_agreement(tablebase, &ending).decisive;
        mntb_free_variant(variant);
    }
    mntb_close(tablebase);
    return decisive;
}

static void take_walks(uint64_t first_seed, const char *folder)
{
    int64_t decisive = 0;
    for (uint64_t i = 0; i < (is_slow_run() ? 200 : 8); i++)
        decisive += walk(first_seed + i, folder);
    cr_assert_gt(decisive, 0);
}

Test(variants, random_variants_share_a_tablebase)
{
    take_walks(0, NULL);
}

Test(variants, random_variants_share_a_folder, .init = enter_scratch, .fini = leave_scratch)
{
    take_walks(1000, "tables");
}

/* A short walk may miss a rule, so here each pawn rule is changed once. */
Test(variants, every_pawn_rule_tells_tables_apart)
{
    static const recipe recipes[] = {
        {.promotes = {false, true}, .double_step_rank = 1, .en_passant = true},
        {.promotes = {false, true}, .double_step_rank = 1},
        {.promotes = {false, true}, .double_step_rank = 2},
        {.promotes = {false, true}},
        {.promotes = {false, true}, .promotion_depth = 1},
        {.promotes = {false, true}, .promotion_depth = 1, .may_stay_a_pawn = true}};
    mntb_tablebase *tablebase;
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    for (int i = 0; i < COUNT(recipes); i++) {
        mntb_variant *variant = variant_of(&recipes[i]);
        mntb_ending ending = ending_named(variant, "KPvKP", (mntb_board){2, 6}, MNTB_NO_RULE);
        make_tables(tablebase, &ending, NULL);
        expect_agreement(tablebase, &ending);
        mntb_free_variant(variant);
    }
    mntb_close(tablebase);
}
