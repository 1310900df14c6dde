/* The most knights of which none attacks another. A knight's move joins the two colours, so by
 * König's theorem that is the number of free squares less a largest matching of moves. */
#ifndef MNTB_PUZZLES_KNIGHTS_H
#define MNTB_PUZZLES_KNIGHTS_H

#include "chess/board.h"

enum {
    KNIGHTS_UNPAIRED = -1
};

/* Both arrays are by square index. */
typedef struct knights_answer {
    int32_t count;
    bool *occupied;
    int32_t *partner; /* the proof: a pair holds one knight at most */
} knights_answer;

mntb_status knights_place(mntb_board board, const bool *blocked, knights_answer *answer,
                          mntb_error *error);
void knights_free(knights_answer *answer);

#endif
