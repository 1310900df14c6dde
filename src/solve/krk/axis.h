/* Counting symmetric positions once. By Burnside's lemma the number of classes is the mean, over
 * the symmetries, of the positions that each leaves as they are. Three different squares are left
 * alone only by the identity, and by the reflection in an axis on which they all lie. */
#ifndef MNTB_SOLVE_KRK_AXIS_H
#define MNTB_SOLVE_KRK_AXIS_H

#include "solve/krk/kernel.h"

/* True if a line through the centre of the board, and through this square, may be an axis. */
static inline bool axis_may_cross(mntb_board board, mntb_square square)
{
    int across = 2 * square.file + 1 - board.files, along = 2 * square.rank + 1 - board.ranks;
    return !across || !along || (board.files == board.ranks && abs(across) == abs(along));
}

/* The squares of `set` that share an axis with both kings. */
uint32_t axis_count(const set_shape *shape, const solve_kernel *kernel, king_pair kings,
                    const rook_set *set);

#endif
