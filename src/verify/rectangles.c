#include "rectangles.h"

#include "failure.h"

bool verify_tester_start(slice_tester *self, examiner *worker)
{
    mntb_board board = worker->men.board;
    size_t area = (size_t)padded(board.files) * (size_t)padded(board.ranks + STRIDE);
    self->worker = worker;
    self->read = (mntb_rectangles){.first_files = calloc((size_t)board.files + 1, sizeof(int32_t)),
                                   .first_ranks = calloc((size_t)board.ranks + 1, sizeof(int32_t)),
                                   .plies = calloc(area, sizeof(int32_t))};
    self->best = calloc(area, sizeof *self->best);
    self->stored = calloc(area, sizeof *self->stored);
    self->by_rook = calloc(2 * area, sizeof *self->by_rook);
    position_to_read(worker, &worker->men);
    return verify_grid_start(&self->grid, board) && self->read.first_files &&
           self->read.first_ranks && self->read.plies && self->best && self->stored &&
           self->by_rook;
}

void verify_tester_free(slice_tester *self)
{
    free(self->read.first_files);
    free(self->read.first_ranks);
    free(self->read.plies);
    free(self->best);
    free(self->stored);
    free(self->by_rook);
    verify_grid_free(&self->grid);
}

bool verify_read_slice(slice_tester *self, mntb_square white, mntb_square black, int side_to_move)
{
    examiner *worker = self->worker;
    mntb_position *position = &worker->position;
    mntb_rectangles *read = &self->read;
    position->side_to_move = (uint8_t)side_to_move;
    position->pieces[MNTB_WHITE].square = white;
    position->pieces[MNTB_BLACK].square = black;
    if (!worker->options->every_square)
        return !mntb_probe_rectangles(worker->tablebase, position, read, &worker->error);
    read->columns = position->board.files;
    read->rows = position->board.ranks;
    for (int file = 0; file <= read->columns; file++)
        read->first_files[file] = file;
    for (int rank = 0; rank <= read->rows; rank++)
        read->first_ranks[rank] = rank;
    return !mntb_probe_slice(worker->tablebase, position, KINGS, read->plies,
                             (size_t)area_of(position->board), &worker->error);
}
