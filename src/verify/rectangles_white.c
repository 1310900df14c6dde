/* White to move: the values that a table stores. */
#include "failure.h"
#include "rectangles.h"

#include <string.h>

/* Its opposite is the worth of an illegal position. */
enum {
    TAKES_BLACKS_KING = UINT16_MAX
};

static inline int band_at(const layer *slice, int direction, int line)
{
    int band = 0;
    for (int next = 1; next < slice->bands[direction]; next++)
        band += slice->starts[direction][next] <= line;
    return band;
}

/* What a rider can reach from the next cell. Only a king's cell is not a move, and stops it. */
static inline unsigned ride_on(unsigned reach, unsigned arrival)
{
    return arrival - 1 >= reach ? arrival : reach;
}

/* The rook's rides, both ways, along one row of cells. */
static inline void ride(const uint16_t *arrivals, int length, uint16_t *leftward,
                        uint16_t *rightward)
{
    unsigned from_left = NOT_A_MOVE, from_right = NOT_A_MOVE;
    for (int left = 0, right = length - 1; left < length; left++, right--) {
        leftward[left] = (uint16_t)from_left;
        rightward[right] = (uint16_t)from_right;
        from_left = ride_on(from_left, arrivals[left]);
        from_right = ride_on(from_right, arrivals[right]);
    }
}

/* Its rides one way along LANES columns. */
static inline void ride_abreast(const uint16_t *arrivals, uint16_t *best, ptrdiff_t step,
                                int length)
{
    uint16_t reach[LANES] = {NOT_A_MOVE};
    for (; length--; arrivals += step, best += step) {
        keep_worthier(best, reach);
        keep_worthier(reach, arrivals);
#pragma GCC unroll 1
        for (int lane = 0; lane < LANES; lane++)
            reach[lane] = arrivals[lane] == NOT_A_MOVE ? NOT_A_MOVE : reach[lane];
    }
}

/* The rook cannot pass, so it can stay in its cell only if that has a second square. */
static inline void stay(const uint16_t *restrict arrivals, const int16_t *restrict files,
                        const int16_t *rank, uint16_t *restrict best)
{
    uint16_t too_narrow = rank[1] - rank[0] == 1;
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++) {
        uint16_t arrival = arrivals[lane], width = (uint16_t)(files[lane + 1] - files[lane]);
        best[lane] = width > too_narrow ? arrival : NOT_A_MOVE;
    }
}

/* The worth of the rook's best move, in the cells of the slice that it moves into. */
static inline layer move_rook(slice_tester *self, const layer *derived)
{
    int columns = derived->bands[FILES], rows = derived->bands[RANKS];
    ptrdiff_t width = padded(columns), kings[KINGS], last_row = (rows - 1) * width;
    uint16_t *arrivals = self->stored, *best = self->best;
    for (int row = 0; row < rows; row++)
        for (int first = 0; first < columns; first += LANES) {
            const uint16_t *cells = derived->cells + (ptrdiff_t)row * columns + first;
            memcpy(arrivals + row * width + first, cells, LANES * sizeof *cells);
        }
    for (int king = 0; king < KINGS; king++)
        kings[king] = band_at(derived, RANKS, derived->kings[king].rank) * width +
                      band_at(derived, FILES, derived->kings[king].file);
    arrivals[kings[MNTB_BLACK]] = TAKES_BLACKS_KING;

    for (int row = 0; row < rows; row++)
        for (int first = 0; first < columns; first += LANES)
            stay(arrivals + row * width + first, derived->starts[FILES] + first,
                 derived->starts[RANKS] + row, best + row * width + first);
    for (int first = 0; first < columns; first += LANES) {
        ride_abreast(arrivals + first, best + first, width, rows);
        ride_abreast(arrivals + last_row + first, best + last_row + first, -width, rows);
    }
    uint16_t *leftward = self->by_rook, *rightward = leftward + last_row + width;
    for (ptrdiff_t first = 0; first <= last_row; first += width)
        ride(arrivals + first, columns, leftward + first, rightward + first);
    for (ptrdiff_t first = 0; first < last_row + width; first += LANES) {
        keep_worthier(best + first, leftward + first);
        keep_worthier(best + first, rightward + first);
    }
    best[kings[MNTB_WHITE]] = best[kings[MNTB_BLACK]] = TAKES_BLACKS_KING;

    layer moved = *derived;
    moved.cells = self->by_rook;
    for (int row = 0; row < rows; row++)
        for (int first = 0; first < columns; first += LANES)
            memcpy(moved.cells + (ptrdiff_t)row * columns + first, best + row * width + first,
                   LANES * sizeof *best);
    return moved;
}

/* A layer cannot hold every wrong value, so the slice is read again. */
static bool note_faults(slice_tester *self, const layer *stored)
{
    if (!verify_read_slice(self, stored->kings[MNTB_WHITE], stored->kings[MNTB_BLACK], MNTB_WHITE))
        return false;
    const grid *cells = &self->grid;
    for (int row = 0; row < cells->bands[RANKS]; row++)
        for (int column = 0; column < cells->bands[FILES]; column++) {
            int cell = row * padded(cells->bands[FILES]) + column;
            if (self->best[cell] == self->stored[cell])
                continue;
            rectangle area = rectangle_at(cells->starts, column, row);
            placement men = place_in(self->worker, stored, MNTB_WHITE, area);
            int32_t plies =
                self->read.plies[band_at(stored, RANKS, area.rank) * self->read.columns +
                                 band_at(stored, FILES, area.file)];
            verify_note_fault(&self->worker->found, &men, plies,
                              plies_of_worth(MNTB_WHITE, self->best[cell]),
                              (uint64_t)area.files * (uint64_t)area.ranks);
        }
    return true;
}

VECTORISED bool verify_test_white(slice_tester *self, king_moves *moves, const layer *derived,
                                  const layer *stored)
{
    grid *cells = &self->grid;
    layer by_rook = move_rook(self, derived);
    moves->layers[moves->count] = &by_rook;
    for (int i = 0; i <= moves->count; i++)
        cut_at_layer(cells, moves->layers[i]);
    cut_at_layer(cells, stored);
    verify_finish_grid(cells);
    verify_overlay(cells, moves->layers, moves->count + 1, self->best);
    verify_overlay(cells, &stored, 1, self->stored);

    uint16_t difference = 0, *restrict best = self->best;
    for (int cell = 0, size = padded(cells->bands[FILES]) * cells->bands[RANKS]; cell < size;
         cell++) {
        uint16_t moves_to_mate = opposite(best[cell]);
        best[cell] = moves_to_mate < NEVER ? moves_to_mate : NEVER; /* he may have no move */
        difference |= best[cell] ^ self->stored[cell];
    }
    return !difference || note_faults(self, stored);
}
