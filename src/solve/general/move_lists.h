/* The men's moves on one board, listed in the forms that the kernel reads. Each call that makes a
 * list returns false if memory has run out, and the list must be freed even then. */
#ifndef MNTB_SOLVE_GENERAL_MOVE_LISTS_H
#define MNTB_SOLVE_GENERAL_MOVE_LISTS_H

#include "chess/movement.h"
#include "solve/general/kernel.h"

static inline uint64_t square_bit(int32_t square, int32_t layer)
{
    return (uint64_t)((uint32_t)square / WORD_BITS == (uint32_t)layer)
           << (square & (WORD_BITS - 1));
}

/* The bits of a layer that are on the board. */
static inline uint64_t layer_bits(int32_t area, int32_t layer)
{
    int32_t left = area - layer * WORD_BITS;
    return left < WORD_BITS ? (UINT64_C(1) << left) - 1 : ~UINT64_C(0);
}

/* The square that a step leads to, or NO_SQUARE. */
static inline int32_t square_after(mntb_board board, int32_t square, int files, int ranks)
{
    int file = square % board.files + files, rank = square / board.files + ranks;
    bool on_board = file >= 0 && file < board.files && rank >= 0 && rank < board.ranks;
    return on_board ? rank * board.files + file : NO_SQUARE;
}

/* Black's king's steps from one layer. Each may lead to two layers. */
enum {
    MAX_KING_TERMS = 2 * MNTB_KING_STEPS
};

typedef struct king_steps {
    int count;
    struct {
        int32_t layer;
        unsigned rotation;
        uint64_t mask;
    } terms[MAX_KING_TERMS];
} king_steps;

void list_king_steps(king_steps *by_layer, mntb_board board);

typedef struct fast_moves {
    leap_source leaps[MNTB_MAX_STEPS];
    size_t leap_count;
    uint64_t *leap_masks;
    ray_list rays;
} fast_moves;

/* The fast man is White's. */
bool list_fast_moves(fast_moves *moves, mntb_board board, const mntb_movement *movement,
                     size_t pitch);
void free_fast_moves(fast_moves *moves);

typedef struct slow_move {
    int16_t to;
    int16_t passed; /* the square before it on its ride, or NO_SQUARE */
} slow_move;

/* A square's leaps are from starts[2 * square], and its rides from the next entry to the one after.
 * A ride's moves come together, the nearest first. */
typedef struct slow_moves {
    slow_move *moves;
    uint32_t *starts;
    size_t most; /* from one square */
    ray_list rays;
} slow_moves;

bool list_slow_moves(slow_moves *moves, mntb_board board, const mntb_movement *movement, int colour,
                     size_t pitch);
void free_slow_moves(slow_moves *moves);

#endif
