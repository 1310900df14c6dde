#include "solve/general/capture_seeds.h"

#include "solve/general/seeds.h"
#include "solve/general/smaller.h"

typedef struct capture {
    general_worker *worker;
    const line_place *line;
    size_t stack; /* in the slab */
    int captor, victim;
    smaller_position after;
} capture;

static void begin(capture *self)
{
    const general_shape *shape = self->worker->shape;
    smaller_start(&self->after, shape, &self->line->men, (conversion){self->victim, NO_MAN, 0},
                  colour_of(shape, self->victim));
}

/* The capture with the fast man on one square, whether or not he takes part. */
static void seed_row(capture *self, int32_t square)
{
    general_worker *worker = self->worker;
    if (self->victim != worker->shape->fast)
        smaller_move(&self->after, worker->shape->fast, square);
    smaller_read_row(worker, &self->after, worker->shape->layout.black_king, worker->row);
    seeds_add_row(worker, self->stack, square, worker->row, NULL);
}

/* Captor and victim share a square in one row if either is the fast man, and else in all or none.
 */
static void seed_by_rows(capture *self)
{
    const general_shape *shape = self->worker->shape;
    const int32_t *squares = self->line->men.squares;
    if (self->captor == shape->fast || self->victim == shape->fast) {
        if (!self->line->apart)
            return;
        begin(self);
        seed_row(self, squares[self->captor == shape->fast ? self->victim : self->captor]);
    } else if (squares[self->captor] == squares[self->victim] &&
               stand_apart(shape, &self->line->men, self->victim)) {
        begin(self);
        for (int32_t square = 0; square < shape->area; square++)
            if (!self->worker->occupied[square])
                seed_row(self, square);
    }
}

/* Black's king is on the victim's square in one bit of each row. */
static void seed_by_bits(capture *self, uint64_t *escapes)
{
    general_worker *worker = self->worker;
    const general_shape *shape = worker->shape;
    bool takes_fast_man = self->victim == shape->fast;
    int32_t home = self->line->men.squares[self->victim];
    begin(self);
    smaller_move(&self->after, shape->layout.black_king, home);
    smaller_read_row(worker, &self->after, takes_fast_man ? shape->layout.black_king : shape->fast,
                     worker->row);
    for (int32_t square = 0; square < shape->area; square++) {
        int32_t king = takes_fast_man ? square : home, layer = king / WORD_BITS;
        if (worker->row[square] == MNTB_SLICE_DRAW)
            escapes[(size_t)layer * shape->pitch + (size_t)square] |= square_bit(king, layer);
        else
            seeds_add(worker, self->stack, square, king, worker->row[square]);
    }
}

void seed_captures(general_worker *worker, const line_place *line, int side_to_move,
                   uint64_t *escapes)
{
    const general_shape *shape = worker->shape;
    mntb_material material = shape->layout.ending.material;
    capture self;
    self.worker = worker;
    self.line = line;
    self.stack = line->stack % shape->slab_stacks;
    for (self.victim = 0; self.victim < material.men; self.victim++) {
        if (colour_of(shape, self.victim) != side_to_move ||
            material.kinds[self.victim] == MNTB_KING)
            continue;
        for (self.captor = 0; self.captor < material.men; self.captor++) {
            if (colour_of(shape, self.captor) == side_to_move ||
                material.kinds[self.captor] == MNTB_PAWN)
                continue;
            if (self.captor != shape->layout.black_king)
                seed_by_rows(&self);
            else if (line->apart)
                seed_by_bits(&self, escapes);
        }
    }
}
