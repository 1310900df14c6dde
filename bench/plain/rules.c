#include "plain/rules.h"

typedef struct turn {
    const plain_position *before;
    int mover;
    plain_visitor *visit;
    void *context;
} turn;

static bool is_inside(const plain_position *position, mntb_square square)
{
    return square.file >= 0 && square.rank >= 0 && square.file < position->board.files &&
           square.rank < position->board.ranks;
}

static bool coincide(mntb_square a, mntb_square b)
{
    return a.file == b.file && a.rank == b.rank;
}

static int man_on(const plain_position *position, mntb_square square)
{
    for (int man = 0; man < position->count; man++)
        if (coincide(position->men[man].square, square))
            return man;
    return PLAIN_NOBODY;
}

/* Black sees the board turned half round. */
static mntb_square ahead(mntb_piece piece, int files, int ranks)
{
    int sign = piece.colour == MNTB_WHITE ? 1 : -1;
    return (mntb_square){(int16_t)(piece.square.file + sign * files),
                         (int16_t)(piece.square.rank + sign * ranks)};
}

static int own_rank(const plain_position *position, mntb_piece piece)
{
    return piece.colour == MNTB_WHITE ? piece.square.rank
                                      : position->board.ranks - 1 - piece.square.rank;
}

int plain_pawns(const plain_position *position)
{
    int pawns = 0;
    for (int man = 0; man < position->count; man++)
        pawns += position->men[man].kind == MNTB_PAWN;
    return pawns;
}

int plain_advance(const plain_position *position)
{
    int sum = 0;
    for (int man = 0; man < position->count; man++)
        if (position->men[man].kind == MNTB_PAWN)
            sum += own_rank(position, position->men[man]);
    return sum;
}

static bool in_promotion_zone(const plain_position *position, int rank)
{
    return position->board.ranks - 1 - rank <= position->variant->pawns.promotion_depth;
}

static bool pawn_may_stand(const plain_position *position, int rank)
{
    return rank > 0 && rank < position->board.ranks - 1 &&
           (position->variant->pawns.may_stay_a_pawn || !in_promotion_zone(position, rank));
}

static bool attacks(const plain_position *position, mntb_piece piece, mntb_square target)
{
    const mntb_movement *movement = &position->variant->movements[piece.kind];
    for (const mntb_step *step = movement->steps; step < movement->steps + movement->count; step++)
        for (int times = 1; times <= step->range; times++) {
            mntb_square square = ahead(piece, times * step->files, times * step->ranks);
            if (coincide(square, target))
                return true;
            if (!is_inside(position, square) || man_on(position, square) != PLAIN_NOBODY)
                break;
        }
    return false;
}

bool plain_in_check(const plain_position *position, int colour)
{
    const mntb_piece *men = position->men;
    for (int king = 0; king < position->count; king++)
        if (men[king].kind == MNTB_KING && men[king].colour == colour)
            for (int man = 0; man < position->count; man++)
                if (men[man].colour != colour && attacks(position, men[man], men[king].square))
                    return true;
    return false;
}

static bool is_rank_of_double_step(const mntb_pawn_rules *rules, int rank)
{
    return rules->double_step_rank != MNTB_NO_DOUBLE_STEP && rank >= rules->double_step_rank &&
           rank - rules->more_double_step_ranks <= rules->double_step_rank;
}

static bool may_have_passed(const plain_position *position, mntb_piece pawn)
{
    return pawn.kind == MNTB_PAWN && pawn.colour != position->side_to_move &&
           is_rank_of_double_step(&position->variant->pawns, own_rank(position, pawn) - 2) &&
           man_on(position, ahead(pawn, 0, -1)) == PLAIN_NOBODY;
}

bool plain_is_legal(const plain_position *position)
{
    if (position->passer != PLAIN_NOBODY &&
        !may_have_passed(position, position->men[position->passer]))
        return false;
    for (int man = 0; man < position->count; man++) {
        mntb_piece piece = position->men[man];
        if (!is_inside(position, piece.square) || man_on(position, piece.square) != man ||
            (piece.kind == MNTB_PAWN && !pawn_may_stand(position, own_rank(position, piece))))
            return false;
    }
    return !plain_in_check(position, !position->side_to_move);
}

static void play(const turn *self, mntb_piece moved, int victim, int passer)
{
    plain_position after = *self->before;
    after.men[self->mover] = moved;
    after.side_to_move = !moved.colour;
    after.passer = passer;
    if (victim != PLAIN_NOBODY) {
        after.count--;
        for (int man = victim; man < after.count; man++)
            after.men[man] = after.men[man + 1];
    }
    if (!plain_in_check(&after, moved.colour))
        self->visit(self->context, &after);
}

static bool is_enemy(const plain_position *position, int man)
{
    return man != PLAIN_NOBODY && position->men[man].colour != position->side_to_move;
}

static void move_piece(const turn *self)
{
    const plain_position *position = self->before;
    mntb_piece piece = position->men[self->mover];
    const mntb_movement *movement = &position->variant->movements[piece.kind];
    for (const mntb_step *step = movement->steps; step < movement->steps + movement->count; step++)
        for (int times = 1; times <= step->range; times++) {
            mntb_square to = ahead(piece, times * step->files, times * step->ranks);
            if (!is_inside(position, to))
                break;
            int other = man_on(position, to);
            if (other == PLAIN_NOBODY || is_enemy(position, other))
                play(self, (mntb_piece){to, piece.colour, piece.kind}, other, PLAIN_NOBODY);
            if (other != PLAIN_NOBODY)
                break;
        }
}

static bool may_have_another(const plain_position *position, int colour, int kind)
{
    int present = 0, limit = position->variant->pawns.limits[kind];
    for (int man = 0; man < position->count; man++)
        present += position->men[man].colour == colour && position->men[man].kind == kind;
    return limit == 0 || present < limit;
}

static void land_pawn(const turn *self, mntb_square to, int victim)
{
    const plain_position *position = self->before;
    const mntb_pawn_rules *rules = &position->variant->pawns;
    mntb_piece pawn = {to, (uint8_t)position->side_to_move, MNTB_PAWN};
    int rank = own_rank(position, pawn);
    if (pawn_may_stand(position, rank))
        play(self, pawn, victim, PLAIN_NOBODY);
    if (!in_promotion_zone(position, rank))
        return;
    for (int i = 0; i < rules->promotion_count; i++)
        if (may_have_another(position, pawn.colour, rules->promotions[i]))
            play(self, (mntb_piece){to, pawn.colour, rules->promotions[i]}, victim, PLAIN_NOBODY);
}

static void push_pawn(const turn *self)
{
    const plain_position *position = self->before;
    const mntb_pawn_rules *rules = &position->variant->pawns;
    mntb_piece pawn = position->men[self->mover];
    if (man_on(position, ahead(pawn, 0, 1)) != PLAIN_NOBODY)
        return;
    land_pawn(self, ahead(pawn, 0, 1), PLAIN_NOBODY);

    int rank = own_rank(position, pawn);
    pawn.square = ahead(pawn, 0, 2);
    if (is_rank_of_double_step(rules, rank) && !in_promotion_zone(position, rank + 2) &&
        man_on(position, pawn.square) == PLAIN_NOBODY)
        play(self, pawn, PLAIN_NOBODY, rules->en_passant ? self->mover : PLAIN_NOBODY);
}

static void capture_with_pawn(const turn *self)
{
    const plain_position *position = self->before;
    const mntb_movement *captures = &position->variant->movements[MNTB_PAWN];
    for (int i = 0; i < captures->count; i++) {
        mntb_step step = captures->steps[i];
        mntb_square to = ahead(position->men[self->mover], step.files, step.ranks);
        if (is_enemy(position, man_on(position, to)))
            land_pawn(self, to, man_on(position, to));
        if (position->passer != PLAIN_NOBODY &&
            coincide(to, ahead(position->men[position->passer], 0, -1)))
            land_pawn(self, to, position->passer);
    }
}

void plain_visit_moves(const plain_position *position, plain_visitor *visit, void *context)
{
    for (int man = 0; man < position->count; man++) {
        turn self = {position, man, visit, context};
        if (position->men[man].colour != position->side_to_move)
            continue;
        if (position->men[man].kind == MNTB_PAWN) {
            push_pawn(&self);
            capture_with_pawn(&self);
        } else {
            move_piece(&self);
        }
    }
}
