/* A position's line of best play, of any length, with its only moves marked. */
#ifndef MNTB_REVIEW_LINE_H
#define MNTB_REVIEW_LINE_H

#include "notation/pgn.h"

/* Start from zeros, reuse it, and free it whatever happens. */
typedef struct best_line {
    mntb_move *moves;
    size_t count;
    mntb_mark *marks; /* NULL until mark_only_moves */
    mntb_buffer memory;
} best_line;

/* The whole of mntb_best_line. */
mntb_status find_best_line(mntb_tablebase *tablebase, const mntb_position *start, best_line *line,
                           mntb_error *error);

/* A move stays unmarked if a missing table hides whether it is the only one. */
mntb_status mark_only_moves(mntb_tablebase *tablebase, const mntb_position *start, best_line *line,
                            mntb_error *error);

void free_best_line(best_line *line);

#endif
