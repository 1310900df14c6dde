/* The plain solver's own rules of chess. It takes only a variant's data from the library. */
#ifndef MNTB_PLAIN_RULES_H
#define MNTB_PLAIN_RULES_H

#include "chess/variant.h"

enum {
    PLAIN_NOBODY = -1
};

typedef struct plain_position {
    mntb_board board;
    const mntb_variant *variant;
    int side_to_move;
    int passer; /* the pawn that may be taken en passant, or PLAIN_NOBODY */
    int count;
    mntb_piece men[MNTB_MAX_MEN];
} plain_position;

int plain_pawns(const plain_position *position);

/* The sum of the pawns' ranks, each from its own side. Only a pawn's move or a capture changes it.
 */
int plain_advance(const plain_position *position);

bool plain_in_check(const plain_position *position, int colour);
bool plain_is_legal(const plain_position *position);

typedef void plain_visitor(void *context, const plain_position *after);

/* Visits the position after each legal move, some perhaps twice. The men keep their order. */
void plain_visit_moves(const plain_position *position, plain_visitor *visit, void *context);

#endif
