/* The tests' oracle for any ending, by DTM or by DTZ. It lists every move of every position, with
 * no symmetry, and works back from the mates. It tells pieces apart by their kind, and shares no
 * table between endings. That takes about 8 bytes a move, so it suits small boards. */
#ifndef MNTB_PLAIN_GENERAL_H
#define MNTB_PLAIN_GENERAL_H

#include "chess/ending.h"

/* An ending and the smaller ones that it leads to. */
typedef struct plain_ending plain_ending;

/* The ending need not be a stored one. If it has a rule, the values are DTZ codes, as those of
 * mntb_probe_dtz_slice. `solved` is NULL on failure. */
mntb_status plain_solve_ending(const mntb_ending *ending, plain_ending **solved, mntb_error *error);
void plain_free_ending(plain_ending *solved);

/* Plies to mate or a code (odd if the side to move wins), MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL,
 * with no right to castle or to take en passant. The squares are in the order of the material's
 * men. */
int32_t plain_ending_plies(const plain_ending *solved, const mntb_square *squares,
                           int side_to_move);

#endif
