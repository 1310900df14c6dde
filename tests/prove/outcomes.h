/* Everything that one move and its reply can reach, for comparing a position with its sample. */
#ifndef MNTB_TESTS_PROVE_OUTCOMES_H
#define MNTB_TESTS_PROVE_OUTCOMES_H

#include "theory/prove/check/rules.h"

#include <string.h>

typedef long cell_function(const void *shape, proof_position p);

/* What follows a move: for each of Black's steps a cell or one of the values below. */
typedef struct outcome {
    long shift, rise, check, steps[KING_DIRECTIONS];
} outcome;

enum {
    BARRED = -1,
    CAPTURE = -2,
    MAX_MOVES = 256
};

static inline outcome outcome_of(proof_position before, proof_position p, cell_function *cell,
                                 const void *shape)
{
    outcome found = {
        p.king.file - before.king.file, p.king.rank - before.king.rank, in_check(&p), {0}};
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = p;
        next.black = step(p.black, direction);
        found.steps[direction] = !on_board(&p, next.black) || kings_touch(&next) ? BARRED
                                 : same(next.black, next.rook)                   ? CAPTURE
                                 : in_check(&next)                               ? BARRED
                                                   : cell(shape, next);
    }
    return found;
}

static inline int list_outcomes(proof_position p, cell_function *cell, const void *shape,
                                outcome *outcomes)
{
    int count = 0;
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = p;
        next.king = step(p.king, direction);
        if (on_board(&p, next.king) && !kings_touch(&next) && !same(next.king, p.rook))
            outcomes[count++] = outcome_of(p, next, cell, shape);
        next = p;
        for (next.rook = step(p.rook, direction);
             is_straight(direction) && on_board(&p, next.rook) && !same(next.rook, p.king);
             next.rook = step(next.rook, direction))
            outcomes[count++] = outcome_of(p, next, cell, shape);
    }
    return count;
}

/* Whether each move in p has one in q with the same outcome. */
static inline bool is_matched(proof_position p, proof_position q, cell_function *cell,
                              const void *shape)
{
    outcome wanted[MAX_MOVES], offered[MAX_MOVES];
    int offers = list_outcomes(q, cell, shape, offered);
    for (int i = list_outcomes(p, cell, shape, wanted); i-- > 0;) {
        int j = 0;
        while (j < offers && memcmp(&wanted[i], &offered[j], sizeof *wanted) != 0)
            j++;
        if (j == offers)
            return false;
    }
    return true;
}

#endif
