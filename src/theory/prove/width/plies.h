/* One ply of minimax on a whole slice. A value is the moves to mate less a base: the ranks
 * ahead of White's king, or in the opening the board's length. */
#ifndef MNTB_PROVE_WIDTH_PLIES_H
#define MNTB_PROVE_WIDTH_PLIES_H

#include "theory/prove/width/classes.h"

/* A frame, and the other side's values after the mover's king steps down, across or up. */
typedef struct prove_ply {
    int files;
    prove_frame frame;
    bool white_moves;
    prove_view after[3]; /* no table where the step leaves the board */
} prove_ply;

prove_ply prove_ply_of(prove_table *next, prove_frame frame, bool white_moves);

/* The latest time at which any value that this ply reads was changed. */
uint64_t prove_ply_last_change(const prove_ply *ply, prove_king_files files);

void prove_black_ply(const prove_ply *ply, prove_king_files files, prove_row *slice);

/* A step up the board lowers the base by `gain`. Illegal squares get any value. */
void prove_white_ply(const prove_ply *ply, prove_king_files files, int gain, prove_row *slice);

/* Marks the squares where the rook cannot stand with White to move, in the way that Black's ply
 * needs: he cannot step into check, and he draws by stepping onto the rook. */
void prove_mark_illegal(prove_frame frame, prove_king_files files, prove_row *slice);

#endif
