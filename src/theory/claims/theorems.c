/* The figures are those of the certificates in tables/, and the tests compare the two. */
#include "theory/claims/theorems.h"

#include <stdio.h>

/* U(files, n) = n + offset for all n >= from. */
static const struct {
    int32_t files, offset, from;
} WIDTHS[] = {{3, 2, 5}, {4, 4, 5}, {5, 4, 19}, {6, 6, 4}, {7, 6, 22}, {8, 8, 15}};

/* In thirds of a move. For 3 <= m <= n, U(m,n) - n is from SLOPE * m + LOWER to SLOPE * m + UPPER,
 * and also at most NARROW_SLOPE * m + NARROW. */
enum {
    SLOPE = 4,
    LOWER = -41,
    UPPER = 15,
    NARROW_SLOPE = 8,
    NARROW = -18
};

static theorem_bounds bounds_for_all_boards(int32_t m, int32_t n)
{
    int32_t lower = 3 * n + SLOPE * m + LOWER, upper = 3 * n + SLOPE * m + UPPER;
    int32_t narrow = 3 * n + NARROW_SLOPE * m + NARROW;
    return (theorem_bounds){lower > 0 ? (lower + 2) / 3 : 1, (narrow < upper ? narrow : upper) / 3,
                            "the theorem for all boards"};
}

theorem_bounds theorem_on_longest(mntb_board board)
{
    int32_t m = board.files < board.ranks ? board.files : board.ranks;
    int32_t n = board.files + board.ranks - m;
    if (m <= 2)
        return (theorem_bounds){0, 0, "Elkies's proof for widths 1 and 2"};
    for (size_t i = 0; i < sizeof WIDTHS / sizeof *WIDTHS; i++)
        if (WIDTHS[i].files == m && n >= WIDTHS[i].from) {
            theorem_bounds exact = {n + WIDTHS[i].offset, n + WIDTHS[i].offset, ""};
            snprintf(exact.theorem, sizeof exact.theorem, "the theorem U(%d,n) = n + %d", m,
                     WIDTHS[i].offset);
            return exact;
        }
    return bounds_for_all_boards(m, n);
}
