/* The textbook retrograde solver of KRK: one position at a time, a queue, and a counter of Black's
 * remaining moves. It is the tests' oracle and the benchmarks' baseline, and makes no table. */
#ifndef MNTB_PLAIN_KRK_H
#define MNTB_PLAIN_KRK_H

#include <mntb/mntb.h>

/* Positions are numbered in 32 bits. */
enum {
    PLAIN_MAX_SQUARES = 1600
};

typedef struct plain_krk {
    mntb_square white_king, rook, black_king;
} plain_krk;

typedef struct plain_table {
    mntb_board board;
    int32_t longest_moves; /* 0 if White never wins */
    uint16_t *values[2];   /* by side to move: plies + 1, or 0 if there is no mate */
} plain_table;

mntb_status plain_solve(mntb_board board, plain_table *table, mntb_error *error);
void plain_free(plain_table *table);

/* Plies to mate, MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL. */
int32_t plain_krk_plies(const plain_table *table, plain_krk position, int side_to_move);

#endif
