/* The paper's statements on boards one, two and three squares wide. */
#include "theory/claims/sources.h"
#include "theory/claims/trial.h"

/* ---- three-wide ---- */

static int32_t two_more_than_length(int m, int n)
{
    (void)m;
    return n + 2;
}

static bool is_three_wide(int m, int n)
{
    (void)n;
    return m == 3;
}

/* U is the longest win, so the bound is on every position only if none is drawn. */
static void examine_draws(claim_trial *trial)
{
    claim_none_between(trial, 1, MNTB_WHITE, MNTB_SLICE_DRAW, MNTB_SLICE_DRAW);
}

const claim claim_three_wide = {
    .name = "three-wide",
    .summary = "the paper's bound U(3,n) <= n+2",
    .statement = "On 3xn, White to move mates within n+2 moves from every legal position.",
    .source = ROOK_PAPER ", abstract, where it is stated for almost all positions",
    .domain = "3xn with n >= 3",
    .covers = is_three_wide,
    .default_range = "3x3..50",
    .symmetric = true,
    .parts = {{"U(3,n) <= n+2", CLAIM_AT_MOST, CLAIM_GRID_OF_VALUES,
               .longest = two_more_than_length},
              {"no draw with White to move", .counts_positions = true}},
    .examine = examine_draws,
};

/* ---- thin ---- */

enum {
    NO_WIN,
    NO_FORCED_LOSS,
    NO_CHECKMATE
};

/* Shorter boards have no legal position. */
static bool is_thin(int m, int n)
{
    return m <= 2 && n >= 3;
}

static void examine_thin(claim_trial *trial)
{
    claim_none_between(trial, NO_WIN, MNTB_WHITE, 1, INT32_MAX);
    claim_none_between(trial, NO_FORCED_LOSS, MNTB_BLACK, 1, INT32_MAX);
    if (trial->board.files == 2)
        claim_none_between(trial, NO_CHECKMATE, MNTB_BLACK, 0, 0);
}

const claim claim_thin = {
    .name = "thin",
    .summary = "no mate can be forced on widths 1 and 2",
    .statement = "On width 2 there is no checkmate. On width 1, without castling, White can "
                 "force none: Black is mated already or never.",
    .source = ROOK_PAPER ", N. Elkies's proof of Proposition 2.1",
    .domain = "1xn and 2xn with n >= 3",
    .covers = is_thin,
    .default_range = "1..2x3..100",
    .symmetric = true,
    .parts = {[NO_WIN] = {"White to move never wins", .counts_positions = true},
              [NO_FORCED_LOSS] = {"Black loses only if mated already", .counts_positions = true},
              [NO_CHECKMATE] = {"no checkmate on width 2", .counts_positions = true}},
    .examine = examine_thin,
};
