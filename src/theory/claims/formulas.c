/* The paper's 11 bounds f(a,b) on three files. Black's king is b ranks from the top, White's is a
 * ranks below him, and the rook is d >= 1 ranks below that. */
#include "theory/claims/sources.h"
#include "theory/claims/trial.h"

#include <stdio.h>

enum {
    LEAST_ROOK_DISTANCE = 3
};

/* The bound is a + b + extra[a % 2], or 1 if a is 0. Files count from 1, as in the paper. */
typedef struct family {
    int black_file, white_file, rook_file;
    int least_a;
    int extra[2];
} family;

/* Records each rook distance that breaks the bound; if none does, the one that comes closest. */
static void examine_kings(claim_trial *trial, int part, int a, int b)
{
    const family *f = trial->claim->parts[part].data;
    int black_rank = trial->board.ranks - 1 - b, white_rank = black_rank - a;
    claim_case found = {.part = part,
                        .claimed = a ? a + b + f->extra[a % 2] : 1,
                        .position = {.white_king = claim_square(f->white_file - 1, white_rank),
                                     .black_king = claim_square(f->black_file - 1, black_rank)}};
    claim_case slowest = {0};
    for (int d = 1; d <= white_rank; d++) {
        found.position.rook = claim_square(f->rook_file - 1, white_rank - d);
        found.actual = claim_moves(trial, found.position, MNTB_WHITE);
        found.outside_domain = d < LEAST_ROOK_DISTANCE;
        bool broken = found.actual > found.claimed;
        bool slower = !found.outside_domain && found.actual > slowest.actual;
        if (broken || slower)
            snprintf(found.detail, sizeof found.detail, "a=%d b=%d d=%d", (int16_t)a, (int16_t)b,
                     (int16_t)d);
        if (broken)
            claim_record(trial, found);
        if (slower)
            slowest = found;
    }
    if (slowest.actual && slowest.actual <= slowest.claimed)
        claim_record(trial, slowest);
}

static void examine_families(claim_trial *trial)
{
    for (int part = 0; trial->claim->parts[part].label; part++) {
        const family *f = trial->claim->parts[part].data;
        for (int a = f->least_a; a < trial->board.ranks; a++)
            for (int b = 0; a + b < trial->board.ranks; b++)
                examine_kings(trial, part, a, b);
    }
}

static bool has_three_files(int m, int n)
{
    return m == 3 && n >= 3;
}

const claim claim_formulas = {
    .name = "formulas",
    .summary = "the paper's 11 bounds f(a,b) on 3xn",
    .statement =
        "Put Black's king on file x, b ranks from the top; White's on file y, a ranks "
        "lower; and the rook on file z, d ranks lower still. Then White mates within "
        "fxyz(a,b) moves, for a >= 2: a+b for f122; a+b+1 for f111, f113 and f221; a+b+2 for f211; "
        "and for even/odd a, a+b+1/a+b for f112 and f222, a+b+2/a+b+1 for f123, f133 and f213, and "
        "a+b/a+b+1 for f132. f132 and f133 also cover a = 1, and are 1 for a = 0.",
    .source = ROOK_PAPER ", section 3.1",
    .domain = "3xn, with the rook at least three ranks behind White's king (d >= 3)",
    .covers = has_three_files,
    .default_range = "3x3..40",
    .parts =
        {
            {"f111", CLAIM_AT_MOST, .data = &(const family){1, 1, 1, 2, {1, 1}}},
            {"f112", CLAIM_AT_MOST, .data = &(const family){1, 1, 2, 2, {1, 0}}},
            {"f113", CLAIM_AT_MOST, .data = &(const family){1, 1, 3, 2, {1, 1}}},
            {"f122", CLAIM_AT_MOST, .data = &(const family){1, 2, 2, 2, {0, 0}}},
            {"f123", CLAIM_AT_MOST, .data = &(const family){1, 2, 3, 2, {2, 1}}},
            {"f132", CLAIM_AT_MOST, .data = &(const family){1, 3, 2, 0, {0, 1}}},
            {"f133", CLAIM_AT_MOST, .data = &(const family){1, 3, 3, 0, {2, 1}}},
            {"f211", CLAIM_AT_MOST, .data = &(const family){2, 1, 1, 2, {2, 2}}},
            {"f213", CLAIM_AT_MOST, .data = &(const family){2, 1, 3, 2, {2, 1}}},
            {"f221", CLAIM_AT_MOST, .data = &(const family){2, 2, 1, 2, {1, 1}}},
            {"f222", CLAIM_AT_MOST, .data = &(const family){2, 2, 2, 2, {1, 0}}},
        },
    .examine = examine_families,
};
