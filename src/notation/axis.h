/* The files, or the ranks, that a diagram shows. */
#ifndef MNTB_NOTATION_AXIS_H
#define MNTB_NOTATION_AXIS_H

#include "chess/board.h"

enum {
    MNTB_GAP = -1, /* stands for lines left out */
    MNTB_MAX_LINES = 4 * (MNTB_MAX_PIECES + 3)
};

typedef struct mntb_axis {
    int count;
    int lines[MNTB_MAX_LINES]; /* in rising order */
} mntb_axis;

/* All of them, if there are at most `whole`. Otherwise those at or beside an edge, a piece or the
 * square `also`. */
mntb_axis mntb_choose_axis(const mntb_position *position, mntb_square also, bool files, int whole);

#endif
