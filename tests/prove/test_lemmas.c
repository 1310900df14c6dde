/* The C checker's cells and samples have the properties that Coq proves of its own. Each test has
 * a control, in which a threshold is one too low. */
#include "base/random.h"
#include "outcomes.h"
#include "theory/prove/check/boards_cells.h"

#include <criterion/criterion.h>

/* ---- Stretching ---- */

typedef struct stretching {
    proof_axis_shape files, ranks;
    gap_range file_gaps, rank_gaps;
} stretching;

static const proof_axis_shape COARSEST = {2, 4, 2, 0}, KEPT_FILES = {3, 4, 2, 0},
                              KEPT_RANKS = {4, 6, 3, 1}, PLANE = {0, 5, 2, 0};

static stretching stretching_of(proof_axis_shape files, proof_axis_shape ranks)
{
    gap_range (*gaps)(proof_axis_shape) = files.ends ? board_gaps : plane_gaps;
    return (stretching){files, ranks, gaps(files), gaps(ranks)};
}

/* The conditions read the cells of reflections too. */
static long both_cells(const void *shapes, proof_position p)
{
    const stretching *s = shapes;
    return (long)(board_cell(p, s->files, s->ranks) +
                  31 * board_cell(mirrored(upside_down(p)), s->files, s->ranks));
}

/* Each gap is as often short as long, and some axes have only three lines. */
static placing random_placing(uint64_t *seed, gap_range gaps)
{
    for (;;) {
        int length[3];
        for (int i = 0; i < 3; i++)
            length[i] = mntb_random_below(seed, (int[]){2, 10, 30}[mntb_random_below(seed, 3)]);
        placing p =
            placing_of((axis_sample){mntb_random_below(seed, 2) ? length[0] : -length[0],
                                     gaps.least_end + length[1], gaps.least_end + length[2], 0});
        p.rook = mntb_random_below(seed, p.lines);
        if (p.lines >= PROOF_LEAST_LINES)
            return p;
    }
}

/* The samples whose gaps are those of p, cut to length. */
static int list_shortened(placing p, gap_range gaps, placing *found)
{
    int count = 0, above = p.lines - 1 - larger(p.king, p.black);
    for (axis_sample at = first_sample(gaps); is_sample(at, gaps); at = next_sample(at, gaps))
        if (at.lead == clamped(p.black - p.king, gaps.long_between) &&
            at.below == smaller(smaller(p.king, p.black), gaps.long_end) &&
            at.above == smaller(above, gaps.long_end))
            found[count++] = placing_of(at);
    return count;
}

/* White's moves must carry over from the sample; on the plane, back to it as well. */
static bool has_sample(proof_position p, const stretching *s)
{
    placing x[32], y[32];
    int files = list_shortened(files_of(p), s->file_gaps, x),
        ranks = list_shortened(ranks_of(p), s->rank_gaps, y);
    for (int square = 0; square < files * ranks; square++) {
        proof_position q = position_of(x[square % files], y[square / files]);
        if (legal_with_white_to_move(&q) && both_cells(s, q) == both_cells(s, p) &&
            is_matched(q, p, both_cells, s) && (s->files.ends || is_matched(p, q, both_cells, s)))
            return true;
    }
    return false;
}

static bool all_have_samples(stretching s)
{
    uint64_t seed = 20;
    for (int trial = 0; trial < 2000; trial++) {
        placing x = random_placing(&seed, s.file_gaps);
        proof_position p = position_of(x, random_placing(&seed, s.rank_gaps));
        if (legal_with_white_to_move(&p) && !has_sample(p, &s))
            return false;
    }
    return true;
}

Test(lemmas, every_position_is_a_stretched_sample)
{
    cr_assert(all_have_samples(stretching_of(KEPT_FILES, KEPT_RANKS)));
    cr_assert(all_have_samples(stretching_of((proof_axis_shape){2, 2, 1, 1}, COARSEST)));
    cr_assert(all_have_samples(stretching_of(PLANE, PLANE)));
}

Test(lemmas, shorter_samples_are_not_enough)
{
    for (int gap = 0; gap < 4; gap++) {
        stretching s = stretching_of(KEPT_FILES, KEPT_RANKS);
        gap_range *gaps = gap < 2 ? &s.file_gaps : &s.rank_gaps;
        *(gap % 2 ? &gaps->long_end : &gaps->long_between) -= 1;
        cr_assert_not(all_have_samples(s), "gap %d", gap);
    }
    stretching s = stretching_of(PLANE, PLANE);
    s.file_gaps.least_end = --s.file_gaps.long_end;
    cr_assert_not(all_have_samples(s));
}

Test(lemmas, lower_thresholds_are_not_enough)
{
    cr_assert_not(all_have_samples(stretching_of(KEPT_FILES, (proof_axis_shape){3, 6, 3, 1})));
    cr_assert_not(all_have_samples(stretching_of(KEPT_FILES, (proof_axis_shape){4, 5, 3, 1})));
    cr_assert_not(all_have_samples(stretching_of(PLANE, (proof_axis_shape){0, 3, 2, 0})));
}

/* ---- Drifts ---- */

/* Whether each step of Black's turns the board alike, and changes code and drift alike. */
static bool drifts_agree(drift a, drift b, proof_drift_shape shape)
{
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_square by = step((proof_square){0, 0}, direction);
        proof_position p = {9, 8, {0, 1}, {2, 3}, {4, 5}}, q = p;
        drift c = {a.files + by.file, a.ranks + by.rank},
              d = {b.files + by.file, b.ranks + by.rank};
        turn_drift(&c, &p);
        turn_drift(&d, &q);
        if (memcmp(&p, &q, sizeof p) != 0 || drift_code(c, shape) != drift_code(d, shape) ||
            c.files - a.files != d.files - b.files || c.ranks - a.ranks != d.ranks - b.ranks)
            return false;
    }
    return drift_code(a, shape) == drift_code(b, shape);
}

static bool all_drifts_have_samples(proof_drift_shape shape, int fewer_ranks, int less_excess)
{
    drift longest = longest_drift(shape);
    for (int ranks = 0; ranks < 60; ranks++)
        for (int excess = 0; excess < 60; excess++) {
            drift sample = {smaller(excess, longest.files - longest.ranks - less_excess), ranks};
            while (sample.ranks > longest.ranks - fewer_ranks)
                sample.ranks -= shape.period;
            sample.files += sample.ranks;
            if (!drifts_agree((drift){ranks + excess, ranks}, sample, shape))
                return false;
        }
    return true;
}

Test(lemmas, every_drift_has_a_sample)
{
    static const proof_drift_shape shapes[] = {{4, 6, 4}, {0, 1, 0}, {2, 1, 3}};
    for (int i = 0; i < 3; i++) {
        cr_assert(all_drifts_have_samples(shapes[i], 0, 0));
        cr_assert_not(all_drifts_have_samples(shapes[i], 1, 0));
        cr_assert_not(all_drifts_have_samples(shapes[i], 0, 1));
    }
}
