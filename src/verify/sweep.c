#include "sweep.h"

#include <string.h>

/* The rectangle of squares from which a step stays on the board, and how far it moves a cell. */
typedef struct sources {
    int first_file, first_rank, files, ranks;
    ptrdiff_t shift;
} sources;

static sources sources_of(const sweep *self, mntb_step step)
{
    mntb_board board = self->board;
    int files = greater(board.files - abs(step.files), 0);
    return (sources){greater(-step.files, 0), greater(-step.ranks, 0), files,
                     files ? board.ranks - abs(step.ranks) : 0,
                     (step.ranks * board.files + step.files) * (ptrdiff_t)self->run};
}

static ptrdiff_t cell_at(const sweep *self, int file, int rank)
{
    return (rank * self->board.files + file) * (ptrdiff_t)self->run;
}

static void leap(const sweep *self, sources from)
{
    for (int rank = from.first_rank; rank < from.first_rank + from.ranks; rank++) {
        ptrdiff_t cell = cell_at(self, from.first_file, rank);
        keep_better(self->best + cell, self->arrivals + cell + from.shift, from.files * self->run);
    }
}

/* A rider stops on the next square, or goes on from there if it is empty. */
static inline void extend(const sweep *self, ptrdiff_t cell, ptrdiff_t shift, size_t count)
{
    int32_t *restrict reach = self->reach + cell;
    const int32_t *restrict beyond = reach + shift;
    const int32_t *arrivals = self->arrivals + cell + shift, *clear = self->clear + cell + shift;
    for (size_t i = 0; i < count; i++)
        reach[i] = greater(arrivals[i], beyond[i] & clear[i]);
}

/* Going against the step, one pass carries a score the whole length of a line. Going with it, a
 * pass carries it one step further. */
static void extend_all(const sweep *self, sources from, bool along_ranks, bool against)
{
    bool descending = against == (from.shift > 0);
    int end_rank = from.first_rank + from.ranks;
    for (int i = 0; !along_ranks && i < from.ranks; i++) {
        int rank = descending ? end_rank - 1 - i : from.first_rank + i;
        extend(self, cell_at(self, from.first_file, rank), from.shift, from.files * self->run);
    }
    for (int i = 0; along_ranks && i < from.files; i++) {
        int file = from.first_file + (descending ? from.files - 1 - i : i);
        for (int rank = 0; rank < end_rank; rank++)
            extend(self, cell_at(self, file, rank), from.shift, self->run);
    }
}

static inline void ride(sweep self, mntb_step step)
{
    size_t cells = (size_t)area_of(self.board) * self.run;
    bool unlimited = step.range >= greater(self.board.files, self.board.ranks) - 1;
    memset(self.reach, NO_MOVE, cells * sizeof *self.reach);
    for (int pass = 0; pass < (unlimited ? 1 : step.range); pass++)
        extend_all(&self, sources_of(&self, step), step.ranks == 0, unlimited);
    keep_better(self.best, self.reach, cells);
}

VECTORISED void verify_try_step(const sweep *self, mntb_step step)
{
    if (step.range == 1)
        leap(self, sources_of(self, step));
    else if (self->run == 1) /* spelt out, so that it is compiled without the inner loop */
        ride((sweep){self->board, 1, self->arrivals, self->clear, self->best, self->reach}, step);
    else
        ride(*self, step);
}

VECTORISED void verify_try_pawn_step(const sweep *self, int rank, mntb_step step, int32_t target)
{
    sources from = sources_of(self, step);
    ptrdiff_t cell = cell_at(self, from.first_file, rank);
    int32_t *restrict best = self->best + cell;
    for (size_t i = 0, to = (size_t)(cell + from.shift); i < from.files * self->run; i++, to++)
        best[i] = greater(best[i], self->arrivals[to] & ~(self->clear[to] ^ target));
}

VECTORISED void verify_score(const int32_t *values, int32_t *scores, size_t count)
{
    for (size_t i = 0; i < count; i++)
        scores[i] = score_of(values[i]);
}

/* The side to move is in check exactly where the same cell is illegal with the other to move. */
VECTORISED void verify_conclude(const sweep *self, size_t count, bool dtz)
{
    int32_t *restrict best = self->best;
    for (size_t i = 0; i < count; i++) {
        int32_t stuck = self->arrivals[i] == NO_MOVE ? 0 : DRAW;
        int32_t value = best[i] == NO_MOVE ? stuck : value_of(best[i], dtz);
        best[i] = ((self->clear[i] == CROWDED) | (best[i] == TAKES_THE_KING)) ? ILLEGAL : value;
    }
}
