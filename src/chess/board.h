/* Boards and squares. */
#ifndef MNTB_CHESS_BOARD_H
#define MNTB_CHESS_BOARD_H

#include <mntb/mntb.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Fails, naming the limit, unless the sides are those of a supported board. */
mntb_status mntb_check_board(int64_t files, int64_t ranks, mntb_error *error);

static inline int32_t mntb_area(mntb_board board)
{
    return board.files * board.ranks;
}

/* The smaller side first, as tables have it. */
static inline mntb_board mntb_upright(mntb_board board)
{
    return board.files <= board.ranks ? board : (mntb_board){board.ranks, board.files};
}

static inline bool mntb_same_board(mntb_board a, mntb_board b)
{
    return a.files == b.files && a.ranks == b.ranks;
}

static inline mntb_square mntb_square_at(int file, int rank)
{
    return (mntb_square){(int16_t)file, (int16_t)rank};
}

static inline bool mntb_on_board(mntb_board board, mntb_square square)
{
    return square.file >= 0 && square.file < board.files && square.rank >= 0 &&
           square.rank < board.ranks;
}

static inline bool mntb_same_square(mntb_square a, mntb_square b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline int32_t mntb_square_index(mntb_board board, mntb_square square)
{
    return square.rank * board.files + square.file;
}

static inline mntb_square mntb_square_of(mntb_board board, int32_t index)
{
    return mntb_square_at(index % board.files, index / board.files);
}

/* True of a square and itself too. */
static inline bool mntb_touch(mntb_square a, mntb_square b)
{
    return abs(a.file - b.file) <= 1 && abs(a.rank - b.rank) <= 1;
}

enum {
    MNTB_KING_STEPS = 8
};

/* The square may be off the board. Steps s and 7 - s are opposite. */
static inline mntb_square mntb_king_step(mntb_square from, int step)
{
    int cell = step + (step >= 4);
    return mntb_square_at(from.file + cell % 3 - 1, from.rank + cell / 3 - 1);
}

#endif
