#include "en_passant.h"

#include "slab.h"

typedef struct replies {
    examiner *worker;
    const placement *men;
    int32_t *row;
    int32_t best; /* of the moves tried */
} replies;

static int man_on(const placement *men, mntb_square square)
{
    for (int man = 0; man < men->count; man++)
        if (are_same(men->men[man].square, square))
            return man;
    return NOBODY;
}

static bool is_enemy(const placement *men, int man)
{
    return man != NOBODY && men->men[man].colour != men->side_to_move;
}

static mntb_square ahead(mntb_piece man, int files, int ranks)
{
    return square_at(man.square.file + forward_of(man) * files,
                     man.square.rank + forward_of(man) * ranks);
}

static void try_move(replies *self, int man, mntb_square to, int kind, int victim)
{
    placement after = *self->men;
    after.side_to_move = !after.side_to_move;
    after.men[man].square = to;
    after.men[man].kind = (uint8_t)kind;
    if (victim != NOBODY)
        after = verify_without(after, victim);
    verify_read_successors(self->worker, &after, self->men->men[man].kind == MNTB_PAWN, self->row);
    int32_t value = self->row[index_of(after.board, after.men[MNTB_BLACK].square)];
    self->best = greater(self->best, score_of(value));
}

static void land_pawn(replies *self, int man, mntb_square to, int victim)
{
    mntb_piece pawn = self->men->men[man];
    int rank = own_rank(self->men, pawn, to.rank);
    uint8_t kinds[MNTB_MAX_PROMOTIONS];
    if (verify_pawn_may_stand(self->men, rank))
        try_move(self, man, to, MNTB_PAWN, victim);
    if (verify_pawn_promotes(self->men, rank))
        for (int i = verify_promotions(self->men, pawn.colour, kinds); i-- > 0;)
            try_move(self, man, to, kinds[i], victim);
}

static void try_pawn(replies *self, int man)
{
    const placement *men = self->men;
    mntb_piece pawn = men->men[man];
    for (int side = -1; side <= 1; side += 2)
        if (is_enemy(men, man_on(men, ahead(pawn, side, 1))))
            land_pawn(self, man, ahead(pawn, side, 1), man_on(men, ahead(pawn, side, 1)));
    if (man_on(men, ahead(pawn, 0, 1)) != NOBODY)
        return;
    land_pawn(self, man, ahead(pawn, 0, 1), NOBODY);
    if (verify_pawn_may_step_twice(men, own_rank(men, pawn, pawn.square.rank)) &&
        man_on(men, ahead(pawn, 0, 2)) == NOBODY)
        land_pawn(self, man, ahead(pawn, 0, 2), NOBODY);
}

static void try_piece(replies *self, int man)
{
    const placement *men = self->men;
    mntb_piece piece = men->men[man];
    const mntb_step *steps;
    for (int i = mntb_variant_steps(men->variant, piece.kind, &steps); i-- > 0;)
        for (int times = 1, met = NOBODY; times <= steps[i].range && met == NOBODY; times++) {
            mntb_square to = ahead(piece, times * steps[i].files, times * steps[i].ranks);
            if (!is_on(men->board, to))
                break;
            met = man_on(men, to);
            if (met == NOBODY || is_enemy(men, met))
                try_move(self, man, to, piece.kind, met);
        }
}

/* False in a stalemate, whose stored draw is then no choice for the side to move. */
static bool has_another_move(replies *self)
{
    self->best = NO_MOVE;
    for (int man = 0; man < self->men->count && self->best == NO_MOVE; man++)
        if (!is_enemy(self->men, man))
            (self->men->men[man].kind == MNTB_PAWN ? try_pawn : try_piece)(self, man);
    return self->best != NO_MOVE;
}

static bool may_take(const placement *after, int man, int passer)
{
    mntb_piece taker = after->men[man];
    mntb_square target = after->men[passer].square;
    return taker.kind == MNTB_PAWN && !is_enemy(after, man) && taker.square.rank == target.rank &&
           abs(taker.square.file - target.file) == 1;
}

bool verify_is_beside_enemy_pawn(const placement *after, int passer)
{
    for (int man = KINGS; man < after->count; man++)
        if (may_take(after, man, passer))
            return mntb_variant_pawn_rules(after->variant)->en_passant;
    return false;
}

int32_t verify_score_double_step(examiner *worker, const placement *after, int passer,
                                 int32_t score, int32_t *spare)
{
    replies self = {worker, after, spare, NO_MOVE};
    for (int man = KINGS; man < after->count; man++)
        if (may_take(after, man, passer))
            land_pawn(&self, man, ahead(after->men[passer], 0, -1), passer);
    if (self.best == NO_MOVE)
        return score;
    int32_t value = value_of(self.best, worker->dtz);
    if (worker->dtz)
        verify_apply_zeroing(worker->dtz, after, true, &value, 1);
    int32_t if_taken = score_of(value);
    return if_taken < score || !has_another_move(&self) ? if_taken : score;
}
