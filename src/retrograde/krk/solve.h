/* Solving a board. Calls share nothing, so several boards may be solved at once. */
#ifndef MNTB_RETROGRADE_KRK_SOLVE_H
#define MNTB_RETROGRADE_KRK_SOLVE_H

#include "base/buffer.h"
#include "chess/krk.h"

/* All zeros asks for the defaults. */
typedef struct solve_options {
    int threads;        /* 0: one for each processor */
    const char *kernel; /* NULL: $MNTB_KERNEL, or else the fastest that this machine runs */
    /* Called on the caller's thread with the fraction done. False stops with MNTB_INTERRUPTED. */
    bool (*progress)(void *context, double fraction);
    void *context;
} solve_options;

typedef struct solve_longest {
    int32_t moves;     /* U(m,n); 0 if White never wins */
    mntb_krk position; /* White to move, on the board as it was asked for */
} solve_longest;

mntb_status solve_find_longest(mntb_board board, const solve_options *options,
                               solve_longest *longest, mntb_error *error);

/* Appends the bytes of the board's table file to `table`. */
mntb_status solve_make_table(mntb_board board, const solve_options *options, mntb_buffer *table,
                             mntb_error *error);

/* The threads that the board would really use, if offered `threads` (0: all). */
int solve_thread_count(mntb_board board, int threads);

#endif
