/* The seeds that pawns' moves give. Every such move leads out of the placement, to values that are
 * already known, so a whole row of positions chooses its best pawn's move at once. */
#include "solve/general/pawn_moves.h"

#include "chess/rules.h"
#include "solve/general/smaller.h"

#include <string.h>

/* A move's merit is greater for a quicker win and for a slower loss, and 0 for a draw. */
enum {
    MATING = MNTB_MAX_GENERAL_PLIES + 1,
    NO_MOVE = INT16_MIN
};

static inline int16_t merit_of_move(int16_t after)
{
    int16_t decided = (int16_t)(after & 1 ? after - MATING : MATING - after);
    int16_t undecided = after == MNTB_SLICE_DRAW ? 0 : NO_MOVE;
    return (int16_t)(after < 0 ? undecided : decided);
}

/* The mover's value, which counts the move. */
static inline int16_t value_of_merit(int16_t merit, int16_t lag)
{
    int16_t decided = (int16_t)(merit < 0 ? MATING + merit + 1 : MATING - merit + lag);
    int16_t undecided = merit ? MNTB_SLICE_ILLEGAL : MNTB_SLICE_DRAW;
    return (int16_t)(merit && merit != NO_MOVE ? decided : undecided);
}

/* One row of a plane, in which a side is choosing among its pawns' moves. */
typedef struct pawn_row {
    general_worker *worker;
    const general_shape *shape;
    const mntb_pawn_rules *rules;
    int16_t *const *values;
    uint32_t plane;
    size_t row;
    plane_men men;
    int side;
    int16_t *best, *after; /* merits so far; working space */
} pawn_row;

static void offer(const pawn_row *self, const int16_t *restrict after)
{
    int16_t *restrict best = self->best;
    for (int32_t square = 0, area = self->shape->area; square < area; square++) {
        int16_t merit = merit_of_move(after[square]);
        best[square] = (int16_t)(merit > best[square] ? merit : best[square]);
    }
}

static void forget_moves(const pawn_row *self)
{
    for (int32_t square = 0, area = self->shape->area; square < area; square++)
        self->best[square] = NO_MOVE;
}

static int man_on(const pawn_row *self, int32_t square)
{
    for (int man = 0; man < self->shape->layout.ending.material.men; man++)
        if (self->men.squares[man] == square && man != self->shape->layout.black_king)
            return man;
    return NO_MAN;
}

static int32_t ahead_of(const pawn_row *self, int32_t square, int files)
{
    return square_after(self->shape->layout.ending.board, square, files, mntb_forward(self->side));
}

static int own_rank(const pawn_row *self, int32_t square)
{
    mntb_board board = self->shape->layout.ending.board;
    return self->side == MNTB_WHITE ? square / board.files : board.ranks - 1 - square / board.files;
}

static const int16_t *row_in(const pawn_row *self, uint32_t plane, int side_to_move)
{
    size_t row = (size_t)side_to_move * self->shape->rows + self->row;
    return self->values[plane] + row * (size_t)self->shape->area;
}

/* The same row, in the plane where the pawn has gone so many ranks further. */
static const int16_t *row_after_push(const pawn_row *self, int pawn, uint32_t ranks)
{
    const mntb_general_layout *layout = &self->shape->layout;
    for (int i = layout->pawn_count - 1; layout->pawns[i] != pawn; i--)
        ranks *= (uint32_t)layout->pawn_ranks;
    return row_in(self, self->plane - ranks, !self->side);
}

static void offer_push(const pawn_row *self, const int16_t *after)
{
    if (self->shape->phase.kind == MNTB_N_MOVES) {
        after = memmove(self->after, after, (size_t)self->shape->area * sizeof *after);
        smaller_after_push(self->shape, self->after);
    }
    offer(self, after);
}

static void offer_conversion(const pawn_row *self, const int32_t *squares, conversion change)
{
    smaller_read_row(self->worker, squares, change, !self->side, self->shape->layout.black_king,
                     self->after);
    offer(self, self->after);
}

static void offer_arrival(const pawn_row *self, int pawn, int32_t to, int captured)
{
    const mntb_ending *ending = &self->shape->layout.ending;
    plane_men men = self->men;
    men.squares[pawn] = to;
    int rank = own_rank(self, to);
    if (rank >= mntb_promotion_rank(self->rules, ending->board))
        for (int i = 0; i < self->rules->promotion_count; i++)
            if (mntb_may_promote(ending, self->side, self->rules->promotions[i]))
                offer_conversion(self, men.squares,
                                 (conversion){captured, pawn, self->rules->promotions[i]});
    if (rank > mntb_last_pawn_rank(self->rules, ending->board))
        return;
    if (captured == NO_MAN)
        offer_push(self, row_after_push(self, pawn, 1));
    else
        offer_conversion(self, men.squares, (conversion){captured, NO_MAN, 0});
}

static bool has_ordinary_move(const pawn_row *self, int32_t black_king)
{
    plane_men men = self->men;
    men.squares[self->shape->layout.black_king] = black_king;
    mntb_position position =
        smaller_position(self->shape, men.squares, (conversion){NO_MAN, NO_MAN, 0}, self->side);
    return mntb_has_legal_move(&position);
}

/* Tables know no right to capture en passant, so it is added to the values after a double step.
 * Where they say stalemate, the capture is forced. */
static void allow_en_passant(const pawn_row *mover, int pawn, int32_t passed, int32_t to)
{
    const general_shape *shape = mover->shape;
    pawn_row reply = *mover;
    reply.side = !mover->side;
    reply.men.squares[pawn] = to;
    reply.best = mover->after + shape->area;
    reply.after = reply.best + shape->area;
    bool possible = false;
    for (int i = 0; i < shape->layout.pawn_count; i++) {
        int captor = shape->layout.pawns[i];
        int32_t from = reply.men.squares[captor];
        if (colour_of(shape, captor) != reply.side ||
            (ahead_of(&reply, from, -1) != passed && ahead_of(&reply, from, 1) != passed))
            continue;
        if (!possible)
            forget_moves(&reply);
        possible = true;
        offer_arrival(&reply, captor, passed, pawn);
    }
    for (int32_t square = 0; possible && square < shape->area; square++) {
        int16_t *value = &mover->after[square];
        if (*value == MNTB_SLICE_ILLEGAL || reply.best[square] == NO_MOVE)
            continue;
        int16_t capture = value_of_merit(reply.best[square], (int16_t)shape->lag);
        if (merit_of_move(capture) < merit_of_move(*value) ||
            (*value == MNTB_SLICE_DRAW && !has_ordinary_move(&reply, square)))
            *value = capture;
    }
}

static void offer_double_step(const pawn_row *self, int pawn, int32_t passed)
{
    int32_t to = ahead_of(self, passed, 0);
    if (man_on(self, to) != NO_MAN)
        return;
    memcpy(self->after, row_after_push(self, pawn, 2),
           (size_t)self->shape->area * sizeof *self->after);
    self->after[passed] = MNTB_SLICE_ILLEGAL;
    if (self->rules->en_passant)
        allow_en_passant(self, pawn, passed, to);
    offer_push(self, self->after);
}

static void offer_moves_of(const pawn_row *self, int pawn)
{
    const mntb_ending *ending = &self->shape->layout.ending;
    int32_t from = self->men.squares[pawn], ahead = ahead_of(self, from, 0);
    if (man_on(self, ahead) == NO_MAN) {
        offer_arrival(self, pawn, ahead, NO_MAN);
        if (mntb_has_double_step(self->rules, ending->board) &&
            own_rank(self, from) == self->rules->double_step_rank)
            offer_double_step(self, pawn, ahead);
    }
    for (int files = -1; files <= 1; files += 2) {
        int32_t to = ahead_of(self, from, files);
        int victim = man_on(self, to);
        if (victim != NO_MAN && colour_of(self->shape, victim) != self->side &&
            ending->material.kinds[victim] != MNTB_KING)
            offer_arrival(self, pawn, to, victim);
    }
}

static void seed_row(const pawn_row *self, mntb_buffer *lists)
{
    const general_shape *shape = self->shape;
    forget_moves(self);
    for (int i = 0; i < shape->layout.pawn_count; i++)
        if (colour_of(shape, shape->layout.pawns[i]) == self->side)
            offer_moves_of(self, shape->layout.pawns[i]);
    const int16_t *restrict legality = row_in(self, self->plane, self->side);
    int16_t *restrict best = self->best, lag = (int16_t)shape->lag;
    for (int32_t square = 0, area = shape->area; square < area; square++) {
        int16_t value = value_of_merit(best[square], lag);
        best[square] =
            (int16_t)(legality[square] == MNTB_SLICE_ILLEGAL ? MNTB_SLICE_ILLEGAL : value);
    }
    seeds_add_row(self->worker, lists, self->row, best);
}

void seed_pawn_moves(general_worker *worker, plane_men men, int side_to_move,
                     int16_t *const *values, uint32_t plane, mntb_buffer *lists)
{
    enum {
        ROWS_BETWEEN_PAUSES = 256
    };
    const general_shape *shape = worker->crew->shape;
    const mntb_general_layout *layout = &shape->layout;
    int outermost = side_to_move == MNTB_WHITE ? 0 : layout->pawn_count - 1;
    if (!layout->pawn_count || colour_of(shape, layout->pawns[outermost]) != side_to_move)
        return;
    pawn_row self = {
        worker,       shape,        &layout->ending.variant->pawns, values, plane, 0, men,
        side_to_move, worker->rows, worker->rows + shape->area};
    for (; self.row < shape->rows; self.row++, next_row(shape, self.men.squares)) {
        if (self.row % ROWS_BETWEEN_PAUSES == 0 && !worker_go_on(worker))
            return;
        if (stand_apart(shape, self.men.squares, NO_MAN))
            seed_row(&self, lists);
    }
}
