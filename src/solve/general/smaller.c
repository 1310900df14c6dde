#include "solve/general/smaller.h"

#include "base/error.h"

mntb_position smaller_position(const general_shape *shape, const int32_t *squares,
                               conversion change, int side_to_move)
{
    const mntb_ending *ending = &shape->layout.ending;
    mntb_position position = {.board = ending->board, .side_to_move = (uint8_t)side_to_move};
    mntb_set_variant(&position, ending->variant);
    for (int man = 0; man < ending->material.men; man++)
        if (man != change.captured)
            position.pieces[position.piece_count++] = (mntb_piece){
                mntb_square_of(ending->board, squares[man]), (uint8_t)colour_of(shape, man),
                man == change.promoted ? (uint8_t)change.promotion : ending->material.kinds[man]};
    return position;
}

void smaller_read_row(general_worker *worker, const int32_t *squares, conversion change,
                      int side_to_move, int king, int16_t *values)
{
    const general_shape *shape = worker->crew->shape;
    mntb_position position = smaller_position(shape, squares, change, side_to_move);
    int piece = king - (change.captured != NO_MAN && change.captured < king);
    mntb_error failure;
    mntb_status status = mntb_probe_slice(worker->crew->smaller, &position, piece, worker->slice,
                                          (size_t)shape->area, &failure);
    bool too_long = false;
    for (int32_t square = 0; square < shape->area; square++) {
        too_long |= worker->slice[square] >= MNTB_MAX_GENERAL_PLIES;
        values[square] = (int16_t)worker->slice[square];
    }
    if (status == MNTB_OK && too_long)
        status = MNTB_FAIL(&failure, MNTB_OVER_LIMIT, "a mate is past the limit of %d plies",
                           MNTB_MAX_GENERAL_PLIES);
    if (status == MNTB_OK)
        return;
    worker_fail(worker, &failure);
    for (int32_t square = 0; square < shape->area; square++)
        values[square] = MNTB_SLICE_ILLEGAL;
}
