#include "solve/general/pawn_seeds.h"

#include "chess/rules.h"
#include "solve/general/seeds.h"
#include "solve/general/smaller.h"

/* A stack in which one side is choosing among its pawns' moves. The fast man is White's king, so
 * its values are a square array, by the squares of the two kings. */
typedef struct pawn_stack {
    general_worker *worker;
    const general_shape *shape;
    stack_men men;
    int side;
    int16_t *best; /* the merits so far */
} pawn_stack;

static const mntb_pawn_rules *rules_of(const pawn_stack *self)
{
    return &self->shape->layout.ending.variant->pawns;
}

static int man_on(const pawn_stack *self, int32_t square)
{
    for (int i = 0; i < self->shape->fixed_count; i++)
        if (self->men.squares[self->shape->fixed[i]] == square)
            return self->shape->fixed[i];
    return NO_MAN;
}

static int32_t ahead_of(const pawn_stack *self, int32_t square, int files)
{
    return square_after(self->shape->layout.ending.board, square, files, mntb_forward(self->side));
}

static int own_rank(const pawn_stack *self, int32_t square)
{
    mntb_board board = self->shape->layout.ending.board;
    return mntb_relative_rank(board, self->side, square / board.files);
}

/* The horizon that cuts down the values past a push, or 0 if a push does not zero. */
static int32_t push_horizon(const general_shape *shape)
{
    return shape->phase.kind == MNTB_N_MOVES ? shape->phase.horizon : 0;
}

/* ---- Captures and promotions ---- */

/* As the kernel's `offer`, for one square of Black's king and each of White's. */
static void offer_column(int16_t *best, const int16_t *after, size_t area)
{
    for (size_t king = 0; king < area; king++, best += area) {
        int16_t merit = merit_of_move(after[king]);
        *best = (int16_t)(merit > *best ? merit : *best);
    }
}

/* A table's rows go along its weaker side's king, and any other slice crosses many blocks. So if
 * the move makes Black the stronger side, the values are read a column at a time. */
static void offer_conversion(const pawn_stack *self, const stack_men *men, conversion change)
{
    general_worker *worker = self->worker;
    size_t area = (size_t)self->shape->area;
    smaller_position after;
    smaller_start(&after, self->shape, men, change, !self->side);
    const mntb_variant *variant = after.position.variant;
    bool by_columns = mntb_black_is_stronger(
        mntb_material_of(after.position.pieces, after.position.piece_count, variant, NULL),
        variant);
    int black_king = self->shape->layout.black_king;
    for (size_t square = 0; square < area; square++) {
        smaller_move(&after, by_columns ? black_king : 0, (int32_t)square);
        smaller_read_row(worker, &after, by_columns ? 0 : black_king, worker->row);
        if (by_columns)
            offer_column(self->best + square, worker->row, area);
        else
            self->shape->kernel->offer(self->best + square * area, worker->row, area);
    }
}

/* A plain push is not among these. */
static void offer_conversions(const pawn_stack *self, int pawn, int32_t to, int captured)
{
    const mntb_ending *ending = &self->shape->layout.ending;
    const mntb_pawn_rules *rules = rules_of(self);
    stack_men men = self->men;
    men.squares[pawn] = to;
    int rank = own_rank(self, to);
    if (rank >= mntb_promotion_rank(rules, ending->board))
        for (int i = 0; i < rules->promotion_count; i++)
            if (mntb_may_promote(ending, self->side, rules->promotions[i]))
                offer_conversion(self, &men, (conversion){captured, pawn, rules->promotions[i]});
    if (captured != NO_MAN && rank <= mntb_last_pawn_rank(rules, ending->board))
        offer_conversion(self, &men, (conversion){captured, NO_MAN, 0});
}

static void offer_conversions_of(const pawn_stack *self, int pawn)
{
    for (int files = -1; files <= 1; files++) {
        int32_t to = ahead_of(self, self->men.squares[pawn], files);
        int victim = man_on(self, to);
        if (files ? victim != NO_MAN && colour_of(self->shape, victim) != self->side
                  : victim == NO_MAN)
            offer_conversions(self, pawn, to, victim);
    }
}

/* ---- The double step ---- */

static bool has_ordinary_move(const pawn_stack *self, size_t kings)
{
    size_t area = (size_t)self->shape->area;
    smaller_position plain;
    smaller_start(&plain, self->shape, &self->men, (conversion){NO_MAN, NO_MAN, 0}, self->side);
    smaller_move(&plain, 0, (int32_t)(kings / area));
    smaller_move(&plain, self->shape->layout.black_king, (int32_t)(kings % area));
    return mntb_has_legal_move(&plain.position);
}

/* Tables know no right to capture en passant, so it is added to the values after a double step.
 * Where they say stalemate, the capture is forced. */
static void allow_en_passant(const pawn_stack *mover, int pawn, int32_t passed, int16_t *values)
{
    const general_shape *shape = mover->shape;
    pawn_stack reply = {mover->worker, shape, mover->men, !mover->side, mover->worker->reply};
    reply.men.squares[pawn] = ahead_of(mover, passed, 0);
    bool possible = false;
    for (int i = 0; i < shape->layout.pawn_count; i++) {
        int captor = shape->layout.pawns[i];
        int32_t from = reply.men.squares[captor];
        if (colour_of(shape, captor) != reply.side ||
            (ahead_of(&reply, from, -1) != passed && ahead_of(&reply, from, 1) != passed))
            continue;
        if (!possible)
            shape->kernel->fill(reply.best, stack_values(shape), NO_MERIT);
        possible = true;
        offer_conversions(&reply, captor, passed, pawn);
    }
    int32_t horizon = push_horizon(shape);
    for (size_t kings = 0; possible && kings < stack_values(shape); kings++) {
        if (values[kings] == MNTB_SLICE_ILLEGAL || reply.best[kings] == NO_MERIT)
            continue;
        int16_t capture = value_of_merit(reply.best[kings], (int16_t)shape->lag);
        capture = (int16_t)(horizon ? keep_result(capture, horizon, horizon) : capture);
        if (merit_of_move(capture) < merit_of_move(values[kings]) ||
            (values[kings] == MNTB_SLICE_DRAW && !has_ordinary_move(&reply, kings)))
            values[kings] = capture;
    }
}

/* `after` has the values with the pawn two squares on. */
static void offer_double_step(const pawn_stack *self, int pawn, int16_t *after)
{
    size_t area = (size_t)self->shape->area;
    int32_t passed = ahead_of(self, self->men.squares[pawn], 0);
    if (man_on(self, passed) != NO_MAN || man_on(self, ahead_of(self, passed, 0)) != NO_MAN)
        return;
    for (size_t other = 0; other < area; other++)
        after[(size_t)passed * area + other] = after[other * area + (size_t)passed] =
            MNTB_SLICE_ILLEGAL;
    if (rules_of(self)->en_passant)
        allow_en_passant(self, pawn, passed, after);
    self->shape->kernel->offer(self->best, after, stack_values(self->shape));
}

/* ---- A page ---- */

/* Moves on to a stack of the page, and says whether it has any positions to solve. */
static bool turn_to_stack(pawn_stack *self, const pawn_page *page, size_t stack)
{
    const general_shape *shape = self->shape;
    place_slow_men(shape, page->first_stack + stack, &self->men);
    self->best = self->worker->best + stack * stack_values(shape);
    return stack_is_solved(shape, &self->men) && stand_apart(shape, &self->men, NO_MAN) &&
           worker_go_on(self->worker, stack_words(shape));
}

/* Paints the same page of the placement in which the pawn has gone so many ranks further. If a man
 * stands there, its values are illegal. */
static void paint_after_push(const pawn_stack *self, const pawn_page *page, int pawn, size_t ranks)
{
    const general_shape *shape = self->shape;
    const mntb_general_layout *layout = &shape->layout;
    size_t pages = ranks * shape->plane_slabs * shape->slab_pages;
    for (int i = layout->pawn_count - 1; layout->pawns[i] != pawn; i--)
        pages *= (size_t)layout->pawn_ranks;
    journal_paint(page->journal - 2 * pages + !self->side, self->worker, page->store,
                  push_horizon(shape), NULL, !self->side);
}

static void offer_moves_of(pawn_stack *self, const pawn_page *page, int pawn)
{
    const general_shape *shape = self->shape;
    mntb_board board = shape->layout.ending.board;
    int rank = own_rank(self, self->men.squares[pawn]);
    if (rank < mntb_last_pawn_rank(rules_of(self), board)) {
        paint_after_push(self, page, pawn, 1);
        shape->kernel->offer(self->worker->best, self->worker->page, page_values(shape));
    }
    bool steps_twice = mntb_may_step_twice(rules_of(self), board, rank);
    if (steps_twice)
        paint_after_push(self, page, pawn, 2);
    for (size_t stack = 0; stack < shape->page_stacks; stack++) {
        if (!turn_to_stack(self, page, stack))
            continue;
        offer_conversions_of(self, pawn);
        if (steps_twice)
            offer_double_step(self, pawn, self->worker->page + stack * stack_values(shape));
    }
}

void seed_pawn_moves(general_worker *worker, pawn_page page, int side_to_move,
                     const uint64_t *legal)
{
    const general_shape *shape = worker->shape;
    const mntb_general_layout *layout = &shape->layout;
    int outermost = side_to_move == MNTB_WHITE ? 0 : layout->pawn_count - 1;
    if (!layout->pawn_count || colour_of(shape, layout->pawns[outermost]) != side_to_move)
        return;
    pawn_stack self = {worker, shape, page.men, side_to_move, worker->best};
    shape->kernel->fill(worker->best, page_values(shape), NO_MERIT);
    for (int i = 0; i < layout->pawn_count; i++)
        if (colour_of(shape, layout->pawns[i]) == side_to_move)
            offer_moves_of(&self, &page, layout->pawns[i]);
    for (size_t stack = 0; stack < shape->page_stacks; stack++) {
        if (!turn_to_stack(&self, &page, stack))
            continue;
        shape->kernel->settle(self.best, stack_values(shape), (int16_t)shape->lag);
        for (int32_t king = 0; king < shape->area; king++)
            seeds_add_row(worker, (page.first_stack + stack) % shape->slab_stacks, king,
                          self.best + (size_t)king * (size_t)shape->area,
                          legal + stack * stack_words(shape));
    }
}
