#include "derive.h"

#include "en_passant.h"
#include "moves.h"
#include "row.h"

#include <string.h>

enum {
    SLABS = 2,
    PLANES = 4,
    ROWS = 10, /* five, and at most five more for the margins of `padded` and `inside` */
    ROWS_BETWEEN_REPORTS = 16384
};

static size_t scores_for(mntb_board board, size_t cells)
{
    size_t area = (size_t)area_of(board);
    return SLABS * cells + (PLANES * area + ROWS) * area;
}

uint64_t verify_deriver_memory(mntb_board board, size_t cells)
{
    return scores_for(board, cells) * sizeof(score);
}

static score *take(score **next, size_t count)
{
    return (*next += count) - count;
}

bool verify_deriver_start(deriver *self, examiner *worker, size_t cells)
{
    mntb_board board = worker->men.board;
    size_t area = (size_t)area_of(board), margin = (size_t)board.files + 1;
    *self = (deriver){worker, .arrivals = calloc(scores_for(board, cells), sizeof(score)),
                      .plane.board = board, .values = calloc(area, sizeof *self->values),
                      .starts = calloc(area, sizeof *self->starts)};
    if (!self->arrivals || !self->values || !self->starts)
        return false;
    score *next = self->arrivals + cells;
    self->best = take(&next, cells);
    self->plane.arrivals = take(&next, area * area);
    self->plane.clear = take(&next, area * area);
    self->plane.best = take(&next, area * area);
    self->plane.reach = take(&next, area * area);
    self->moved = take(&next, area);
    self->spare = take(&next, 2 * area);
    self->padded = take(&next, area + 2 * margin) + margin;
    self->inside = take(&next, area + 1);
    for (size_t i = 0; i < area; i++)
        self->inside[i] = i % (size_t)board.files ? CLEAR : BLOCKED;
    return true;
}

void verify_deriver_free(deriver *self)
{
    free(self->arrivals);
    free(self->values);
    free(self->starts);
}

static bool may_go_on(deriver *self, size_t rows)
{
    self->rows_done += (unsigned)rows;
    if (self->rows_done < ROWS_BETWEEN_REPORTS)
        return true;
    if (!verify_go_on(self->worker))
        return false;
    self->rows_done = 0;
    return true;
}

static size_t start_of_row(const deriver *self, const placement *men)
{
    return (size_t)number_of(men, &self->shape->inner, 0) * (size_t)area_of(men->board);
}

/* ---- The whole slab ---- */

/* A man of the waiting side that shares his square with an enemy. */
static int victim_in(const placement *men)
{
    for (int man = KINGS; man < men->count; man++) {
        int other = man_on(men, men->men[man].square);
        if (men->men[other].colour != men->men[man].colour)
            return is_to_move(men, man) ? other : man;
    }
    return NOBODY;
}

static void read_arrivals(deriver *self, placement men)
{
    verify_place_by_number(&men, &self->shape->inner, 0);
    do {
        size_t start = start_of_row(self, &men);
        verify_score_row(self->worker, &men, victim_in(&men), false, self->arrivals + start);
        fill(self->best + start, (size_t)area_of(men.board), NO_MOVE);
    } while (next_placement(&men, &self->shape->inner) && may_go_on(self, 1));
}

static void find_plane(deriver *self, placement men, int man)
{
    size_t *start = self->starts;
    for (int rank = 0; rank < men.board.ranks; rank++)
        for (int file = 0; file < men.board.files; file++) {
            men.men[man].square = square_at(file, rank);
            *start++ = start_of_row(self, &men);
        }
}

/* The plane is copied out of the slab, so that the steps find it in the processor's cache. */
VECTORISED static void sweep_plane(deriver *self, const placement *men, int man)
{
    const sweep *plane = &self->plane;
    size_t area = (size_t)area_of(men->board);
    fill(plane->best, area * area, NO_MOVE);
    fill(plane->clear, area * area, CLEAR);
    for (size_t square = 0; square < area; square++) {
        memcpy(plane->arrivals + square * area, self->arrivals + self->starts[square],
               area * sizeof(score));
        plane->clear[square * area + square] = BLOCKED;
    }
    for (int other = 0; other < men->count; other++)
        if (other != man && other != MNTB_BLACK)
            fill(plane->clear + (size_t)index_of(men->board, men->men[other].square) * area, area,
                 BLOCKED);
    movement piece = movement_of(men->variant, men->men[man].kind);
    for (int i = 0; i < piece.count; i++)
        verify_try_step(plane, own_step(men->men[man], piece.steps[i]));
    for (size_t square = 0; square < area; square++)
        keep_better(self->best + self->starts[square], plane->best + square * area, area);
}

/* Black's king arrives on the square of a white piece, wherever that is. */
static void offer_to_black_king(deriver *self, const placement *men, int victim)
{
    verify_score_row(self->worker, men, victim, false, self->moved);
    for (int square = 0; square < area_of(men->board); square++)
        self->arrivals[self->starts[square] + (size_t)square] = self->moved[square];
}

/* Rows are found by their placements in order, so one of several identical men speaks for all. */
static void visit_planes(deriver *self, placement men, int place)
{
    man_list others = self->shape->inner;
    int man = others.men[place];
    bool moves = is_to_move(&men, man);
    bool may_be_taken = men.side_to_move == MNTB_BLACK && man != MNTB_WHITE;
    if ((!moves && !may_be_taken) || (place && are_identical(&men, others.men[place - 1], man)))
        return;
    for (others.count--; place < others.count; place++)
        others.men[place] = others.men[place + 1];
    verify_place_by_number(&men, &others, 0);
    lift(&men, man);
    do {
        if (is_crowded(&men))
            continue;
        find_plane(self, men, man);
        (moves ? sweep_plane : offer_to_black_king)(self, &men, man);
    } while (next_placement(&men, &others) && may_go_on(self, (size_t)area_of(men.board)));
}

void verify_derive_slab(deriver *self, placement men, const slab_shape *shape)
{
    self->shape = shape;
    read_arrivals(self, men);
    for (int place = 0; place < shape->inner.count; place++)
        visit_planes(self, men, place);
}

/* ---- One row ---- */

typedef struct row_work {
    deriver *self;
    score *best;
} row_work;

/* The move cannot be made where Black's king stands in its way. */
VECTORISED static void try_move(void *context, const placement *men, const man_move *move)
{
    const row_work *work = context;
    deriver *self = work->self;
    placement after = after_move(*men, move);
    bool by_pawn = men->men[move->man].kind == MNTB_PAWN, pushes = by_pawn && !move->step.files;
    verify_score_row(self->worker, &after, move->victim, by_pawn, self->moved);
    for (int steps = 1; steps < move->step.range + pushes; steps++)
        self->moved[index_of(men->board, square_along(move, steps))] = NO_MOVE;
    if (pushes && move->step.range == 2)
        verify_allow_en_passant(self->worker, after, move->man, self->moved, self->spare);
    keep_better(work->best, self->moved, (size_t)area_of(men->board));
}

static void try_outer_man(deriver *self, const placement *men, int man, score *best)
{
    verify_visit_moves(men, man, (move_visitor){try_move, &(row_work){self, best}});
    mntb_piece pawn = men->men[man];
    for (int side = -1; pawn.kind == MNTB_PAWN && pawn.colour == MNTB_WHITE && side <= 1;
         side += 2) {
        mntb_square attacked = square_at(pawn.square.file + side, pawn.square.rank + 1);
        if (is_on(men->board, attacked))
            best[index_of(men->board, attacked)] = TAKES_THE_KING;
    }
}

static void try_black_king(deriver *self, const placement *men, const score *arrivals, score *best)
{
    memcpy(self->padded, arrivals, (size_t)area_of(men->board) * sizeof *arrivals);
    self->padded[index_of(men->board, men->men[MNTB_WHITE].square)] = TAKES_THE_KING;
    for (int i = 0; i < self->shape->outer.count; i++) {
        int victim = self->shape->outer.men[i];
        if (victim == MNTB_WHITE || is_to_move(men, victim))
            continue;
        int square = index_of(men->board, men->men[victim].square);
        verify_score_row(self->worker, men, victim, false, self->moved);
        self->padded[square] = self->moved[square];
    }
    verify_try_black_king(men->board, self->padded, self->inside, best);
}

/* The side to move is in check exactly where the same cell is illegal with the other to move. */
VECTORISED static void conclude(deriver *self, const placement *men, const score *arrivals,
                                const score *best)
{
    int32_t *restrict values = self->values;
    bool dtz = self->worker->dtz;
    for (size_t i = 0, area = (size_t)area_of(men->board); i < area; i++) {
        bool stalemate = (best[i] == NO_MOVE) & (arrivals[i] != NO_MOVE);
        values[i] = value_of(best[i] + stalemate * DRAWS, dtz);
    }
    for (int man = 0; man < men->count; man++)
        if (man != MNTB_BLACK)
            values[index_of(men->board, men->men[man].square)] = ILLEGAL;
}

const int32_t *verify_derive_row(deriver *self, const placement *men)
{
    if (!may_go_on(self, 1))
        return NULL;
    size_t start = start_of_row(self, men);
    const man_list *outer = &self->shape->outer;
    for (int i = 0; i < outer->count; i++)
        if (is_to_move(men, outer->men[i]))
            try_outer_man(self, men, outer->men[i], self->best + start);
    if (men->side_to_move == MNTB_BLACK)
        try_black_king(self, men, self->arrivals + start, self->best + start);
    conclude(self, men, self->arrivals + start, self->best + start);
    return self->values;
}
