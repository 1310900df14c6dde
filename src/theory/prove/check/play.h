/* One move of White's and Black's reply, judged by a bound on the positions that they lead to. */
#ifndef MNTB_PROVE_CHECK_PLAY_H
#define MNTB_PROVE_CHECK_PLAY_H

#include "rules.h"

typedef int bound_function(const void *tables, proof_position p);

/* Whether Black is stalemated, can take the rook, or can reach a bound of `level` or more. */
static inline bool black_holds(const void *tables, bound_function *bound, const proof_position *p,
                               int level)
{
    bool can_move = false;
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = *p;
        next.black = step(p->black, direction);
        if (!on_board(p, next.black) || kings_touch(&next))
            continue;
        if (same(next.black, next.rook))
            return true;
        if (in_check(&next))
            continue;
        if (bound(tables, next) >= level)
            return true;
        can_move = true;
    }
    return !can_move && !in_check(p);
}

/* Whether White can mate, or leave Black only replies whose bound is below `level`. */
static inline bool white_gets_below(const void *tables, bound_function *bound,
                                    const proof_position *p, int level)
{
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = *p;
        next.king = step(p->king, direction);
        if (on_board(p, next.king) && !kings_touch(&next) && !same(next.king, p->rook) &&
            !black_holds(tables, bound, &next, level))
            return true;
    }
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = *p;
        while (is_straight(direction)) {
            next.rook = step(next.rook, direction);
            if (!on_board(p, next.rook) || same(next.rook, p->king) || same(next.rook, p->black))
                break;
            if (!black_holds(tables, bound, &next, level))
                return true;
        }
    }
    return false;
}

#endif
