/* Rules that end a game after so many moves. */
#include <mntb/mntb.h>

enum {
    FIFTY_MOVES_PLIES = 100,
    /* Makruk allows a lone rook 16 moves, and three pieces have used up three of them. */
    MAKRUK_ROOK_LIMIT = 32,
    MAKRUK_FIRST_COUNT = 6
};

int mntb_mate_fits(const mntb_position *position, mntb_value value, mntb_rule rule)
{
    if (!position || value.outcome == MNTB_DRAW)
        return 0;
    if (value.plies == 0)
        return 1;
    int64_t clock_at_mate = (int64_t)position->halfmove_clock + value.plies;
    switch (rule) {
    case MNTB_NO_RULE:
        return 1;
    case MNTB_FIFTY_MOVES:
        return clock_at_mate <= FIFTY_MOVES_PLIES;
    case MNTB_MAKRUK:
        if (position->count_limit > 0)
            return clock_at_mate <= (int64_t)position->count_limit + 1;
        return value.plies <= MAKRUK_ROOK_LIMIT + 1 - MAKRUK_FIRST_COUNT;
    }
    return 0;
}
