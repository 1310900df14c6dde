/* The kept certificate for all boards against real tables, and against real play. */
#include "base/random.h"
#include "subject.h"
#include "theory/prove/check/boards_cells.h"
#include "theory/prove/check/parts.h"

static void compare_every_position(int files, int ranks)
{
    subject s = open_subject('m', files, ranks);
    proof_boards_claim claim = s.certificate.boards.claim;
    uint64_t area = (uint64_t)mntb_area(s.board);
    int exact = 0;
    for (uint64_t number = 0; number < area * area * area; number++) {
        proof_position p = position_number(s.board, number);
        if (!legal_with_white_to_move(&p))
            continue;
        int moves = real_moves(&s, p), bound = proof_boards_upper_bound(&s.certificate.boards, p);
        if (PROOF_MOVE * moves > bound ||
            bound > PROOF_MOVE * ranks + 2 * claim.slope * files + claim.narrow)
            cr_assert_fail("%dx%d: %d moves, certified %d/3", files, ranks, moves, bound);
        exact += moves == bound / PROOF_MOVE;
    }
    cr_assert_gt(exact, 0);
    close_subject(&s);
}

Test(all_boards, the_bound_holds_at_every_position)
{
    static const mntb_board boards[] = {{3, 3},   {3, 26}, {20, 3}, {8, 8},
                                        {11, 11}, {7, 19}, {17, 6}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
        compare_every_position(boards[i].files, boards[i].ranks);
}

/* The checker comes to positions with Black far to the left first, so this is quick. */
Test(all_boards, an_entry_that_is_false_by_one_move_is_caught)
{
    subject s = open_subject('m', 12, 9);
    proof_boards *boards = &s.certificate.boards;
    int8_t *tables[] = {boards->chase, boards->turn};
    for (int trial = 0; trial < 6; trial++) {
        proof_position p = {12, 9, {8 + trial / 2 % 2, 8 - trial}, {11, 1}, {0, 4 + trial % 3}};
        int ahead = 2 * boards->claim.slope * (p.files - 1 - p.king.file);
        int prices[] = {ahead + PROOF_MOVE * ranks_ahead(p),
                        ahead + PROOF_MOVE * larger(p.king.rank, ranks_ahead(p))};
        int8_t *entry = tables[trial % 2] + board_cell(p, boards->files, boards->ranks),
               kept = *entry;
        *entry = (int8_t)(PROOF_MOVE * (real_moves(&s, p) - 1) - prices[trial % 2]);
        proof_reason reason;
        cr_assert_not(
            proof_check_boards_upper(boards, (proof_progress){0}, &(proof_theorem){0}, &reason),
            "trial %d", trial);
        *entry = kept;
    }
    close_subject(&s);
}

/* White's half is checked as in version 3, and slow.py checks the whole. */
Test(all_boards, blacks_half_of_version_2_still_checks)
{
    proof_certificate old;
    read_certificate(TESTS_DIR "/prove/fixtures/version-2.proof", &old);
    proof_reason reason;
    cr_assert(
        proof_check_version_2_lower(&old.boards, (proof_progress){0}, &(proof_theorem){0}, &reason),
        "%s", reason.text);
    proof_free(&old);
}

/* ---- Black's hold, played out ---- */

enum {
    SIDE = 2001,
    HOME = SIDE / 2,
    ROOK_RANGE = 12
};

typedef struct line {
    proof_position position;
    int standing;
} line;

static int price_of(proof_position p, int slope)
{
    int files = abs(p.black.file - HOME), ranks = abs(p.black.rank - HOME);
    return 2 * slope * larger(files, ranks) + PROOF_MOVE * smaller(files, ranks);
}

/* The position stays turned as its drift is, which a square board with home in the centre allows.
 */
static line best_reply(const proof_boards *boards, proof_position p)
{
    line best = {p, -PROOF_UNBOUNDED};
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = p;
        next.black = step(p.black, direction);
        if (same(next.black, next.rook) && !kings_touch(&next))
            return (line){next, PROOF_UNBOUNDED};
        drift d = {next.black.file - HOME, next.black.rank - HOME};
        turn_drift(&d, &next);
        size_t codes = axis_codes(boards->plane);
        int entry = (int)boards->hold[drift_code(d, boards->drift) * codes * codes +
                                      board_cell(next, boards->plane, boards->plane)];
        int standing = entry == PROOF_NO_ENTRY ? -PROOF_UNBOUNDED
                                               : entry - price_of(next, boards->claim.slope);
        if (legal_with_white_to_move(&next) && standing > best.standing)
            best = (line){next, standing};
    }
    return best;
}

/* White mostly takes what leaves Black the least, and is drawn to Black's king. */
static line next_line(const proof_boards *boards, proof_position p, uint64_t *seed)
{
    line chosen = {0};
    int least = PROOF_UNBOUNDED;
    for (int move = 0; move < KING_DIRECTIONS * (1 + ROOK_RANGE); move++) {
        proof_position next = p;
        int direction = move % KING_DIRECTIONS, length = move / KING_DIRECTIONS;
        if (length == 0)
            next.king = step(p.king, direction);
        for (; length > 0 && is_straight(direction) && !same(next.rook, p.king); length--)
            next.rook = step(next.rook, direction);
        if (length > 0 || same(next.rook, next.king) || kings_touch(&next))
            continue;
        line reply = best_reply(boards, next);
        int score = reply.standing + mntb_random_below(seed, 4) +
                    abs(next.king.file - p.black.file) + abs(next.king.rank - p.black.rank);
        if (score < least) {
            least = score;
            chosen = reply;
        }
    }
    return chosen;
}

Test(all_boards, black_keeps_his_standing_far_past_the_samples)
{
    proof_certificate certificate;
    read_kept('m', &certificate);
    int furthest = 0;
    for (uint64_t game = 0; game < 10; game++) {
        uint64_t seed = game;
        proof_position start = {
            SIDE, SIDE, {HOME - 20, HOME - 3 * (int)game}, {HOME + 9, HOME + 30}, {HOME, HOME}};
        line now = next_line(&certificate.boards, start, &seed);
        for (int move = 0; move < 900; move++) {
            line next = next_line(&certificate.boards, now.position, &seed);
            cr_assert_geq(next.standing, now.standing - PROOF_MOVE);
            now = next;
        }
        furthest = larger(furthest, now.position.black.file - HOME);
    }
    cr_assert_gt(furthest, 2 * longest_drift(certificate.boards.drift).files);
    proof_free(&certificate);
}
