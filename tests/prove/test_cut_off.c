/* The cut-off lemma of docs/proofs.md, tried on the checker's classes: shortening a gap changes
 * nothing that one move and its reply can reach. */
#include "outcomes.h"
#include "theory/prove/check/width_cells.h"

#include <criterion/criterion.h>

enum {
    FILES = 3
};

static long width_cell(const void *shape, proof_position p)
{
    return (long)cell_of(p, *(const proof_shape *)shape);
}

static int shortened(int gap, int longest)
{
    return gap <= longest ? gap : longest - (gap - longest) % 2;
}

/* Whether some position with gaps at most `margin` past their thresholds stands for p. */
static bool has_stand_in(proof_position p, proof_shape shape, int margin)
{
    int low = smaller(p.king.rank, p.black.rank), high = larger(p.king.rank, p.black.rank);
    int new_low = shortened(low, shape.ends + margin);
    int new_high = new_low + shortened(high - low, shape.kings + margin);
    proof_position q = p;
    q.ranks = new_high + shortened(p.ranks - 1 - high, shape.ends + margin) + 1;
    q.king.rank = p.king.rank == low ? new_low : new_high;
    q.black.rank = p.black.rank == low ? new_low : new_high;
    for (q.rook.rank = 0; q.rook.rank < q.ranks; q.rook.rank++)
        if (legal_with_white_to_move(&q) && cell_of(q, shape) == cell_of(p, shape) &&
            is_matched(p, q, width_cell, &shape) && is_matched(q, p, width_cell, &shape))
            return true;
    return false;
}

static int count_without_stand_in(proof_shape shape, int margin)
{
    unsigned seed = 6;
    int missing = 0;
    for (int trial = 0; trial < 20000; trial++) {
        proof_position p = {.files = FILES, .ranks = 10 + rand_r(&seed) % 50};
        proof_square *pieces[] = {&p.king, &p.rook, &p.black};
        for (int i = 0; i < 3; i++)
            *pieces[i] = (proof_square){rand_r(&seed) % FILES, rand_r(&seed) % p.ranks};
        missing += legal_with_white_to_move(&p) && !has_stand_in(p, shape, margin);
    }
    return missing;
}

Test(cut_off, three_past_the_threshold_is_enough)
{
    cr_assert_eq(count_without_stand_in((proof_shape){5, 5, 2}, 3), 0);
    cr_assert_eq(count_without_stand_in((proof_shape){10, 7, 3}, 3), 0);
}

Test(cut_off, two_past_it_is_not)
{
    cr_assert_gt(count_without_stand_in((proof_shape){5, 5, 2}, 2), 0);
}
