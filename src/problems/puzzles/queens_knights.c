#include "problems/puzzles/queens_knights.h"

#include <stdio.h>

enum {
    GUESSES_BEFORE_SEARCH = 1 << 16 /* divided by the size, as larger guesses cost more */
};

/* The knights stand where the files and the ranks without a queen cross. */
static int counting_bound(mntb_board board)
{
    int size = mntb_upright(board).files;
    while ((board.files - size) * (board.ranks - size) < size)
        size--;
    return size;
}

static mntb_status guess_larger(mntb_board board, mntb_progress progress, queens_knights *best,
                                int bound, mntb_error *error)
{
    bool searchable = mntb_upright(board).ranks <= QUEENS_KNIGHTS_MAX_SEARCHED_SIDE;
    uint64_t random = 1;
    mntb_status status = MNTB_OK;
    for (uint64_t guess = 0; status == MNTB_OK && best->size < bound; guess++) {
        char stage[48];
        snprintf(stage, sizeof stage, "%d of each found, at most %d", best->size, bound);
        if (!mntb_go_on(progress, stage, 0))
            return MNTB_INTERRUPTED;
        if (searchable && guess > (uint64_t)(GUESSES_BEFORE_SEARCH / bound))
            break;
        /* Every other guess aims well above the best so far, which speeds up large boards. */
        int size = guess % 2 ? best->size + 1 : (best->size + bound + 1) / 2;
        status = queens_knights_guess(board, size, &random, best, error);
    }
    return status;
}

mntb_status queens_knights_maximise(mntb_board board, mntb_progress progress, queens_knights *best,
                                    int *bound, mntb_error *error)
{
    best->size = 0;
    *bound = counting_bound(board);
    mntb_status status = guess_larger(board, progress, best, *bound, error);
    while (status == MNTB_OK && best->size < *bound) {
        int size = best->size + 1;
        status = queens_knights_search(board, size, progress, best, error);
        if (status == MNTB_OK && best->size < size)
            *bound = best->size;
    }
    return status == MNTB_INTERRUPTED ? MNTB_OK : status;
}
