/* Counting the positions of a slice, a rectangle by its area. */
#include "rectangles.h"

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

static void count_fixed(examiner *worker, const layer *slice, int side_to_move, int symmetry,
                        uint64_t images)
{
    const uint16_t *worth = slice->cells;
    for (int row = 0; row < slice->bands[RANKS]; row++)
        for (int column = 0; column < slice->bands[FILES]; column++) {
            rectangle area = rectangle_at(slice->starts, column, row);
            tally_of(&worker->counts, side_to_move, plies_of_worth(side_to_move, *worth++))
                ->fixed += images * (uint64_t)fixed_squares(worker->men.board, symmetry, area);
        }
}

void verify_count_layer(slice_tester *self, const layer *slice, int side_to_move,
                        unsigned keeping_black)
{
    examiner *worker = self->worker;
    uint64_t images = uses_symmetry(worker)
                          ? (uint64_t)(order_of(worker->symmetries) / order_of(keeping_black))
                          : 1;
    uint64_t *restrict by_worth = self->squares[side_to_move];
    const int16_t *files = slice->starts[FILES], *ranks = slice->starts[RANKS];
    const uint16_t *worths = slice->cells;
    int columns = slice->bands[FILES];
    for (int row = 0, rows = slice->bands[RANKS]; row < rows; row++, worths += columns) {
        uint64_t weight = images * (uint64_t)(ranks[row + 1] - ranks[row]);
        for (int column = 0; column < columns; column++)
            by_worth[worths[column]] += weight * (uint64_t)(files[column + 1] - files[column]);
    }
    for (int symmetry = 1; keeping_black >> symmetry; symmetry++) {
        mntb_square white = slice->kings[MNTB_WHITE];
        if (is_in(keeping_black, symmetry) &&
            are_same(image_of(worker->men.board, symmetry, white), white))
            count_fixed(worker, slice, side_to_move, symmetry, images);
    }
}

void verify_finish_counting(const slice_tester *self)
{
    for (int side = 0; side < 2; side++)
        for (int worth = 0; worth <= UINT16_MAX; worth++)
            if (self->squares[side][worth])
                tally_of(&self->worker->counts, side, plies_of_worth(side, (uint16_t)worth))
                    ->placements += self->squares[side][worth];
}
