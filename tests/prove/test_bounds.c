/* The kept certificates against real tables, on boards much longer than any that the search saw. */
#include "generate/on_demand.h"
#include "prove/check/width_cells.h"
#include "retrograde/solve.h"

#include <criterion/criterion.h>
#include <stdio.h>

typedef struct subject {
    proof_certificate certificate;
    mntb_tablebase *tablebase;
    mntb_board board;
    uint64_t seed;
} subject;

static void read_kept(int files, proof_certificate *certificate)
{
    static char bytes[1 << 22];
    char path[sizeof TESTS_DIR + 48];
    snprintf(path, sizeof path, TESTS_DIR "/../tables/KRvK-%dxn.proof", files);
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot open %s", path);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    proof_reason reason;
    cr_assert_eq(proof_read(bytes, size, certificate, &reason), PROOF_VALID, "%s", reason.text);
}

static subject open_subject(int files, int ranks)
{
    subject s = {.board = {files, ranks}, .seed = (uint64_t)ranks};
    read_kept(files, &s.certificate);
    cr_assert_eq(mntb_open(NULL, &s.tablebase, NULL), MNTB_OK);
    mntb_ending ending = mntb_krk_ending(s.board);
    cr_assert_eq(on_demand_solve(s.tablebase, &ending, &(on_demand_options){.threads = 1}, NULL),
                 MNTB_OK);
    return s;
}

static void close_subject(subject *s)
{
    proof_free(&s->certificate);
    mntb_close(s->tablebase);
}

static mntb_square square_of(proof_square square)
{
    return mntb_square_at(square.file, square.rank);
}

static int real_moves(const subject *s, proof_position p)
{
    mntb_krk krk = {square_of(p.king), square_of(p.rook), square_of(p.black)};
    mntb_position position = mntb_krk_position(s->board, krk, MNTB_WHITE);
    mntb_value value;
    if (mntb_probe(s->tablebase, &position, &value, NULL) != MNTB_OK || value.outcome != MNTB_WIN)
        cr_assert_fail("a legal position is not won");
    return (value.plies + 1) / 2;
}

static proof_square square_number(mntb_board board, int number)
{
    return (proof_square){number % board.files, number / board.files};
}

static proof_position position_number(mntb_board board, uint64_t number)
{
    uint64_t area = (uint64_t)mntb_area(board);
    return (proof_position){board.files, board.ranks,
                            square_number(board, (int)(number / area / area % area)),
                            square_number(board, (int)(number % area)),
                            square_number(board, (int)(number / area % area))};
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
    int moves = real_moves(s, p), lower = proof_lower_bound(&s->certificate, p);
    int upper = proof_upper_bound(&s->certificate, p);
    if (moves < lower || moves > upper || upper > p.ranks + s->certificate.claim.offset)
        cr_assert_fail("%dx%d: %d moves, certified from %d to %d", p.files, p.ranks, moves, lower,
                       upper);
    return lower;
}

static void compare_every_position(int files, int ranks)
{
    subject s = open_subject(files, ranks);
    uint64_t area = (uint64_t)mntb_area(s.board);
    int longest = 0;
    for (uint64_t number = 0; number < area * area * area; number++) {
        proof_position p = position_number(s.board, number);
        if (legal_with_white_to_move(&p))
            longest = larger(longest, expect_between_bounds(&s, p));
    }
    cr_assert_eq(longest, ranks + s.certificate.claim.offset);
    close_subject(&s);
}

Test(bounds, enclose_every_distance_on_long_boards)
{
    compare_every_position(3, 70);
    compare_every_position(3, 71);
    compare_every_position(4, 65);
}

Test(bounds, enclose_sampled_distances_at_every_width)
{
    for (int files = 3; files <= 8; files++) {
        subject s = open_subject(files, files <= 4 ? 200 + files : 120 + files);
        for (int i = 0; i < 50000; i++)
            expect_between_bounds(&s, random_position(&s));
        close_subject(&s);
    }
}

Test(bounds, each_theorem_starts_as_early_as_it_can)
{
    for (int files = 3; files <= 8; files++) {
        proof_certificate certificate;
        read_kept(files, &certificate);
        proof_claim claim = certificate.claim;
        for (int ranks = claim.from - 1; ranks <= claim.from + 1; ranks++) {
            mntb_ending ending = mntb_krk_ending((mntb_board){files, ranks});
            mntb_longest_win wins[2];
            cr_assert_eq(
                mntb_solve_longest(&ending, &(mntb_solve_options){.threads = 1}, wins, NULL),
                MNTB_OK);
            int moves = (wins[MNTB_WHITE].plies + 1) / 2;
            cr_assert_eq(moves == ranks + claim.offset, ranks >= claim.from);
        }
        proof_free(&certificate);
    }
}

Test(bounds, the_families_attain_the_bound)
{
    for (int ranks = 150; ranks <= 151; ranks++) {
        subject s = open_subject(3, ranks);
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
    subject s = open_subject(3, 61);
    proof_certificate *c = &s.certificate;
    for (int trial = 0; trial < 12; trial++) {
        proof_position p = random_position(&s);
        int8_t *entry = upper ? (trial % 2 ? c->chase : c->opening) + cell_of(p, c->upper)
                              : c->defence + cell_of(p, c->lower);
        int potential = upper && trial % 2 == 0 ? p.ranks : p.ranks - 1 - p.king.rank;
        int8_t kept = *entry;
        *entry = (int8_t)(real_moves(&s, p) + (upper ? -1 : 1) - potential);
        proof_theorem theorem;
        proof_reason reason;
        cr_assert_not(proof_check(c, (proof_progress){0}, &theorem, &reason), "trial %d", trial);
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
