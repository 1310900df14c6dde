/* Published claims on U(m,n), the longest mate with White to move. */
#include "theory/claims/claim.h"
#include "theory/claims/sources.h"

/* ---- table1 ---- */

static int32_t table1_value(int m, int n)
{
    static const int8_t rows[6][11] = {
        {3, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        {7, 9, 10, 11, 12, 13, 14, 15, 16, 17},
        {10, 11, 12, 13, 14, 15, 16, 17, 18},
        {12, 13, 14},
        {14, 15},
        {16},
    };
    return rows[m - 3][n - m];
}

static bool in_table1(int m, int n)
{
    return m >= 3 && n <= (m <= 5 ? 13 : 8);
}

const claim claim_table1 = {
    .name = "table1",
    .summary = "the paper's 36 values of U(m,n)",
    .statement = "U(m,n), the longest mate with White to move, is as Table 1 gives it.",
    .source = ROOK_PAPER ", Table 1",
    .domain = "3..5x3..13 and 6..8x6..8",
    .covers = in_table1,
    .default_range = "3..8x3..13",
    .symmetric = true,
    .parts = {{"U(m,n)", CLAIM_EQUAL, CLAIM_GRID_OF_VALUES, .longest = table1_value}},
};

/* ---- conjecture ---- */

static int32_t sum_of_sides(int m, int n)
{
    return m + n;
}

static bool in_conjecture(int m, int n)
{
    return m >= 4 && n >= 5;
}

const claim claim_conjecture = {
    .name = "conjecture",
    .summary = "the paper's conjecture that U(m,n) = m+n",
    .statement = "U(m,n) = m+n: White mates within m+n moves, and some position takes as many.",
    .source = ROOK_PAPER ", Conjecture 4.1",
    .domain = "m, n >= 4, except 4x4",
    .covers = in_conjecture,
    .default_range = "4..22x4..22",
    .symmetric = true,
    .parts = {{"U(m,n) = m+n", CLAIM_EQUAL, CLAIM_GRID_OF_EXCESSES, .longest = sum_of_sides}},
};

/* ---- diagonal ---- */

enum {
    LAST_IRREGULAR_TERM = 24,
    LAST_LISTED_TERM = 54
};

static int32_t published_term(int m, int n)
{
    static const int8_t terms[] = {3,  7,  10,  12,  14,  16,  18,  21,  23,  25,  28,  30,  33,
                                   35, 38, 39,  42,  44,  47,  49,  52,  54,  56,  58,  61,  63,
                                   66, 67, 70,  72,  75,  77,  80,  81,  84,  86,  89,  91,  94,
                                   95, 98, 100, 103, 105, 108, 109, 112, 114, 117, 119, 122, 123};
    return n <= LAST_LISTED_TERM ? terms[m - 3] : CLAIM_SILENT;
}

static int32_t kotesovec_formula(int m, int n)
{
    return m > LAST_IRREGULAR_TERM ? 2 * n - 3 + (n + 1) / 2 - n / 6 : CLAIM_SILENT;
}

static bool is_square(int m, int n)
{
    return m == n && n >= 3;
}

const claim claim_diagonal = {
    .name = "diagonal",
    .summary = "Kotěšovec's terms and formula for U(n,n)",
    .statement = "U(n,n) is the published term up to n = 54, and from n = 25 on it is "
                 "2n - 3 + floor((n+1)/2) - floor(n/6).",
    .source = KOTESOVEC ", where the formula is a conjecture",
    .domain = "square boards from 3x3",
    .covers = is_square,
    .default_range = "3..30",
    .symmetric = true,
    .parts = {{"published term", CLAIM_EQUAL, CLAIM_LIST, .longest = published_term},
              {"formula", CLAIM_EQUAL, CLAIM_LIST, .longest = kotesovec_formula}},
};
