#include "solve/general/smaller.h"

mntb_position smaller_position(const general_shape *shape, const int32_t *squares,
                               conversion change, int side_to_move)
{
    const mntb_ending *ending = &shape->layout.ending;
    mntb_position position = {.board = ending->board,
                              .side_to_move = (uint8_t)side_to_move,
                              .rule = mntb_name_rule(ending->rule),
                              .variant = ending->variant};
    for (int man = 0; man < ending->material.men; man++)
        if (man != change.captured)
            position.pieces[position.piece_count++] = (mntb_piece){
                mntb_square_of(ending->board, squares[man]), (uint8_t)colour_of(shape, man),
                man == change.promoted ? (uint8_t)change.promotion : ending->material.kinds[man]};
    return position;
}

static inline int32_t keep_result(int32_t code, int32_t horizon_after, int32_t horizon_before)
{
    return code < 0 ? code : mntb_dtz_code(code / 2 > horizon_after ? horizon_before : 0, code & 1);
}

void smaller_after_push(const general_shape *shape, int16_t *values)
{
    int32_t horizon = shape->phase.horizon;
    for (int32_t square = 0, area = shape->area; square < area; square++)
        values[square] = (int16_t)keep_result(values[square], horizon, horizon);
}

static mntb_status read_slice(general_worker *worker, const mntb_position *position, int piece,
                              mntb_error *error)
{
    const general_shape *shape = worker->crew->shape;
    const mntb_ending *ending = &shape->layout.ending;
    int32_t *slice = worker->slice, area = shape->area;
    if (!mntb_is_dtz(ending))
        return mntb_probe_slice(worker->crew->smaller, position, piece, slice, (size_t)area, error);
    mntb_status status =
        mntb_probe_dtz_slice(worker->crew->smaller, position, piece, slice, (size_t)area, error);
    mntb_phase before = shape->phase, after = mntb_phase_of(position, ending->rule);
    if (mntb_zeroes(before, after))
        for (int32_t square = 0; square < area; square++)
            slice[square] = keep_result(slice[square], after.horizon, before.horizon);
    return status;
}

void smaller_read_row(general_worker *worker, const int32_t *squares, conversion change,
                      int side_to_move, int king, int16_t *values)
{
    const general_shape *shape = worker->crew->shape;
    mntb_position position = smaller_position(shape, squares, change, side_to_move);
    int piece = king - (change.captured != NO_MAN && change.captured < king);
    mntb_error failure;
    mntb_status status = read_slice(worker, &position, piece, &failure);
    bool too_long = false;
    for (int32_t square = 0; square < shape->area; square++) {
        too_long |= worker->slice[square] > MAX_VALUE;
        values[square] = (int16_t)worker->slice[square];
    }
    if (status == MNTB_OK && !too_long)
        return;
    if (status == MNTB_OK)
        worker_passes_limit(worker);
    else
        worker_fail(worker, &failure);
    for (int32_t square = 0; square < shape->area; square++)
        values[square] = MNTB_SLICE_ILLEGAL;
}
