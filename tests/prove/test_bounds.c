/* The kept certificates against real tables, on boards much longer than any that the search saw. */
#include "subject.h"
#include "support/slow.h"
#include "theory/prove/check/width_cells.h"

static void read_width(int files, proof_certificate *certificate)
{
    read_kept((char)('0' + files), certificate);
}

static subject open_width(int files, int ranks)
{
    return open_subject((char)('0' + files), files, ranks);
}

static proof_position random_position(subject *s)
{
    for (;;) {
        s->seed = s->seed * 6364136223846793005U + 1442695040888963407U;
        proof_position p = position_number(s->board, s->seed >> 24);
        if (legal_with_white_to_move(&p))
            return p;
    }
}

/* Returns the lower bound. */
static int expect_between_bounds(const subject *s, proof_position p)
{
    int moves = real_moves(s, p), lower = proof_width_lower_bound(&s->certificate.width, p);
    int upper = proof_width_upper_bound(&s->certificate.width, p);
    if (moves < lower || moves > upper || upper > p.ranks + s->certificate.width.claim.offset)
        cr_assert_fail("%dx%d: %d moves, certified from %d to %d", p.files, p.ranks, moves, lower,
                       upper);
    return lower;
}

static void compare_every_position(int files, int ranks)
{
    subject s = open_width(files, ranks);
    uint64_t area = (uint64_t)mntb_area(s.board);
    int longest = 0;
    for (uint64_t number = 0; number < area * area * area; number++) {
        proof_position p = position_number(s.board, number);
        if (legal_with_white_to_move(&p))
            longest = larger(longest, expect_between_bounds(&s, p));
    }
    cr_assert_eq(longest, ranks + s.certificate.width.claim.offset);
    close_subject(&s);
}

Test(bounds, enclose_every_distance_on_long_boards)
{
    compare_every_position(3, 70);
    compare_every_position(3, 71);
    compare_every_position(4, quick_or_slow(33, 65));
}

Test(bounds, enclose_sampled_distances_at_every_width)
{
    for (int files = 3; files <= 8; files++) {
        subject s = open_width(files, files <= 4 ? 200 + files : quick_or_slow(70, 120) + files);
        for (int i = 0; i < 50000; i++)
            expect_between_bounds(&s, random_position(&s));
        close_subject(&s);
    }
}

Test(bounds, each_theorem_starts_as_early_as_it_can)
{
    for (int files = 3; files <= 8; files++) {
        proof_certificate certificate;
        read_width(files, &certificate);
        proof_claim claim = certificate.width.claim;
        for (int ranks = claim.from - 1; ranks <= claim.from + 1; ranks++) {
            int32_t plies = 0;
            mntb_position longest;
            cr_assert_eq(mntb_find_longest(&(mntb_table_id){NULL, {files, ranks}, "KRvK"},
                                           &(mntb_generate_options){.threads = 1}, &plies, &longest,
                                           NULL),
                         MNTB_OK);
            int moves = (plies + 1) / 2;
            cr_assert_eq(moves == ranks + claim.offset, ranks >= claim.from);
        }
        proof_free(&certificate);
    }
}

Test(bounds, the_families_attain_the_bound)
{
    for (int ranks = 150; ranks <= 151; ranks++) {
        subject s = open_width(3, ranks);
        proof_theorem theorem;
        proof_reason reason;
        cr_assert(proof_check(&s.certificate, (proof_progress){0}, &theorem, &reason), "%s",
                  reason.text);
        proof_family family = theorem.families[ranks % 2];
        proof_position p = family.first;
        proof_square *pieces[] = {&p.king, &p.rook, &p.black};
        for (int i = 0; i < 3; i++)
            pieces[i]->rank += pieces[i]->rank > family.seam ? ranks - p.ranks : 0;
        cr_assert_eq(real_moves(&s, p), ranks + theorem.claim.offset);
        close_subject(&s);
    }
}

/* Changes one entry so that it is wrong by one move about a position of a long board. */
static void expect_falsehoods_caught(bool upper)
{
    subject s = open_width(3, 61);
    proof_width *c = &s.certificate.width;
    for (int trial = 0; trial < 12; trial++) {
        proof_position p = random_position(&s);
        int8_t *entry = upper ? (trial % 2 ? c->chase : c->opening) + cell_of(p, c->upper)
                              : c->defence + cell_of(p, c->lower);
        int price = upper && trial % 2 == 0 ? p.ranks : p.ranks - 1 - p.king.rank;
        int8_t kept = *entry;
        *entry = (int8_t)(real_moves(&s, p) + (upper ? -1 : 1) - price);
        proof_theorem theorem;
        proof_reason reason;
        cr_assert_not(proof_check(&s.certificate, (proof_progress){0}, &theorem, &reason),
                      "trial %d", trial);
        *entry = kept;
    }
    close_subject(&s);
}

Test(bounds, a_false_upper_entry_is_caught)
{
    expect_falsehoods_caught(true);
}

Test(bounds, a_false_lower_entry_is_caught)
{
    expect_falsehoods_caught(false);
}

Test(bounds, the_greatest_shape_is_counted_past_32_bits)
{
    cr_assert_eq(table_cells(26, (proof_shape){64, 64, 31}), UINT64_C(937758094416));
}
