#include "chess/board.h"

#include "base/error.h"

mntb_status mntb_check_board(int64_t files, int64_t ranks, mntb_error *error)
{
    long long m = files, n = ranks;
    if (m < 1 || n < 1)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "board %lldx%lld: each side must be at least 1", m, n);
    if (m > MNTB_MAX_SIDE || n > MNTB_MAX_SIDE)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "board %lldx%lld: the limit for a side is %d", m,
                         n, MNTB_MAX_SIDE);
    if (m * n > MNTB_MAX_SQUARES)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                         "board %lldx%lld has %lld squares; the limit is %d", m, n, m * n,
                         MNTB_MAX_SQUARES);
    return MNTB_OK;
}
