/* This project's own conjectures on U(m,n), in place of m+n. docs/results.md tells how they were
 * fitted and tested. */
#include "theory/claims/claim.h"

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

static int32_t periodic_rule(int m, int n)
{
    static const int8_t shortfall[12] = {3, 4, 2, 4, 2, 3, 2, 3, 2, 4, 2, 3};
    return trend(m, n) - shortfall[m % 12];
}

static bool is_oblong(int m, int n)
{
    return m >= 10 && n >= m + 9 && 4 * n >= 5 * m;
}

const claim claim_period = {
    .name = "period",
    .summary = "our conjecture that gives U(m,n) exactly on oblong boards",
    .statement = "Conjecture: U(m,n) = n + floor(4m/3) - e, where e is 3, 4, 2, 4, 2, 3, 2, 3, 2, "
                 "4, 2, 3 for m mod 12 = 0 to 11.",
    .source = OUR_CONJECTURE,
    .domain = "m >= 10, n >= m+9 and n >= 5m/4",
    .covers = is_oblong,
    .default_range = "10..18x19..27",
    .symmetric = true,
    .parts = {{"U(m,n) = n + floor(4m/3) - e", CLAIM_EQUAL, CLAIM_GRID_OF_EXCESSES,
               .longest = periodic_rule}},
};

/* ---- exact ---- */

enum {
    EXACT_FROM_FILES = 40,
    EXACT_PERIOD = 12,
    EXACT_OBLONG = 10 /* from this difference of the sides on, it no longer matters */
};

/* The constants were read off the kept boards with m >= 40, before any other board was solved. */
static int32_t exact_rule(int m, int n)
{
    static const int8_t shortfall[EXACT_PERIOD][EXACT_OBLONG + 1] = {
        {3, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3}, {2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4},
        {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, {2, 3, 2, 3, 3, 3, 4, 4, 4, 4, 4},
        {2, 2, 2, 3, 3, 3, 3, 2, 2, 2, 2}, {1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3},
        {3, 2, 3, 3, 3, 3, 3, 3, 3, 3, 2}, {2, 2, 2, 2, 3, 3, 3, 3, 4, 3, 3},
        {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, {2, 3, 2, 3, 3, 3, 4, 4, 4, 4, 4},
        {2, 2, 2, 3, 3, 3, 2, 2, 2, 2, 2}, {1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3},
    };
    return trend(m, n) - shortfall[m % EXACT_PERIOD][n - m < EXACT_OBLONG ? n - m : EXACT_OBLONG];
}

static bool is_wide(int m, int n)
{
    return m >= EXACT_FROM_FILES && n >= m;
}

const claim claim_exact = {
    .name = "exact",
    .summary = "our conjecture that gives U(m,n) exactly from 40 files on",
    .statement = "Conjecture: U(m,n) = n + floor(4m/3) - e, where e is one of 132 constants, "
                 "chosen by m mod 12 and min(n - m, 10).",
    .source = OUR_CONJECTURE,
    .domain = "40 <= m <= n",
    .covers = is_wide,
    .default_range = "40..41x40..44",
    .symmetric = true,
    .parts = {{"U(m,n) = n + floor(4m/3) - e", CLAIM_EQUAL, CLAIM_GRID_OF_EXCESSES,
               .longest = exact_rule}},
};
