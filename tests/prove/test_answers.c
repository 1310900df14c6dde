/* Answers past the tables, against real tables. */
#include "base/random.h"
#include "subject.h"
#include "theory/answers/answers.h"
#include "theory/answers/clamp.h"
#include "theory/answers/promise.h"

/* Short mates are rare, so the pieces are mostly near to a corner or to each other. */
static int random_line(uint64_t *seed, int lines, int other)
{
    int offset = mntb_random_below(seed, 1 + mntb_random_below(seed, lines));
    int lines_to_try[] = {offset, lines - 1 - offset, other + offset / 4, other - offset / 4};
    return larger(0, smaller(lines_to_try[mntb_random_below(seed, 4)], lines - 1));
}

static proof_position random_position(mntb_board board, uint64_t *seed)
{
    for (;;) {
        proof_position p = {.files = board.files, .ranks = board.ranks};
        proof_square *pieces[] = {&p.black, &p.king, &p.rook};
        for (int i = 0; i < 3; i++)
            *pieces[i] = (proof_square){random_line(seed, p.files, p.black.file),
                                        random_line(seed, p.ranks, p.black.rank)};
        if (legal_with_white_to_move(&p))
            return p;
    }
}

/* The control shows that distances do differ past the horizon. */
static void compare_with_small_board(mntb_board large_board, mntb_board small_board)
{
    subject large = open_subject('m', large_board.files, large_board.ranks);
    subject small = open_subject('m', small_board.files, small_board.ranks);
    int exact = 0, different = 0;
    for (int trial = 0; trial < 100000; trial++) {
        proof_position p = random_position(large_board, &large.seed);
        clamped_position q = clamp_position(p, small_board.files, small_board.ranks);
        int real = real_moves(&large, p), clamped = real_moves(&small, q.position);
        if (real != clamped && smaller(real, clamped) <= q.horizon)
            cr_assert_fail("%d moves, and %d clamped with a horizon of %d", real, clamped,
                           q.horizon);
        exact += real == q.horizon;
        different += real != clamped;
    }
    cr_assert(exact > 50 && different > 50, "%d at the horizon, %d different", exact, different);
    close_subject(&large);
    close_subject(&small);
}

Test(answers, clamping_keeps_every_mate_within_its_horizon)
{
    compare_with_small_board((mntb_board){23, 26}, (mntb_board){12, 16});
    compare_with_small_board((mntb_board){70, 4}, (mntb_board){21, 4});
}

Test(answers, a_promise_is_never_too_low_nor_above_the_theorem)
{
    static const mntb_board boards[] = {{9, 9}, {22, 21}, {10, 40}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        subject s = open_subject('m', boards[i].files, boards[i].ranks);
        int m = smaller(s.board.files, s.board.ranks), n = larger(s.board.files, s.board.ranks);
        for (int trial = 0; trial < 50000; trial++) {
            proof_position p = random_position(s.board, &s.seed);
            int promise = promised_moves(&s.certificate.boards, p);
            if (promise < real_moves(&s, p) ||
                3 * promise > 3 * n + 4 * m + s.certificate.boards.claim.upper)
                cr_assert_fail("%d moves, promised %d", real_moves(&s, p), promise);
        }
        close_subject(&s);
    }
}

/* ---- Whole answers, on boards just past those that are solved unasked ---- */

static mntb_position position_of(mntb_board board, proof_position p, int side_to_move)
{
    return mntb_krk_position(
        board, (mntb_krk){square_of(p.king), square_of(p.rook), square_of(p.black)}, side_to_move);
}

static void expect_true(mntb_assessment given, mntb_value real)
{
    bool agrees = given.known & MNTB_KNOWN_PLIES
                      ? given.value.plies == real.plies
                      : given.known & THEORY_KNOWN_BOUND && given.value.plies >= real.plies;
    if (!agrees || given.value.outcome != real.outcome)
        cr_assert_fail("%d plies, given as %d", real.plies, given.value.plies);
}

Test(answers, agree_with_the_real_table_in_every_move)
{
    const mntb_table_id table = {NULL, {6, 270}, "KRvK"};
    mntb_tablebase *real, *bare;
    cr_assert(!mntb_open(NULL, &real, NULL) && !mntb_open(NULL, &bare, NULL));
    cr_assert_eq(mntb_generate(real, &table, &(mntb_generate_options){.threads = 1}, NULL),
                 MNTB_OK);
    cr_assert_eq(theory_solve_small_table(bare, table.board, (mntb_progress){0}, NULL), MNTB_OK);
    theory *answers = theory_open(bare);
    mntb_buffer moves = {0};
    uint64_t seed = 31;
    int exact = 0, bounded = 0;
    for (int trial = 0; trial < 200; trial++) {
        mntb_position position =
            position_of(table.board, random_position(table.board, &seed), trial % 2);
        cr_assert(theory_answers_for(bare, &position) && !theory_answers_for(real, &position));
        mntb_assessment own;
        mntb_value value;
        size_t count;
        cr_assert_eq(theory_assess(answers, &position, &own, &moves, NULL), MNTB_OK);
        cr_assert_eq(mntb_probe(real, &position, &value, NULL), MNTB_OK);
        expect_true(own, value);
        *(own.known & MNTB_KNOWN_PLIES ? &exact : &bounded) += 1;
        cr_assert_eq(mntb_rank_moves(real, &position, NULL, 0, &count, NULL), MNTB_OK);
        cr_assert_eq(moves.size, count * sizeof(mntb_assessed_move));
        for (const mntb_assessed_move *move = (void *)moves.bytes; count-- > 0; move++) {
            mntb_position next = position;
            if (mntb_play_move(&next, move->move, NULL) || mntb_probe(real, &next, &value, NULL))
                cr_assert_fail("a move is not legal");
            expect_true(move->assessment,
                        (mntb_value){-value.outcome, value.plies + (value.outcome != MNTB_DRAW)});
        }
    }
    cr_assert(exact > 20 && bounded > 20, "%d exact, %d bounded", exact, bounded);
    mntb_buffer_free(&moves);
    theory_close(answers);
    mntb_close(real);
    mntb_close(bare);
}

/* With no table at all. Black moves at random, since the line tries only one defence. */
Test(answers, the_first_move_mates_within_the_bound)
{
    static const mntb_board boards[] = {{41, 41}, {70, 24}, {3, 540}};
    mntb_tablebase *bare;
    cr_assert_eq(mntb_open(NULL, &bare, NULL), MNTB_OK);
    theory *answers = theory_open(bare);
    mntb_buffer moves = {0};
    for (uint64_t game = 0, seed = 5; game < 9; game++) {
        mntb_board board = boards[game % 3];
        mntb_position position = position_of(board, random_position(board, &seed), MNTB_WHITE);
        for (int32_t before = INT32_MAX; before > 0;) {
            mntb_assessment own;
            if (theory_assess(answers, &position, &own, &moves, NULL) ||
                own.value.outcome == MNTB_DRAW || own.value.plies >= before)
                cr_assert_fail("%d plies, after %d", own.value.plies, before);
            before = own.value.plies;
            int count = (int)(moves.size / sizeof(mntb_assessed_move));
            int choice =
                count && position.side_to_move && game >= 3 ? mntb_random_below(&seed, count) : 0;
            if (count &&
                mntb_play_move(&position, ((mntb_assessed_move *)moves.bytes)[choice].move, NULL))
                cr_assert_fail("a move is not legal");
        }
        mntb_assessment last;
        cr_assert(!mntb_assess(bare, &position, &last, NULL) && last.value.plies == 0);
    }
    mntb_buffer_free(&moves);
    theory_close(answers);
    mntb_close(bare);
}
