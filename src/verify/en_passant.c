#include "en_passant.h"

#include "moves.h"
#include "row.h"

typedef struct replies {
    examiner *worker;
    score *captures, *row; /* the best capture for each cell, and a spare row */
    int count;
} replies;

static void try_capture(void *context, const placement *men, const man_move *move)
{
    replies *self = context;
    size_t area = (size_t)area_of(men->board);
    if (!self->count++)
        fill(self->captures, area, NO_MOVE);
    placement after = after_move(*men, move);
    verify_score_row(self->worker, &after, move->victim, true, self->row);
    keep_better(self->captures, self->row, area);
}

static void try_captures(replies *self, const placement *men, int passer)
{
    mntb_square target = men->men[passer].square;
    for (int man = KINGS; man < men->count; man++) {
        mntb_piece taker = men->men[man];
        int side = target.file - taker.square.file;
        if (taker.kind != MNTB_PAWN || !is_to_move(men, man) || taker.square.rank != target.rank ||
            abs(side) != 1)
            continue;
        mntb_step step = {(int8_t)side, (int8_t)forward_of(taker), 1};
        verify_visit_landings(men, (man_move){man, MNTB_PAWN, taker.square, step, passer},
                              (move_visitor){try_capture, self});
    }
}

static void count_if_legal(void *context, const placement *men, const man_move *move)
{
    replies *self = context;
    if (self->count || (move->victim != NOBODY && move->victim < KINGS))
        return;
    placement after = after_move(*men, move);
    if (move->victim != NOBODY)
        after = verify_without(after, move->victim);
    after.side_to_move = !after.side_to_move;
    int king = index_of(after.board, after.men[MNTB_BLACK].square);
    self->count += verify_read_row(self->worker, &after)[king] != ILLEGAL;
}

/* Without the right to take en passant. The stored draw is then no choice for the side to move. */
static bool is_stalemate(examiner *worker, placement men, int king)
{
    replies legal = {worker, .count = 0};
    men.men[MNTB_BLACK].square = square_of(men.board, king);
    for (int man = 0; man < men.count; man++)
        if (is_to_move(&men, man))
            verify_visit_moves(&men, man, (move_visitor){count_if_legal, &legal});
    return !legal.count;
}

void verify_allow_en_passant(examiner *worker, placement men, int passer, score *scores,
                             score *spare)
{
    int area = area_of(men.board);
    replies self = {worker, spare, spare + area, .count = 0};
    men.side_to_move = !men.side_to_move;
    if (mntb_variant_pawn_rules(men.variant)->en_passant)
        try_captures(&self, &men, passer);
    for (int king = 0; self.count && king < area; king++) {
        if (scores[king] == NO_MOVE || self.captures[king] == NO_MOVE)
            continue;
        int32_t value = value_of(self.captures[king], worker->dtz);
        if (worker->dtz)
            verify_apply_zeroing(worker->dtz, &men, true, &value, 1);
        score if_taken = score_of(value);
        if (if_taken < scores[king] ||
            (scores[king] == DRAWS && if_taken > DRAWS && is_stalemate(worker, men, king)))
            scores[king] = if_taken;
    }
}
