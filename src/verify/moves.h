/* One man's moves, one at a time, whether or not they leave his king in check. */
#ifndef MNTB_VERIFY_MOVES_H
#define MNTB_VERIFY_MOVES_H

#include "placement.h"

/* The man makes `step` from `from`, as many times as its range says. */
typedef struct man_move {
    int man, kind; /* what he is on arrival */
    mntb_square from;
    mntb_step step;
    int victim; /* who may be a king, or NOBODY */
} man_move;

typedef struct move_visitor {
    void (*visit)(void *context, const placement *men, const man_move *move);
    void *context;
} move_visitor;

static inline mntb_square square_along(const man_move *move, int steps)
{
    return square_at(move->from.file + steps * move->step.files,
                     move->from.rank + steps * move->step.ranks);
}

/* The victim is still there, and the same side is to move. */
static inline placement after_move(placement men, const man_move *move)
{
    men.men[move->man].square = square_along(move, move->step.range);
    men.men[move->man].kind = (uint8_t)move->kind;
    return men;
}

/* All but captures en passant. */
void verify_visit_moves(const placement *men, int man, move_visitor visitor);

/* A pawn's move, once for each thing that the pawn may be on arrival. */
void verify_visit_landings(const placement *men, man_move move, move_visitor visitor);

#endif
