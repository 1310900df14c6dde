/* The rules of chess: what a slice must hold, given the slices that are one move away. */
#ifndef MNTB_VERIFY_RULES_H
#define MNTB_VERIFY_RULES_H

#include "slice.h"

/* Where a king may step, the rook apart, and the opponent's slice after each step. */
typedef struct king_moves {
    int count;
    mntb_square to[MAX_KING_MOVES];
    const int32_t *after[MAX_KING_MOVES];
} king_moves;

/* Leaves `after` for the caller to fill. */
king_moves verify_king_moves(mntb_board board, mntb_square king, mntb_square other_king);

/* `after_rook_move` is the same pair's slice with Black to move. */
void verify_derive_white(mntb_board board, kings pair, const king_moves *moves,
                         const int32_t *after_rook_move, int32_t *derived);

void verify_derive_black(mntb_board board, kings pair, const king_moves *moves, int32_t *derived);

#endif
