/* The guesses nearly always get there first, so the exhaustive search is tested alone. */
#include "problems/puzzles/queens_knights.h"
#include "support/slow.h"

#include <criterion/criterion.h>

static bool share_a_line(mntb_square a, mntb_square b)
{
    return a.file == b.file || a.rank == b.rank || abs(a.file - b.file) == abs(a.rank - b.rank);
}

static bool within_a_leap(mntb_square a, mntb_square b)
{
    return abs((a.file - b.file) * (a.rank - b.rank)) == 2 || mntb_same_square(a, b);
}

static bool is_peaceful(const queens_knights *found)
{
    for (int i = 0; i < found->size; i++)
        for (int j = 0; j < found->size; j++)
            if (share_a_line(found->queens[i], found->knights[j]) ||
                within_a_leap(found->knights[i], found->queens[j]) ||
                (i < j && (share_a_line(found->queens[i], found->queens[j]) ||
                           within_a_leap(found->knights[i], found->knights[j]))))
                return false;
    return true;
}

Test(queens_knights, the_search_finds_whatever_the_guesses_find)
{
    int most = quick_or_slow(9, 11);
    for (int files = 3; files <= most; files++)
        for (int ranks = 3; ranks <= most; ranks++) {
            mntb_board board = {files, ranks};
            queens_knights best, found = {0};
            int bound;
            cr_assert_eq(queens_knights_maximise(board, (mntb_progress){0}, &best, &bound, NULL),
                         MNTB_OK);
            if (bound > 0)
                cr_assert_eq(queens_knights_search(board, bound, (mntb_progress){0}, &found, NULL),
                             MNTB_OK);
            cr_assert(found.size == bound && is_peaceful(&found), "%dx%d", files, ranks);
        }
}
