/* Which table answers, and when none does. */
#include "fixture.h"

#include <stdio.h>

TestSuite(tables, .init = set_up, .fini = tear_down);

#define SMALL BOARD(4, 4)
#define QUEEN "3k/4/4/KQ2 w"

Test(tables, a_new_tablebase_answers_for_all_until_its_limit_is_lowered)
{
    ASSERT_FAILS(probe_text(QUEEN), MNTB_MISSING_TABLE, "KQvK");
    write_ending(NULL, ending_of(NULL, "KQvK", SMALL));
    write_ending(NULL, ending_of(NULL, "KQvKN", SMALL));
    ASSERT_OK(probe_text(QUEEN));
    ASSERT_FAILS(mntb_set_max_men(tablebase, 7, &error), MNTB_OVER_LIMIT, "from 3 to 6");
    ASSERT_OK(probe_text("2nk/4/4/KQ2 w"));
    ASSERT_OK(mntb_set_max_men(tablebase, 3, &error));
    ASSERT_FAILS(probe_text("2nk/4/4/KQ2 w"), MNTB_UNSUPPORTED_MATERIAL, "up to 3 men");
    cr_assert_gt(plies_of(QUEEN), 0);
}

Test(tables, a_miss_is_remembered_until_a_rescan)
{
    ASSERT_OK(mntb_set_max_men(tablebase, 4, &error));
    ASSERT_FAILS(probe_text(QUEEN), MNTB_MISSING_TABLE, "no table KQvK-4x4.mntb in .");
    write_ending(NULL, ending_of(NULL, "KQvK", SMALL));
    ASSERT_FAILS(probe_text(QUEEN), MNTB_MISSING_TABLE, "no table KQvK-4x4.mntb in .");
    mntb_position illegal = parsed(QUEEN);
    illegal.pieces[0].square = illegal.pieces[1].square;
    ASSERT_FAILS(mntb_probe(tablebase, &illegal, &(mntb_value){0}, &error), MNTB_ILLEGAL_POSITION,
                 "two pieces");
    mntb_rescan(tablebase);
    ASSERT_OK(probe_text(QUEEN));
}

Test(tables, a_missing_or_damaged_smaller_table_is_no_draw)
{
    write_ending(NULL, ending_of(NULL, "KPvK", SMALL));
    ASSERT_OK(mntb_set_max_men(tablebase, 3, &error));
    mntb_position position = parsed("4/PK2/4/3k w");
    mntb_ranked_move moves[20];
    mntb_move line[20];
    size_t count;
    ASSERT_FAILS(mntb_rank_moves(tablebase, &position, moves, 20, &count, &error),
                 MNTB_MISSING_TABLE, "KQvK");
    write_file("KQvK-4x4.mntb", "junk", 4);
    mntb_rescan(tablebase);
    ASSERT_FAILS(mntb_best_line(tablebase, &position, line, 20, &count, &error), MNTB_CORRUPT_FILE,
                 "KQvK");
}

static mntb_variant *with_piece(char letter, const char *betza)
{
    mntb_variant *variant;
    ASSERT_OK(mntb_new_variant(NULL, &variant, &error));
    ASSERT_OK(mntb_add_fairy_piece(variant, letter, betza, &error));
    return variant;
}

static mntb_status probe_in(const mntb_variant *variant, const char *text)
{
    mntb_position position;
    ASSERT_OK(mntb_parse_variant_position(variant, text, NULL, &position, &error));
    return mntb_probe(tablebase, &position, &(mntb_value){0}, &error);
}

Test(tables, a_variant_is_known_by_its_rules_not_its_address_or_letters)
{
    mntb_variant *variant = with_piece('A', "BN"), *lettered = with_piece('H', "NB");
    add_ending(ending_of(variant, "KAvK", SMALL));
    ASSERT_OK(probe_in(variant, "3k/4/4/KA2 w"));
    ASSERT_OK(probe_in(lettered, "3k/4/4/KH2 w"));
    ASSERT_OK(mntb_add_fairy_piece(variant, 'A', "WN", &error));
    ASSERT_FAILS(probe_in(variant, "3k/4/4/KA2 w"), MNTB_MISSING_TABLE, "KXvK");
    mntb_free_variant(variant);
    mntb_free_variant(lettered);
}

Test(tables, a_rule_that_is_not_modelled_is_refused_even_if_the_table_is_open)
{
    mntb_variant *variant;
    ASSERT_OK(mntb_new_variant("cambodian", &variant, &error));
    add_table(BOARD(8, 8));
    mntb_position position;
    ASSERT_OK(
        mntb_parse_variant_position(variant, "7k/8/6K1/8/8/8/8/R7 w", NULL, &position, &error));
    ASSERT_OK(mntb_probe(tablebase, &position, &(mntb_value){0}, &error));
    position.castling = MNTB_WHITE_KINGSIDE;
    ASSERT_FAILS(mntb_probe(tablebase, &position, &(mntb_value){0}, &error),
                 MNTB_UNSUPPORTED_MATERIAL, "first moves");
    ASSERT_FAILS(mntb_assess(tablebase, &position, &(mntb_assessment){.known = 0}, &error),
                 MNTB_UNSUPPORTED_MATERIAL, "first moves");
    mntb_free_variant(variant);
}

Test(tables, other_rules_are_never_used_whatever_the_file_is_called)
{
    mntb_variant *variant = with_piece('Q', "WN");
    ASSERT_OK(mntb_set_max_men(tablebase, 3, &error));
    write_ending("KPvK-4x4.mntb", ending_of(variant, "KPvK", SMALL));
    ASSERT_FAILS(probe_text("4/PK2/4/3k w"), MNTB_CORRUPT_FILE, "for other rules");
    cr_assert(rename("KPvK-4x4.mntb", "pawn.mntb") == 0);
    mntb_table_id id;
    ASSERT_OK(mntb_add_table_file(tablebase, "pawn.mntb", &id, &error));
    ASSERT_FAILS(probe_text("4/PK2/4/3k w"), MNTB_MISSING_TABLE, "KPvK-4x4.mntb");
    ASSERT_OK(probe_in(variant, "4/PK2/4/3k w"));
    cr_assert(id.variant && !strcmp(id.material, "KPvK") && mntb_same_board(id.board, SMALL));
    ASSERT_OK(mntb_check_table(tablebase, &id, &error));

    write_ending("KQvK-4x4.mntb", ending_of(NULL, "KBvK", SMALL));
    ASSERT_FAILS(probe_text(QUEEN), MNTB_CORRUPT_FILE, "of KBvK, not of KQvK");
    write_ending("KPvK-5x4.mntb", ending_of(NULL, "KPvK", BOARD(4, 5)));
    ASSERT_FAILS(probe_text("5/PK3/5/3k1 w"), MNTB_CORRUPT_FILE, "for 4x5, not for 5x4");
    mntb_free_variant(variant);
}

static void check_statistics(const mntb_variant *variant, const char *material, mntb_board board,
                             mntb_rule rule)
{
    mntb_ending ending = ending_of(variant, material, board);
    add_ending(dtz_ending_of(ending, rule));
    mntb_table_id id = mntb_id_of_ending(&ending);
    const mntb_statistics *statistics, *again;
    ASSERT_OK(mntb_get_dtz_statistics(tablebase, &id, rule, &statistics, &error));
    ASSERT_OK(mntb_get_dtz_statistics(tablebase, &id, rule, &again, &error));
    cr_assert(statistics == again && mntb_same_board(statistics->board, board));
    cr_assert_eq(statistics->horizon[MNTB_BLACK], rule > 0 ? 2 * rule : INT32_MAX);

    uint64_t legal[2] = {0}, counts[2][100] = {0};
    for (int64_t number = 0; number < count_positions(&ending); number++) {
        mntb_position position = numbered_position(&ending, number);
        position.rule = rule;
        mntb_assessment found;
        if (mntb_assess(tablebase, &position, &found, NULL))
            continue;
        legal[position.side_to_move]++;
        int code = mntb_has_legal_move(&position) ? 2 * abs(found.dtz) + (found.dtz > 0) : 0;
        counts[position.side_to_move ^ (found.dtz < 0)][code] += found.dtz != 0;
    }
    cr_assert_arr_eq(statistics->legal, legal, sizeof legal);
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        const mntb_wins *wins = &statistics->wins[colour];
        cr_assert_arr_eq(wins->histogram, counts[colour],
                         (size_t)statistics->length * sizeof **counts);
        mntb_position longest = mntb_men_of(&ending, colour);
        longest.rule = rule;
        memcpy(longest.pieces, wins->longest, sizeof wins->longest);
        mntb_assessment found;
        cr_assert(wins->longest_plies < 0 || (!mntb_assess(tablebase, &longest, &found, &error) &&
                                              2 * found.dtz + 1 == wins->longest_plies));
    }
}

Test(tables, statistics_come_the_way_round_that_they_are_asked_for)
{
    check_statistics(NULL, "KQvKR", BOARD(3, 4), 2);
    check_statistics(NULL, "KRvKQ", BOARD(4, 3), 2);
    check_statistics(NULL, "KRvKQ", BOARD(3, 4), MNTB_NO_RULE);
    check_statistics(NULL, "KvKP", BOARD(4, 5), 3);
    check_statistics(NULL, "KvKR", BOARD(5, 3), 3);
    mntb_variant *variant = with_piece('T', "R");
    check_statistics(variant, "KvKT", BOARD(5, 3), 3);
    mntb_free_variant(variant);
    ASSERT_FAILS(mntb_check_table(tablebase, TABLE("KQ", SMALL), &error), MNTB_BAD_SYNTAX,
                 "one king");
}

static bool covers(int complete, int largest)
{
    mntb_coverage coverage;
    ASSERT_OK(mntb_get_coverage(tablebase, NULL, SMALL, &coverage, &error));
    return coverage.complete == complete && coverage.largest == largest;
}

Test(tables, coverage_counts_files_and_added_tables)
{
    cr_assert(covers(2, 2));
    write_ending(NULL, ending_of(NULL, "KQvKN", SMALL));
    cr_assert(covers(2, 4));
    add_ending(ending_of(NULL, "KPvK", SMALL));
    cr_assert(covers(3, 4));
    ASSERT_OK(mntb_set_max_men(tablebase, 3, &error));
    cr_assert(covers(3, 3));
    mntb_coverage coverage;
    ASSERT_OK(mntb_get_dtz_coverage(tablebase, NULL, SMALL, 5, &coverage, &error));
    cr_assert(coverage.complete == 2 && coverage.largest == 3);
}

static int stop_at_the_queen(void *context, const char *stage, double fraction)
{
    (void)context;
    return fraction >= 0 && fraction <= 1 && strcmp(stage, "KQvK-4x4") != 0;
}

Test(tables, after_preloading_a_probe_reads_nothing)
{
    add_ending(ending_of(NULL, "KQvKR", SMALL));
    mntb_set_cache_size(tablebase, 100);
    ASSERT_FAILS(mntb_preload(tablebase, NULL, SMALL, 4, NULL, &error), MNTB_OVER_LIMIT,
                 "too small");
    int32_t expected = plies_of("2rk/4/4/KQ2 w");
    mntb_set_cache_size(tablebase, MNTB_DEFAULT_CACHE_SIZE);
    ASSERT_FAILS(
        mntb_preload(tablebase, NULL, SMALL, 4, &(mntb_progress){stop_at_the_queen, NULL}, &error),
        MNTB_INTERRUPTED, "stopped");

    ASSERT_OK(mntb_preload(tablebase, NULL, SMALL, 4, NULL, &error));
    size_t loaded = mntb_cache_in_use(tablebase);
    cr_assert_eq(plies_of("2rk/4/4/KQ2 w"), expected);
    ASSERT_OK(probe_text(QUEEN));
    ASSERT_OK(probe_many(SMALL, 5000, NULL));
    ASSERT_OK(mntb_preload(tablebase, NULL, SMALL, 4, NULL, &error));
    cr_assert_eq(mntb_cache_in_use(tablebase), loaded);
}
