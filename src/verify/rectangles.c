#include "rectangles.h"

#include "failure.h"
#include "sweep.h"

#include <string.h>

enum {
    ROOK = KINGS,
    CELL_ARRAYS = 5
};

bool verify_tester_start(slice_tester *self, examiner *worker)
{
    mntb_board board = worker->men.board;
    size_t area = (size_t)padded(board.files) * (size_t)board.ranks;
    self->worker = worker;
    self->stored = calloc(area, CELL_ARRAYS * sizeof(int32_t));
    if (!self->stored)
        return false;
    self->best = self->stored + area;
    self->arrivals = self->best + area;
    self->clear = self->arrivals + area;
    self->reach = self->clear + area;
    return verify_grid_start(&self->grid, board);
}

void verify_tester_free(slice_tester *self)
{
    free(self->stored);
    verify_grid_free(&self->grid);
}

static mntb_board cut_grid(grid *cells, const placement *men, const neighbours *near)
{
    verify_cut_at_layer(cells, near->own);
    verify_cut_at_layer(cells, near->after_rook_move);
    for (int king = 0; king < KINGS; king++)
        verify_cut_around(cells, men->men[king].square);
    for (int i = 0; i < near->king_moves; i++) {
        verify_cut_at_layer(cells, near->after_king_move[i]);
        verify_cut_around(cells, near->targets[i]);
    }
    return verify_finish_grid(cells);
}

static rectangle rectangle_at(const int32_t *files, const int32_t *ranks, int column, int row)
{
    return (rectangle){files[column], ranks[row], files[column + 1] - files[column],
                       ranks[row + 1] - ranks[row]};
}

static rectangle cell_at(const grid *cells, int column, int row)
{
    return rectangle_at(cells->axes[FILES].starts, cells->axes[RANKS].starts, column, row);
}

/* The rook cannot pass, so it can stay in its cell only if that has a second square. */
static void try_rook(slice_tester *self, const sweep *moves, mntb_square black_king)
{
    static const mntb_step rides[] = {{1, 0, MNTB_MAX_SIDE},
                                      {-1, 0, MNTB_MAX_SIDE},
                                      {0, 1, MNTB_MAX_SIDE},
                                      {0, -1, MNTB_MAX_SIDE}};
    self->arrivals[grid_cell(&self->grid, black_king)] = TAKES_THE_KING;
    for (int i = 0; i < 4; i++)
        verify_try_step(moves, rides[i]);
    for (int row = 0, columns = self->grid.axes[FILES].bands; row < moves->board.ranks; row++) {
        int32_t *restrict best = self->best + (ptrdiff_t)row * moves->board.files;
        const int32_t *arrivals = self->arrivals + (ptrdiff_t)row * moves->board.files;
        for (int column = 0; column < columns; column++) {
            rectangle area = cell_at(&self->grid, column, row);
            best[column] = greater(best[column], arrivals[column] & -(area.files + area.ranks > 2));
        }
    }
}

/* Fills `stored`, and `best` with what it must be. */
VECTORISED static void derive(slice_tester *self, const placement *men, const neighbours *near,
                              mntb_board shape)
{
    grid *cells = &self->grid;
    size_t size = (size_t)area_of(shape);
    for (size_t cell = 0; cell < size; cell++) {
        self->stored[cell] = INT32_MIN;
        self->best[cell] = self->arrivals[cell] = NO_MOVE;
        self->clear[cell] = CLEAR;
    }
    for (int king = 0; king < KINGS; king++)
        self->clear[grid_cell(cells, men->men[king].square)] = CROWDED;
    verify_overlay(cells, near->own, near->own->plies, self->stored);
    verify_overlay(cells, near->after_rook_move, near->after_rook_move->scores, self->arrivals);
    for (int i = 0; i < near->king_moves; i++)
        verify_overlay(cells, near->after_king_move[i], near->after_king_move[i]->scores,
                       self->best);
    for (int column = cells->axes[FILES].bands; column < shape.files; column++)
        for (int row = 0; row < shape.ranks; row++)
            self->arrivals[row * shape.files + column] = NO_MOVE; /* the padding */

    sweep moves = {shape, 1, self->arrivals, self->clear, self->best, self->reach};
    if (men->side_to_move == MNTB_WHITE)
        try_rook(self, &moves, men->men[MNTB_BLACK].square);
    for (int i = 0; men->side_to_move == MNTB_BLACK && i < near->king_moves; i++) {
        int32_t *taking_the_rook = &self->best[grid_cell(cells, near->targets[i])];
        *taking_the_rook = greater(*taking_the_rook, DRAWS);
    }
    verify_conclude(&moves, size);
}

static int overlap(int first, int length, int other_first, int other_length)
{
    return greater(0, lesser(first + length, other_first + other_length) -
                          greater(first, other_first));
}

/* The squares that a symmetry leaves in place. It keeps both kings, so it is a reflection. */
static int fixed_squares(mntb_board board, int symmetry, rectangle area)
{
    if (symmetry == MIRROR_FILES)
        return overlap(area.file, area.files, board.files / 2, 1) * area.ranks;
    if (symmetry == MIRROR_RANKS)
        return overlap(area.rank, area.ranks, board.ranks / 2, 1) * area.files;
    int rank = symmetry == TRANSPOSE ? area.rank : board.ranks - area.rank - area.ranks;
    return overlap(area.file, area.files, rank, area.ranks);
}

static void count(slice_tester *self, const placement *men, const layer *slice)
{
    const census counts = self->worker->counts;
    unsigned group = self->worker->symmetries;
    unsigned fixing = stabiliser_of(men->board, group, men->men[MNTB_BLACK].square);
    uint64_t images =
        uses_symmetry(self->worker) ? (uint64_t)(order_of(group) / order_of(fixing)) : 1;
    fixing = stabiliser_of(men->board, fixing, men->men[MNTB_WHITE].square);
    const int32_t *plies = slice->plies;
    for (int row = 0; row < slice->bands[RANKS]; row++)
        for (int column = 0; column < slice->bands[FILES]; column++) {
            rectangle area = rectangle_at(slice->starts[FILES], slice->starts[RANKS], column, row);
            tally *found = tally_of(&counts, men->side_to_move, greater(*plies++, ILLEGAL));
            found->placements += images * (uint64_t)area.files * (uint64_t)area.ranks;
            for (int symmetry = 1; fixing >> symmetry; symmetry++)
                if (is_in(fixing, symmetry))
                    found->fixed += images * (uint64_t)fixed_squares(men->board, symmetry, area);
        }
}

static void compare(slice_tester *self, placement men, mntb_board shape)
{
    int columns = self->grid.axes[FILES].bands;
    for (int row = 0; row < shape.ranks; row++) {
        const int32_t *stored = self->stored + (ptrdiff_t)row * shape.files,
                      *derived = self->best + (ptrdiff_t)row * shape.files;
        if (memcmp(stored, derived, (size_t)columns * sizeof *stored) == 0)
            continue;
        for (int column = 0; column < columns; column++) {
            rectangle area = cell_at(&self->grid, column, row);
            men.men[ROOK].square = square_at(area.file, area.rank);
            if (stored[column] != derived[column])
                verify_note_fault(&self->worker->found, &men, stored[column], derived[column],
                                  (uint64_t)area.files * (uint64_t)area.ranks);
        }
    }
}

void verify_test_slice(slice_tester *self, const placement *men, const neighbours *near)
{
    mntb_board shape = cut_grid(&self->grid, men, near);
    derive(self, men, near, shape);
    compare(self, *men, shape);
    count(self, men, near->own);
}
