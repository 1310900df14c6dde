/* Results, distances to zeroing and the choice of a move, under short rules on small boards. The
 * DTZ of a position is the best of its moves', and those equations have only one solution. */
#include "fixture.h"

#include "support/random_krk.h"

TestSuite(clock, .init = set_up, .fini = tear_down);

enum {
    ROOM = 100,
    LONGEST_GAME = 400,
    ALL_KNOWN = MNTB_KNOWN_OUTCOME | MNTB_KNOWN_PLIES | MNTB_KNOWN_DTZ
};

static mntb_position after(const mntb_position *position, mntb_move move)
{
    mntb_position next = *position;
    REQUIRE(!mntb_play_move(&next, move, &error), position);
    return next;
}

static mntb_move best_of(mntb_tablebase *from, const mntb_position *position)
{
    mntb_move move;
    int found;
    REQUIRE(!mntb_best_move(from, position, &move, &found, &error) && found, position);
    return move;
}

static int merit(int distance)
{
    return distance > 0 ? 100000 - distance : distance < 0 ? -100000 - distance : 0;
}

/* What is counted, so that a test can show that it met each case. */
typedef struct tally {
    int cursed, not_shortest, changed_by_rights, unknown_by_dtm;
} tally;

/* By the definition, for an n-move rule. */
static int dtz_of_move(const mntb_position *position, mntb_move move)
{
    mntb_position next = after(position, move);
    mntb_assessment reply = assessed(tablebase, &next);
    int distance = reply.value.plies == 0 ? 1 : abs(reply.dtz) + 1, limit = 2 * position->rule;
    if (!next.halfmove_clock)
        distance = abs(reply.dtz) <= limit ? 1 : limit + 1;
    return -reply.value.outcome * distance;
}

static mntb_result result_of(const mntb_position *position, int dtz)
{
    bool in_time = position->halfmove_clock + abs(dtz) <= 2 * position->rule;
    return (mntb_result)(((dtz > 0) - (dtz < 0)) * (in_time ? 2 : 1));
}

static void check_definitions(const mntb_position *position, const mntb_assessment *own,
                              const mntb_assessed_move *moves, size_t count)
{
    int best = dtz_of_move(position, moves[0].move);
    for (size_t i = 0; i < count; i++) {
        int dtz = dtz_of_move(position, moves[i].move);
        REQUIRE(moves[i].assessment.dtz == dtz, position);
        REQUIRE(moves[i].assessment.result == result_of(position, dtz), position);
        best = merit(dtz) > merit(best) ? dtz : best;
    }
    REQUIRE(own->dtz == best && own->result == result_of(position, best), position);
    if (position->halfmove_clock + own->value.plies <= 2 * position->rule)
        REQUIRE(moves[0].assessment.value.plies == own->value.plies, position);
    else
        REQUIRE(moves[0].assessment.dtz == own->dtz, position);
}

static bool same_place(const mntb_position *a, const mntb_position *b)
{
    return a->side_to_move == b->side_to_move && a->castling == b->castling &&
           a->piece_count == b->piece_count && mntb_same_square(a->en_passant, b->en_passant) &&
           !memcmp(a->pieces, b->pieces, (size_t)a->piece_count * sizeof *a->pieces);
}

/* The game's own clocks are the judge here, and no table. */
static bool has_run_out(const mntb_position *position, bool mated)
{
    if (position->count_limit)
        return position->halfmove_clock > position->count_limit + mated;
    int limit = 2 * mntb_rule_of(position).moves;
    return limit && position->halfmove_clock >= limit + mated;
}

/* The winner follows `from`, and the loser plays his best move or, one time in four, any. */
static void play_out(mntb_tablebase *from, mntb_position position, bool must_be_in_time,
                     uint32_t *seed)
{
    static mntb_position game[LONGEST_GAME];
    int winner = position.side_to_move ^ (assessed(from, &position).value.outcome == MNTB_LOSS);
    for (int ply = 0;; ply++) {
        mntb_move moves[ROOM];
        uint32_t count = (uint32_t)mntb_legal_moves(&position, moves, ROOM);
        REQUIRE(ply < LONGEST_GAME, game);
        game[ply] = position;
        REQUIRE(!must_be_in_time || !has_run_out(&position, !count), game);
        if (!count)
            break;
        for (int earlier = 0; earlier < ply; earlier++)
            REQUIRE(!same_place(&game[earlier], &position), game);
        bool errs = position.side_to_move != winner && !random_below(seed, 4);
        position =
            after(&position,
                  errs ? moves[random_below(seed, count)]
                       : best_of(position.side_to_move == winner ? from : tablebase, &position));
    }
    REQUIRE(position.side_to_move != winner && mntb_in_check(&position, position.side_to_move),
            game);
}

static void check_line(mntb_tablebase *from, mntb_position position)
{
    mntb_move line[LONGEST_GAME];
    size_t length, counted;
    REQUIRE(!mntb_best_line(from, &position, line, LONGEST_GAME, &length, &error), &position);
    REQUIRE(!mntb_best_line(from, &position, NULL, 0, &counted, &error), &position);
    REQUIRE(length == counted && length <= LONGEST_GAME, &position);
    for (size_t ply = 0; ply < length; ply++) {
        REQUIRE(mntb_same_move(line[ply], best_of(from, &position)), &position);
        position = after(&position, line[ply]);
    }
    REQUIRE(!length || assessed(from, &position).value.plies == 0, &position);
}

static bool agrees(const mntb_assessment *part, const mntb_assessment *whole)
{
    return (part->result == MNTB_RESULT_UNKNOWN || part->result == whole->result) &&
           (!(part->known & MNTB_KNOWN_OUTCOME) || part->value.outcome == whole->value.outcome) &&
           (!(part->known & MNTB_KNOWN_PLIES) || part->value.plies == whole->value.plies) &&
           (!(part->known & MNTB_KNOWN_DTZ) || part->dtz == whole->dtz);
}

/* With tables missing, nothing that is said is false, and no move proves safer than the first. */
static void check_partial(mntb_tablebase *from, const mntb_position *position,
                          const mntb_assessment *own, const mntb_assessed_move *all, size_t count)
{
    mntb_assessment found;
    REQUIRE(mntb_assess(from, position, &found, NULL) || agrees(&found, own), position);
    mntb_assessed_move moves[ROOM];
    REQUIRE(!mntb_assess_moves(from, position, moves, ROOM, &(size_t){0}, &error), position);
    REQUIRE(mntb_same_move(moves[0].move, best_of(from, position)), position);
    mntb_result first = MNTB_RESULT_UNKNOWN;
    for (size_t i = 0; i < count; i++) {
        const mntb_assessed_move *same = all;
        while (!mntb_same_move(same->move, moves[i].move))
            same++;
        REQUIRE(agrees(&moves[i].assessment, &same->assessment), position);
        first = i ? first : same->assessment.result;
        mntb_result proved = moves[i].assessment.result;
        REQUIRE(proved == MNTB_RESULT_UNKNOWN || proved <= first, position);
    }
}

/* Beside `tablebase`, which has every table. */
static mntb_tablebase *only_dtm, *only_dtz, *only_own, *only_smaller;

static void check_position(const mntb_position *position, uint32_t *seed, tally *seen)
{
    mntb_assessment own = assessed(tablebase, position);
    mntb_assessed_move moves[ROOM];
    mntb_ranked_move ranked;
    size_t count;
    REQUIRE(!mntb_assess_moves(tablebase, position, moves, ROOM, &count, &error), position);
    REQUIRE(own.known == ALL_KNOWN, position);
    if (!count)
        return;
    if (position->rule > 0)
        check_definitions(position, &own, moves, count);
    REQUIRE(moves[0].assessment.result == own.result, position);
    REQUIRE(!mntb_rank_moves(tablebase, position, &ranked, 1, &count, &error), position);
    REQUIRE(mntb_same_move(ranked.move, moves[0].move), position);
    bool in_time = abs(own.result) == MNTB_RESULT_WIN;
    REQUIRE(mntb_judge_mate(tablebase, position, own.value, position->rule) ==
                (in_time ? MNTB_FIT_YES : MNTB_FIT_NO),
            position);

    mntb_tablebase *const all[] = {tablebase, only_dtz, only_dtm, only_own, only_smaller};
    for (int i = 0; i < 5; i++)
        check_partial(all[i], position, &own, moves, count);
    mntb_assessment by_dtz = assessed(only_dtz, position), by_dtm = assessed(only_dtm, position);
    REQUIRE(by_dtz.result == own.result && by_dtz.known & MNTB_KNOWN_DTZ, position);
    if (own.value.outcome) {
        int way = (int)random_below(seed, 3);
        check_line(all[way % 2], *position);
        play_out(all[way % 2], *position, in_time, seed);
        if (way == 2 && by_dtm.result == own.result && in_time)
            play_out(only_dtm, *position, true, seed);
    }

    mntb_position plain = *position;
    plain.castling = 0;
    plain.en_passant = mntb_square_at(0, 0);
    seen->changed_by_rights += assessed(tablebase, &plain).dtz != own.dtz;
    seen->cursed += own.result == MNTB_RESULT_CURSED_WIN;
    seen->not_shortest += moves[0].assessment.value.plies != own.value.plies;
    seen->unknown_by_dtm += by_dtm.result == MNTB_RESULT_UNKNOWN;
}

static void add_with_smaller(const mntb_ending *ending, mntb_tablebase *whole)
{
    add_ending_to(whole, ending);
    add_ending_to(tablebase, ending);
    mntb_buffer table = ending_bytes(*ending);
    ASSERT_OK(mntb_add_table_memory(only_own, table.bytes, table.size, NULL, &error));
    mntb_buffer_free(&table);
    mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS];
    for (int i = mntb_smaller_endings(ending, smaller); i--;)
        add_ending_to(only_smaller, &smaller[i]);
}

typedef enum rights {
    NO_RIGHTS,
    CASTLING,
    EN_PASSANT
} rights;

static bool give_rights(mntb_position *position, rights wanted)
{
    if (wanted == CASTLING)
        return (position->castling = (uint8_t)mntb_possible_castling(position));
    if (wanted == NO_RIGHTS)
        return true;
    mntb_square pawn = position->pieces[position->side_to_move ? 1 : 3].square;
    position->en_passant =
        mntb_square_at(pawn.file, pawn.rank + mntb_forward(position->side_to_move));
    return mntb_en_passant_is_possible(position);
}

static tally check_ending(mntb_ending ending, mntb_rule rule, rights wanted, int samples)
{
    mntb_tablebase **const partial[] = {&only_dtm, &only_dtz, &only_own, &only_smaller};
    for (int i = 0; i < 4; i++)
        ASSERT_OK(mntb_open(NULL, partial[i], &error) ||
                  mntb_set_max_men(*partial[i], MNTB_MAX_MEN, &error));
    mntb_ending dtz = dtz_ending_of(ending, rule);
    add_with_smaller(&ending, only_dtm);
    add_with_smaller(&dtz, only_dtz);
    tally seen = {0};
    for (uint32_t seed = 27; samples;) {
        mntb_position position = scattered_position(&ending, &seed);
        position.rule = rule;
        if (mntb_check_position(&position, NULL) || !give_rights(&position, wanted))
            continue;
        mntb_begin_count(&position);
        int left = position.count_limit ? position.count_limit - position.halfmove_clock
                                        : 2 * mntb_rule_of(&position).moves;
        if (random_below(&seed, 3))
            position.halfmove_clock += (int32_t)random_below(&seed, (uint32_t)left + 3);
        check_position(&position, &seed, &seen);
        samples--;
    }
    for (int i = 0; i < 4; i++)
        mntb_close(*partial[i]);
    return seen;
}

static void require_every_case(tally seen)
{
    cr_assert(seen.cursed && seen.not_shortest && seen.unknown_by_dtm, "%d, %d, %d", seen.cursed,
              seen.not_shortest, seen.unknown_by_dtm);
}

Test(clock, pieces)
{
    require_every_case(check_ending(ending_of(NULL, "KQvKR", BOARD(4, 5)), 5, NO_RIGHTS, 400));
    require_every_case(check_ending(ending_of(NULL, "KNvKR", BOARD(5, 4)), 2, NO_RIGHTS, 400));
}

Test(clock, pawns)
{
    require_every_case(check_ending(ending_of(NULL, "KPvKP", BOARD(4, 5)), 3, NO_RIGHTS, 500));
    require_every_case(check_ending(ending_of(NULL, "KvKP", BOARD(5, 7)), 6, NO_RIGHTS, 300));
}

Test(clock, en_passant)
{
    for (mntb_rule rule = 1; rule < 5; rule += 3)
        cr_assert_gt(check_ending(ending_of(NULL, "KPvKP", BOARD(3, 5)), rule, EN_PASSANT, 300)
                         .changed_by_rights,
                     0);
}

Test(clock, castling)
{
    cr_assert_gt(
        check_ending(ending_of(NULL, "KQvKR", BOARD(7, 4)), 3, CASTLING, 600).changed_by_rights, 0);
}

/* A pawn's move zeroes, and keeps the right. */
Test(clock, castling_after_a_zeroing_move)
{
    cr_assert_gt(
        check_ending(ending_of(NULL, "KRvKP", BOARD(7, 4)), 4, CASTLING, 200).changed_by_rights, 0);
    cr_assert_gt(check_ending(ending_of(NULL, "KRPvK", BOARD(7, 3)), 1, CASTLING, 30).cursed, 0);
}

/* On a long board a capture or a promotion often starts a count that is too short. */
Test(clock, makruks_count)
{
    require_every_case(
        check_ending(ending_of(NULL, "KRvKN", BOARD(3, 12)), MNTB_MAKRUK, NO_RIGHTS, 400));
    mntb_variant *makruk;
    ASSERT_OK(mntb_new_variant("makruk", &makruk, &error));
    cr_assert_gt(
        check_ending(ending_of(makruk, "KRPvK", BOARD(8, 8)), MNTB_OWN_RULE, NO_RIGHTS, 200)
            .not_shortest,
        0);
    mntb_free_variant(makruk);
}

Test(clock, aseans_count_with_the_fifty_move_rule)
{
    mntb_variant *asean;
    ASSERT_OK(mntb_new_variant("asean", &asean, &error));
    require_every_case(
        check_ending(ending_of(asean, "KRvKQ", BOARD(8, 8)), MNTB_OWN_RULE, NO_RIGHTS, 200));
    mntb_free_variant(asean);
}

/* ---- Known cases on 8x8 ---- */

static bool plays(const char *fen, mntb_result result, const char *choices)
{
    mntb_position position = parsed(fen);
    char text[MNTB_MOVE_TEXT_SIZE];
    ASSERT_OK(mntb_format_move(&position, best_of(tablebase, &position), MNTB_UCI, text, &error));
    return assessed(tablebase, &position).result == result && (!choices || strstr(choices, text));
}

static void add_both(const char *material)
{
    mntb_ending ending = ending_of(NULL, material, BOARD(8, 8));
    add_ending(ending);
    add_ending(dtz_ending_of(ending, MNTB_FIFTY_MOVES));
}

/* The results and moves are those of Syzygy's tables. */
Test(clock, the_win_is_kept_at_the_end_of_the_clock)
{
    add_ending(ending_of(NULL, "KPvK", BOARD(8, 8)));
    cr_assert(plays("7k/8/8/8/4K3/8/P7/8 w - - 99 120", MNTB_RESULT_WIN, "a2a4"));
    add_both("KPvK");
    cr_assert(plays("7k/8/8/8/4K3/8/P7/8 w - - 99 120", MNTB_RESULT_WIN, "a2a4"));
    cr_assert(plays("8/8/8/1k6/8/8/K5P1/8 w - - 99 120", MNTB_RESULT_CURSED_WIN, NULL));
    mntb_position position = parsed("8/8/8/8/3K4/6k1/1P6/8 w - - 0 1");
    cr_assert_eq(assessed(tablebase, &position).dtz, 1);
    add_both("KQPvK");
    cr_assert(plays("8/8/8/8/8/4k3/P7/K6Q w - - 99 40", MNTB_RESULT_WIN, "a2a3 a2a4"));
    add_both("KQvKB");
    cr_assert(plays("1K1b4/8/8/8/8/5k2/1Q6/8 w - - 90 1", MNTB_RESULT_WIN, "b2b3 b2b7 b2c3"));
    add_both("KRvKP");
    cr_assert(plays("1k6/8/8/R6K/8/5p2/8/8 w - - 95 100", MNTB_RESULT_WIN, "h5g4 a5f5 a5a3"));
}

Test(clock, a_running_count_curses_a_win)
{
    mntb_variant *makruk;
    ASSERT_OK(mntb_new_variant("makruk", &makruk, &error));
    add_table(BOARD(8, 8));
    mntb_position position;
    ASSERT_OK(mntb_parse_variant_position(makruk, "8/8/8/8/8/2k5/1R6/K7 w - 32 30 40", NULL,
                                          &position, &error));
    mntb_assessment found = assessed(tablebase, &position);
    cr_assert(found.result == MNTB_RESULT_CURSED_WIN && found.dtz == found.value.plies);
    position.rule = MNTB_NO_RULE;
    cr_assert_eq(assessed(tablebase, &position).result, MNTB_RESULT_WIN);
    mntb_free_variant(makruk);
}

static bool is(const char *fen, mntb_outcome outcome, int32_t plies, mntb_result result, int dtz)
{
    mntb_position position = parsed(fen);
    mntb_assessment found = assessed(tablebase, &position);
    size_t length;
    ASSERT_OK(mntb_best_line(tablebase, &position, NULL, 0, &length, &error));
    return found.known == ALL_KNOWN && found.value.outcome == outcome &&
           found.value.plies == plies && found.result == result && found.dtz == dtz &&
           length == (plies > 0);
}

Test(clock, mate_stalemate_and_mate_in_one_need_no_table)
{
    cr_assert(is("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", MNTB_WIN, 1, MNTB_RESULT_WIN, 1));
    cr_assert(
        is("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 100 90", MNTB_WIN, 1, MNTB_RESULT_CURSED_WIN, 1));
    cr_assert(plays("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", MNTB_RESULT_WIN, "a1a8"));
    cr_assert(is("R5k1/5ppp/8/8/8/8/5PPP/6K1 b - - 120 90", MNTB_LOSS, 0, MNTB_RESULT_LOSS, -1));
    cr_assert(is("7k/5Q2/8/8/8/8/PPPPPPPP/K7 b", MNTB_DRAW, -1, MNTB_RESULT_DRAW, 0));
    cr_assert(is("7k/5Q2/6K1/8/8/8/8/8 w", MNTB_WIN, 1, MNTB_RESULT_WIN, 1));

    mntb_position position = parsed("6k1/5pp1/7p/8/8/8/5PPP/R5K1 w");
    mntb_assessment found;
    ASSERT_FAILS(mntb_assess(tablebase, &position, &found, &error), MNTB_UNSUPPORTED_MATERIAL,
                 "KRPPPvKPPP");
    ASSERT_FAILS(mntb_best_line(tablebase, &position, NULL, 0, &(size_t){0}, &error),
                 MNTB_UNSUPPORTED_MATERIAL, "KRPPPvKPPP");
    position = parsed(CAPABLANCA);
    ASSERT_FAILS(mntb_assess(tablebase, &position, &found, &error), MNTB_MISSING_TABLE, "KRvK-8x8");
}

Test(clock, a_table_for_one_rule_is_not_used_for_another)
{
    mntb_ending ending = ending_of(NULL, "KPvK", BOARD(4, 6));
    write_ending(NULL, dtz_ending_of(ending, 5));
    mntb_position position = parsed("3k/4/4/4/P3/K3 w");
    mntb_assessment found;
    position.rule = 6;
    ASSERT_FAILS(mntb_assess(tablebase, &position, &found, &error), MNTB_MISSING_TABLE, "KPvK-4x6");
    position.rule = 5;
    cr_assert(assessed(tablebase, &position).known & MNTB_KNOWN_DTZ);
}
