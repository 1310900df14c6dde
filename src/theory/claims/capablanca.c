/* The mate from Capablanca's first example: kings in the two right-hand corners, rook on a1. */
#include "theory/claims/sources.h"
#include "theory/claims/trial.h"

enum {
    FASTEST_MATE,
    AFTER_RG1,
    AFTER_RA7
};

static bool in_theorem(int m, int n)
{
    return m >= 4 && n >= 5;
}

/* The paper's counts include the first move. */
static void examine_first_move(claim_trial *trial, int part, claim_squares position,
                               mntb_square rook, int32_t claimed)
{
    position.rook = rook;
    int32_t left = claim_moves(trial, position, MNTB_BLACK);
    claim_record(trial, (claim_case){.part = part,
                                     .claimed = claimed,
                                     .actual = left == CLAIM_NO_MATE ? left : 1 + left,
                                     .position = position,
                                     .side_to_move = MNTB_BLACK});
}

static void examine_start(claim_trial *trial)
{
    int m = trial->board.files, n = trial->board.ranks;
    claim_squares start = {claim_square(m - 1, 0), claim_square(0, 0), claim_square(m - 1, n - 1)};
    claim_record(trial, (claim_case){.part = FASTEST_MATE,
                                     .claimed = n % 2 ? n : n + 1,
                                     .actual = claim_moves(trial, start, MNTB_WHITE),
                                     .position = start});
    if (m == 8 && n == 8) {
        examine_first_move(trial, AFTER_RG1, start, claim_square(6, 0), 9);
        examine_first_move(trial, AFTER_RA7, start, claim_square(0, 6), 10);
    }
}

const claim claim_capablanca = {
    .name = "capablanca",
    .summary = "FM(m,n), the fastest mate from Capablanca's position",
    .statement = "With White's king on (m,1), his rook on (1,1) and Black's king on (m,n), the "
                 "fastest mate FM(m,n) takes n moves for odd n and n+1 for even n. On 8x8, 1.Rg1 "
                 "mates in 9 and Capablanca's 1.Ra7 in 10.",
    .source = CAPABLANCA_PAPER ", introduction and theorem",
    .domain = "m >= 4 files and n >= 5 ranks",
    .covers = in_theorem,
    .default_range = "4..16x5..15",
    .parts = {[FASTEST_MATE] = {"FM(m,n)", CLAIM_EQUAL, .view = CLAIM_GRID_OF_VALUES},
              [AFTER_RG1] = {"mate with 1.Rg1", CLAIM_EQUAL, .view = CLAIM_LIST},
              [AFTER_RA7] = {"mate with 1.Ra7", CLAIM_EQUAL, .view = CLAIM_LIST}},
    .examine = examine_start,
};
