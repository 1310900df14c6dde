/* This project's conjecture on Q(m,n), the longest mate of king and queen against king. */
#include "theory/claims/claim.h"

static int32_t queen_rule(int m, int n)
{
    return n + m / 2 - 3 + (m % 2 && n <= m + 1);
}

static bool is_wide(int m, int n)
{
    return m >= 9 && n >= 9;
}

const claim claim_queen = {
    .name = "queen",
    .summary = "our conjecture that gives the queen's longest mate Q(m,n) exactly",
    .statement = "Conjecture: Q(m,n) = n + floor(m/2) - 3, or 1 more if m is odd and n <= m+1.",
    .source = "a conjecture of this project (docs/results.md); it is not proved",
    .domain = "9 <= m <= n",
    .covers = is_wide,
    .default_range = "9..18x9..18",
    .queen = true,
    .symmetric = true,
    .parts = {{"Q(m,n)", CLAIM_EQUAL, CLAIM_GRID_OF_VALUES, .longest = queen_rule}},
};
