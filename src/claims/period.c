/* This project's own conjectures on U(m,n), in place of m+n. docs/results.md tells how they were
 * fitted and tested. */
#include "claims/claim.h"

#define OUR_CONJECTURE "a conjecture of this project (docs/results.md); it is not proved"

static int32_t trend(int m, int n)
{
    return n + 4 * m / 3;
}

/* ---- bounds ---- */

static int32_t upper_bound(int m, int n)
{
    return trend(m, n) - 1;
}

static int32_t lower_bound(int m, int n)
{
    return trend(m, n) - 4;
}

static bool has_mates(int m, int n)
{
    return m >= 3 && n >= 3;
}

const claim claim_bounds = {
    .name = "bounds",
    .summary = "our conjecture that U(m,n) is 1 to 4 below n + floor(4m/3)",
    .statement = "Conjecture: n + floor(4m/3) - 4 <= U(m,n) <= n + floor(4m/3) - 1.",
    .source = OUR_CONJECTURE,
    .domain = "3 <= m <= n",
    .covers = has_mates,
    .default_range = "3..20x3..20",
    .symmetric = true,
    .parts = {{"U(m,n) <= n + floor(4m/3) - 1", CLAIM_AT_MOST, CLAIM_GRID_OF_EXCESSES,
               .longest = upper_bound},
              {"U(m,n) >= n + floor(4m/3) - 4", CLAIM_AT_LEAST, .longest = lower_bound}},
};

/* ---- period ---- */

enum {
    PERIOD = 12,
    SETTLED = 9 /* from this difference of the sides on, a rank more is a move more */
};

static int32_t periodic_rule(int m, int n)
{
    static const int8_t shortfall[PERIOD][SETTLED + 1] = {
        {3, 2, 3, 3, 3, 3, 3, 3, 3, 3}, {2, 2, 2, 2, 2, 3, 3, 3, 4, 4},
        {2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, {2, 2, 2, 2, 3, 3, 3, 4, 4, 4},
        {2, 2, 2, 3, 3, 3, 2, 2, 2, 2}, {1, 2, 2, 2, 2, 2, 3, 3, 3, 3},
        {3, 2, 3, 3, 3, 3, 3, 3, 3, 2}, {2, 2, 2, 2, 3, 3, 3, 3, 3, 3},
        {2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, {2, 3, 2, 3, 3, 3, 3, 4, 4, 4},
        {2, 2, 2, 3, 3, 2, 2, 2, 2, 2}, {1, 2, 2, 2, 2, 2, 3, 3, 3, 3},
    };
    return trend(m, n) - shortfall[m % PERIOD][n - m < SETTLED ? n - m : SETTLED];
}

static bool is_wide(int m, int n)
{
    return m >= 10 && n >= 10;
}

static bool is_irregular(int m, int n)
{
    static const mntb_board boards[] = {{10, 13}, {10, 14}, {11, 11}, {11, 17}, {15, 16}, {15, 17},
                                        {15, 21}, {16, 21}, {18, 19}, {24, 24}, {24, 26}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
        if (mntb_same_board(boards[i], (mntb_board){m, n}))
            return true;
    return false;
}

const claim claim_period = {
    .name = "period",
    .summary = "our conjecture that gives U(m,n) exactly, with period 12",
    .statement = "Conjecture: U(m,n) = n + floor(4m/3) - e, where e is 1 to 4 and depends only on "
                 "m mod 12 and min(n-m, 9), by the table in docs/results.md.",
    .source = OUR_CONJECTURE,
    .domain = "10 <= m <= n, except 11 boards, of which the largest is 24x26",
    .covers = is_wide,
    .excepts = is_irregular,
    .default_range = "10..22x10..22",
    .symmetric = true,
    .parts = {{"U(m,n) = n + floor(4m/3) - e", CLAIM_EQUAL, CLAIM_GRID_OF_EXCESSES,
               .longest = periodic_rule}},
};
