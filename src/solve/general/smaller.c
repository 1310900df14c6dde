#include "solve/general/smaller.h"

void smaller_start(smaller_position *self, const general_shape *shape, const stack_men *men,
                   conversion change, int side_to_move)
{
    const mntb_ending *ending = &shape->layout.ending;
    mntb_position *position = &self->position;
    /* Zeroing the room for 64 pieces too would cost as much as reading a row. */
    memset(position, 0, offsetof(mntb_position, pieces));
    position->board = ending->board;
    position->side_to_move = (uint8_t)side_to_move;
    position->rule = mntb_name_rule(ending->rule);
    position->variant = ending->variant;
    for (int man = 0; man < ending->material.men; man++)
        if (man != change.captured)
            position->pieces[position->piece_count++] = (mntb_piece){
                mntb_square_of(ending->board, men->squares[man]), (uint8_t)colour_of(shape, man),
                man == change.promoted ? (uint8_t)change.promotion : ending->material.kinds[man]};
    self->captured = change.captured;
    mntb_phase after = mntb_phase_of(position, ending->rule);
    self->horizon = mntb_zeroes(shape->phase, after) ? after.horizon : 0;
}

void smaller_read_row(general_worker *worker, const smaller_position *self, int man,
                      int16_t *restrict values)
{
    const general_shape *shape = worker->shape;
    int32_t *restrict slice = worker->slice, area = shape->area, greatest = 0;
    mntb_error failure;
    mntb_status status = (!mntb_is_dtz(&shape->layout.ending) ? mntb_probe_slice
                          : self->horizon                     ? mntb_probe_abridged_slice
                                                              : mntb_probe_dtz_slice)(
        worker->crew->smaller, &self->position, smaller_piece(self, man), slice, (size_t)area,
        &failure);
    int32_t after = self->horizon, before = shape->phase.horizon;
    for (int32_t square = 0; after && square < area; square++)
        slice[square] = keep_result(slice[square], after, before);
    for (int32_t square = 0; square < area; square++) {
        greatest = slice[square] > greatest ? slice[square] : greatest;
        values[square] = (int16_t)slice[square];
    }
    if (status == MNTB_OK && greatest <= MAX_VALUE)
        return;
    if (status == MNTB_OK)
        worker_passes_limit(worker);
    else
        worker_fail(worker, &failure);
    shape->kernel->fill(values, (size_t)area, MNTB_SLICE_ILLEGAL);
}
