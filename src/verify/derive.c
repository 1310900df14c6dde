#include "derive.h"

#include "en_passant.h"
#include "sweep.h"

enum {
    ROWS_BETWEEN_REPORTS = 4096
};

bool verify_deriver_start(deriver *self, examiner *worker, size_t size)
{
    *self = (deriver){worker, calloc(size, DERIVER_SLABS * sizeof(int32_t)),
                      .spare = calloc((size_t)area_of(worker->men.board), sizeof(int32_t))};
    if (!self->derived)
        return false;
    self->arrivals = self->derived + size;
    self->clear = self->arrivals + size;
    self->scratch = self->clear + size;
    return self->spare;
}

void verify_deriver_free(deriver *self)
{
    free(self->derived);
    free(self->spare);
}

static bool may_go_on(deriver *self, size_t *rows)
{
    return ++*rows % ROWS_BETWEEN_REPORTS || verify_go_on(self->worker);
}

/* Starts a slab: no move is known yet, and every cell has its score as a move's destination. */
static void survey(deriver *self, placement men, int first)
{
    size_t area = (size_t)area_of(men.board), cell = 0, rows = 0;
    do {
        fill(self->derived + cell, area, NO_MOVE);
        fill(self->clear + cell, area, verify_is_crowded(&men) ? CROWDED : CLEAR);
        for (int man = 0; man < men.count; man++)
            if (man != MNTB_BLACK)
                self->clear[cell + (size_t)index_of(men.board, men.men[man].square)] = CROWDED;
        verify_read_arrivals(self->worker, &men, false, self->arrivals + cell, self->spare);
        cell += area;
    } while (next_row(&men, first) && may_go_on(self, &rows));
}

static void try_white_king(deriver *self, placement men, int first)
{
    size_t area = (size_t)area_of(men.board), rows = 0;
    mntb_square home = men.men[MNTB_WHITE].square, targets[KING_STEPS];
    int count = squares_around(men.board, home, targets);
    int32_t *best = self->derived;
    do {
        for (int i = verify_row_exists(&men) ? count : 0; i-- > 0;) {
            men.men[MNTB_WHITE].square = targets[i];
            verify_read_arrivals(self->worker, &men, false, self->scratch, self->spare);
            keep_better(best, self->scratch, area);
        }
        men.men[MNTB_WHITE].square = home;
        best += area;
    } while (next_row(&men, first) && may_go_on(self, &rows));
}

/* Of the block of cells from `start`, in which the men before `man` do not move. */
static sweep sweep_of(const deriver *self, const placement *men, int man, const int32_t *arrivals,
                      size_t start)
{
    return (sweep){men->board,          run_of(men, man),      arrivals + start,
                   self->clear + start, self->derived + start, self->scratch};
}

static void try_piece(deriver *self, const placement *men, int first, int man)
{
    const mntb_step *steps;
    int count = mntb_variant_steps(men->variant, men->men[man].kind, &steps);
    int sign = forward_of(men->men[man]);
    size_t size = slab_size(men, first), block_size = slab_size(men, man);
    for (size_t start = 0; start < size; start += block_size) {
        sweep block = sweep_of(self, men, man, self->arrivals, start);
        for (int i = 0; i < count; i++)
            verify_try_step(&block, (mntb_step){(int8_t)(sign * steps[i].files),
                                                (int8_t)(sign * steps[i].ranks), steps[i].range});
    }
}

/* Single steps and captures. Where a pawn may not stand, it can only arrive to take the king. */
static void step_pawn(deriver *self, const placement *men, int first, int man,
                      const int32_t *arrivals, bool promoting)
{
    mntb_piece pawn = men->men[man];
    size_t size = slab_size(men, first), block_size = slab_size(men, man);
    for (int rank = 1; verify_pawn_may_stand(men, rank); rank++) {
        if (promoting && !verify_pawn_promotes(men, rank + 1))
            continue;
        for (size_t start = 0; start < size; start += block_size) {
            sweep block = sweep_of(self, men, man, arrivals, start);
            for (int side = -1; side <= 1; side++)
                verify_try_pawn_step(&block, own_rank(men, pawn, rank),
                                     (mntb_step){(int8_t)side, (int8_t)forward_of(pawn), 1},
                                     side ? CROWDED : CLEAR);
        }
    }
}

static void promote(deriver *self, placement men, int first, int man, uint8_t kind)
{
    mntb_piece *promoted = &men.men[man];
    int32_t *row = self->scratch;
    promoted->kind = kind;
    do {
        if (verify_pawn_promotes(&men, own_rank(&men, *promoted, promoted->square.rank)))
            verify_read_arrivals(self->worker, &men, true, row, self->spare);
        row += area_of(men.board);
    } while (next_row(&men, first));
    step_pawn(self, &men, first, man, self->scratch, true);
}

/* `after` is the row of cells from `to`, where the pawn has landed. */
static void land_double_step(deriver *self, placement after, int man, const int32_t *arrivals,
                             size_t to)
{
    size_t area = (size_t)area_of(after.board);
    size_t step =
        (size_t)forward_of(after.men[man]) * (size_t)after.board.files * run_of(&after, man);
    after.side_to_move = !after.side_to_move;
    bool en_passant = verify_is_beside_enemy_pawn(&after, man);
    for (size_t king = 0; king < area; king++, to++) {
        int32_t score = arrivals[to] & self->clear[to] & self->clear[to - step];
        if (en_passant && score != NO_MOVE) {
            after.men[MNTB_BLACK].square = square_of(after.board, (int)king);
            score = verify_score_double_step(self->worker, &after, man, score, self->spare);
        }
        self->derived[to - 2 * step] = greater(self->derived[to - 2 * step], score);
    }
}

/* A pawn's step may zero where a piece's move to the same cell does not, so for the DTZ it has
 * scores of its own. */
static const int32_t *pawn_arrivals(deriver *self, placement men, int first)
{
    if (!self->worker->dtz)
        return self->arrivals;
    int32_t *row = self->scratch;
    do {
        verify_read_arrivals(self->worker, &men, true, row, self->spare);
        row += area_of(men.board);
    } while (next_row(&men, first));
    return self->scratch;
}

static void try_pawn(deriver *self, placement men, int first, int man)
{
    const int32_t *arrivals = pawn_arrivals(self, men, first);
    step_pawn(self, &men, first, man, arrivals, false);
    size_t cell = 0;
    do {
        if (verify_pawn_may_step_twice(&men,
                                       own_rank(&men, men.men[man], men.men[man].square.rank) - 2))
            land_double_step(self, men, man, arrivals, cell);
        cell += (size_t)area_of(men.board);
    } while (next_row(&men, first));
    uint8_t kinds[MNTB_MAX_PROMOTIONS];
    for (int i = verify_promotions(&men, men.side_to_move, kinds); i-- > 0;)
        promote(self, men, first, man, kinds[i]);
}

void verify_derive(deriver *self, const placement *men, int first)
{
    survey(self, *men, first);
    if (men->side_to_move == MNTB_WHITE)
        try_white_king(self, *men, first);
    else
        try_piece(self, men, first, MNTB_BLACK);
    for (int man = first; man < men->count && verify_go_on(self->worker); man++)
        if (men->men[man].kind == MNTB_PAWN)
            try_pawn(self, *men, first, man);
        else
            try_piece(self, men, first, man);
    sweep all = sweep_of(self, men, first, self->arrivals, 0);
    verify_conclude(&all, slab_size(men, first), self->worker->dtz);
}
