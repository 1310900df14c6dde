/* The checker's own rules of chess. */
#ifndef MNTB_PROVE_CHECK_RULES_H
#define MNTB_PROVE_CHECK_RULES_H

#include "check.h"

#include <stdlib.h>

enum {
    KING_DIRECTIONS = 8
};

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

static inline proof_square step(proof_square from, int direction)
{
    static const proof_square steps[KING_DIRECTIONS] = {{0, 1},  {1, 1},  {-1, 1}, {1, 0},
                                                        {-1, 0}, {0, -1}, {1, -1}, {-1, -1}};
    return (proof_square){from.file + steps[direction].file, from.rank + steps[direction].rank};
}

static inline bool same(proof_square a, proof_square b)
{
    return a.file == b.file && a.rank == b.rank;
}

static inline bool is_straight(int direction)
{
    proof_square moved = step((proof_square){0, 0}, direction);
    return moved.file == 0 || moved.rank == 0;
}

static inline bool on_board(const proof_position *p, proof_square square)
{
    return square.file >= 0 && square.file < p->files && square.rank >= 0 && square.rank < p->ranks;
}

static inline bool kings_touch(const proof_position *p)
{
    return abs(p->king.file - p->black.file) <= 1 && abs(p->king.rank - p->black.rank) <= 1;
}

static inline bool strictly_between(int a, int middle, int b)
{
    return (a < middle && middle < b) || (b < middle && middle < a);
}

/* The rook must not be on Black's square. */
static inline bool in_check(const proof_position *p)
{
    if (p->rook.file == p->black.file)
        return !(p->king.file == p->rook.file &&
                 strictly_between(p->rook.rank, p->king.rank, p->black.rank));
    if (p->rook.rank == p->black.rank)
        return !(p->king.rank == p->rook.rank &&
                 strictly_between(p->rook.file, p->king.file, p->black.file));
    return false;
}

static inline bool legal_with_white_to_move(const proof_position *p)
{
    return !kings_touch(p) && !same(p->rook, p->king) && !same(p->rook, p->black) && !in_check(p);
}

static inline int ranks_ahead(proof_position p)
{
    return p.ranks - 1 - p.king.rank;
}

static inline proof_position mirrored(proof_position p)
{
    p.king.file = p.files - 1 - p.king.file;
    p.rook.file = p.files - 1 - p.rook.file;
    p.black.file = p.files - 1 - p.black.file;
    return p;
}

static inline proof_position upside_down(proof_position p)
{
    p.king.rank = p.ranks - 1 - p.king.rank;
    p.rook.rank = p.ranks - 1 - p.rook.rank;
    p.black.rank = p.ranks - 1 - p.black.rank;
    return p;
}

#endif
