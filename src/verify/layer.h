/* A layer is a slice of KRvK, cut into rectangles. Each cell holds the worth of a move into it, to
 * the side that moves, so that both sides choose the greatest.
 *
 * With White to move, the worth is White's moves to mate, since Black wants many. With Black to
 * move it is the complement of those, counting the move just made. */
#ifndef MNTB_VERIFY_LAYER_H
#define MNTB_VERIFY_LAYER_H

#include "placement.h"
#include "score.h"

enum {
    FILES,
    RANKS
};

enum {
    NOT_A_MOVE = 0,
    NEVER = UINT16_MAX - 1, /* the moves to mate of a draw */
    ABSURD = NEVER - 1      /* of what cannot be a value of White's */
};

enum {
    LANES = 16, /* cells in a vector */
    STRIDE = 4  /* bands are read this many at a time, even past the last */
};

static inline int padded(int cells)
{
    return (cells + LANES - 1) & -LANES;
}

typedef struct rectangle {
    int file, rank, files, ranks;
} rectangle;

/* A band is the lines between two cuts. */
typedef struct layer {
    mntb_square kings[KINGS];
    int bands[2];       /* columns and rows */
    int16_t *starts[2]; /* the first line of each band, and then the board's side, repeated */
    uint16_t *cells;    /* by rows; a vector may be read at any of them */
    uint64_t *cuts;     /* a bit for each start. All the arrays share its memory; NULL at first */
    size_t capacity;
} layer;

/* The files' cuts come first, and then the ranks'. */
static inline int first_cut_word(mntb_board board, int direction)
{
    return direction == FILES ? 0 : board.files / 64 + 1;
}

static inline int cut_words(mntb_board board)
{
    return first_cut_word(board, RANKS) + board.ranks / 64 + 1;
}

static inline int side_of(mntb_board board, int direction)
{
    return direction == FILES ? board.files : board.ranks;
}

static inline uint16_t opposite(int worth)
{
    return (uint16_t)~worth;
}

static inline int32_t plies_of_worth(int side_to_move, uint16_t worth)
{
    int moves = side_to_move == MNTB_WHITE ? worth : opposite(worth);
    return worth == NOT_A_MOVE ? ILLEGAL : moves == NEVER ? DRAW : 2 * moves - 1 - side_to_move;
}

/* On a vector of cells. */
static inline void keep_worthier(uint16_t *restrict best, const uint16_t *restrict worths)
{
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++)
        best[lane] = worths[lane] > best[lane] ? worths[lane] : best[lane];
}

static inline bool is_layer_of(const layer *slice, mntb_square white, mntb_square black)
{
    return are_same(slice->kings[MNTB_WHITE], white) && are_same(slice->kings[MNTB_BLACK], black);
}

static inline rectangle rectangle_at(int16_t *const starts[2], int column, int row)
{
    const int16_t *file = starts[FILES] + column, *rank = starts[RANKS] + row;
    return (rectangle){*file, *rank, file[1] - *file, rank[1] - *rank};
}

/* Gives the layer these bands, and room for its cells. False if memory ran out. */
bool verify_cut_layer(layer *slice, mntb_board board, const mntb_rectangles *bands);

/* The same, and fills it with the values for White to move. */
bool verify_fill_layer(layer *slice, mntb_board board, const mntb_rectangles *read);

#endif
