#include "solve/general/captures.h"

#include "solve/general/smaller.h"

/* Captor and victim share a square in whole rows. */
static void seed_by_rows(general_worker *worker, plane_men men, int captor, int victim,
                         mntb_buffer *lists)
{
    const general_shape *shape = worker->crew->shape;
    int32_t *squares = men.squares;
    for (size_t row = 0; row < shape->rows; row++, next_row(shape, squares)) {
        if (squares[captor] != squares[victim] || !stand_apart(shape, squares, victim))
            continue;
        if (!worker_go_on(worker))
            return;
        smaller_read_row(worker, squares, (conversion){victim, NO_MAN, 0}, colour_of(shape, victim),
                         shape->layout.black_king, worker->rows);
        seeds_add_row(worker, lists, row, worker->rows);
    }
}

/* Black's king is on the victim's square in one bit of each row. A piece goes round the board with
 * him. A pawn holds him still, so White's king goes round instead. */
static void seed_by_bits(general_worker *worker, plane_men men, int victim, mntb_buffer *lists,
                         uint64_t *escapes)
{
    const general_shape *shape = worker->crew->shape;
    int32_t *squares = men.squares;
    bool is_pawn = !shape->strides[victim];
    int rover = is_pawn ? 0 : victim, black_king = shape->layout.black_king;
    squares[black_king] = squares[victim];
    for (size_t row = 0; row < shape->rows; row++, next_row(shape, squares)) {
        if (squares[rover] || !stand_apart(shape, squares, rover))
            continue;
        if (!worker_go_on(worker))
            return;
        smaller_read_row(worker, squares, (conversion){victim, NO_MAN, 0}, MNTB_WHITE,
                         is_pawn ? 0 : black_king, worker->rows);
        for (int32_t square = 0; square < shape->area; square++) {
            size_t at = row + (size_t)square * shape->strides[rover];
            int32_t king = is_pawn ? squares[victim] : square, layer = king / WORD_BITS;
            if (worker->rows[square] == MNTB_SLICE_DRAW)
                escapes[(size_t)layer * shape->rows + at] |= square_bit(king, layer);
            else
                seeds_add(shape, lists, at, king, worker->rows[square]);
        }
    }
}

void seed_captures(general_worker *worker, plane_men men, int side_to_move, mntb_buffer *lists,
                   uint64_t *escapes)
{
    const general_shape *shape = worker->crew->shape;
    mntb_material material = shape->layout.ending.material;
    for (int victim = 0; victim < material.men; victim++) {
        if (colour_of(shape, victim) != side_to_move || material.kinds[victim] == MNTB_KING)
            continue;
        for (int captor = 0; captor < material.men; captor++) {
            if (colour_of(shape, captor) == side_to_move || material.kinds[captor] == MNTB_PAWN)
                continue;
            if (captor == shape->layout.black_king)
                seed_by_bits(worker, men, victim, lists, escapes);
            else
                seed_by_rows(worker, men, captor, victim, lists);
        }
    }
}
