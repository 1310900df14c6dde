#include "moves.h"

/* A pawn gives check even where it could neither stand nor promote. */
void verify_visit_landings(const placement *men, man_move move, move_visitor visitor)
{
    mntb_piece pawn = men->men[move.man];
    int rank = own_rank(men, pawn, square_along(&move, move.step.range).rank);
    bool takes_the_king = move.victim != NOBODY && move.victim < KINGS;
    if (takes_the_king || verify_pawn_may_stand(men, rank))
        visitor.visit(visitor.context, men, &move);
    if (takes_the_king || !verify_pawn_promotes(men, rank))
        return;
    uint8_t kinds[MNTB_MAX_PROMOTIONS];
    for (int i = verify_promotions(men, pawn.colour, kinds); i-- > 0;) {
        move.kind = kinds[i];
        visitor.visit(visitor.context, men, &move);
    }
}

static void visit_pawn(const placement *men, man_move move, move_visitor visitor)
{
    mntb_piece pawn = men->men[move.man];
    for (int side = -1; side <= 1; side += 2) {
        move.step = (mntb_step){(int8_t)side, (int8_t)forward_of(pawn), 1};
        move.victim = man_on(men, square_along(&move, 1));
        if (move.victim != NOBODY && !is_to_move(men, move.victim))
            verify_visit_landings(men, move, visitor);
    }
    move.step.files = 0;
    move.victim = NOBODY;
    int most = 1 + verify_pawn_may_step_twice(men, own_rank(men, pawn, pawn.square.rank));
    for (; move.step.range <= most && man_on(men, square_along(&move, move.step.range)) == NOBODY;
         move.step.range++)
        verify_visit_landings(men, move, visitor);
}

static void visit_line(const placement *men, man_move move, int range, move_visitor visitor)
{
    for (int steps = 1; steps <= range && move.victim == NOBODY; steps++) {
        mntb_square to = square_along(&move, steps);
        if (!is_on(men->board, to))
            return;
        move.step.range = (int16_t)steps;
        move.victim = man_on(men, to);
        if (move.victim == NOBODY || !is_to_move(men, move.victim))
            visitor.visit(visitor.context, men, &move);
    }
}

void verify_visit_moves(const placement *men, int man, move_visitor visitor)
{
    mntb_piece piece = men->men[man];
    man_move move = {man, piece.kind, piece.square, .victim = NOBODY};
    if (piece.kind == MNTB_PAWN) {
        visit_pawn(men, move, visitor);
        return;
    }
    movement steps = movement_of(men->variant, piece.kind);
    for (int i = 0; i < steps.count; i++) {
        move.step = own_step(piece, steps.steps[i]);
        visit_line(men, move, move.step.range, visitor);
    }
}
