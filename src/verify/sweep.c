#include "sweep.h"

#include <string.h>

/* The rectangle of squares from which a step stays on the board, and how far it moves a cell. */
typedef struct sources {
    int first_file, first_rank, files, ranks;
    ptrdiff_t shift;
} sources;

static size_t row_size(const sweep *self)
{
    return (size_t)area_of(self->board);
}

static sources sources_of(const sweep *self, mntb_step step)
{
    mntb_board board = self->board;
    int files = greater(board.files - abs(step.files), 0);
    return (sources){greater(-step.files, 0), greater(-step.ranks, 0), files,
                     files ? board.ranks - abs(step.ranks) : 0,
                     (step.ranks * board.files + step.files) * (ptrdiff_t)row_size(self)};
}

static ptrdiff_t cell_at(const sweep *self, int file, int rank)
{
    return (rank * self->board.files + file) * (ptrdiff_t)row_size(self);
}

static void leap(const sweep *self, sources from)
{
    for (int rank = from.first_rank; rank < from.first_rank + from.ranks; rank++) {
        ptrdiff_t cell = cell_at(self, from.first_file, rank);
        keep_better(self->best + cell, self->arrivals + cell + from.shift,
                    from.files * row_size(self));
    }
}

/* A rider stops on the next square, or goes on from there if it is empty. */
static inline void extend(const sweep *self, ptrdiff_t cell, ptrdiff_t shift, size_t count)
{
    score *restrict reach = self->reach + cell;
    const score *restrict beyond = reach + shift;
    const score *arrivals = self->arrivals + cell + shift, *clear = self->clear + cell + shift;
    for (size_t i = 0; i < count; i++)
        reach[i] = better(arrivals[i], beyond[i] & clear[i]);
}

/* Going against the step, one pass carries a score the whole length of a line. Going with it, a
 * pass carries it one step further. */
static void extend_all(const sweep *self, sources from, bool along_ranks, bool against)
{
    bool descending = against == (from.shift > 0);
    int end_rank = from.first_rank + from.ranks;
    for (int i = 0; !along_ranks && i < from.ranks; i++) {
        int rank = descending ? end_rank - 1 - i : from.first_rank + i;
        extend(self, cell_at(self, from.first_file, rank), from.shift, from.files * row_size(self));
    }
    for (int i = 0; along_ranks && i < from.files; i++) {
        int file = from.first_file + (descending ? from.files - 1 - i : i);
        for (int rank = 0; rank < end_rank; rank++)
            extend(self, cell_at(self, file, rank), from.shift, row_size(self));
    }
}

static void ride(const sweep *self, mntb_step step)
{
    size_t cells = row_size(self) * row_size(self);
    bool unlimited = step.range >= greater(self->board.files, self->board.ranks) - 1;
    memset(self->reach, NO_MOVE, cells * sizeof *self->reach);
    for (int pass = 0; pass < (unlimited ? 1 : step.range); pass++)
        extend_all(self, sources_of(self, step), step.ranks == 0, unlimited);
    keep_better(self->best, self->reach, cells);
}

VECTORISED void verify_try_step(const sweep *self, mntb_step step)
{
    if (step.range == 1)
        leap(self, sources_of(self, step));
    else
        ride(self, step);
}

VECTORISED void verify_try_black_king(mntb_board board, const score *arrivals, const score *inside,
                                      score *restrict best)
{
    const score *below = arrivals - board.files, *above = arrivals + board.files;
    for (ptrdiff_t i = 0; i < area_of(board); i++) {
        score left = better(better(below[i - 1], above[i - 1]), arrivals[i - 1]) & inside[i];
        score right = better(better(below[i + 1], above[i + 1]), arrivals[i + 1]) & inside[i + 1];
        best[i] = better(better(best[i], better(below[i], above[i])), better(left, right));
    }
}
