/* Black to move. A table does not store these values: they follow from White's. */
#include "failure.h"
#include "rectangles.h"

#include <string.h>

static bool is_between(int line, int a, int b)
{
    return lesser(a, b) < line && line < greater(a, b);
}

static bool gives_check(mntb_square white, mntb_square black, mntb_square rook)
{
    if (rook.file == black.file)
        return white.file != rook.file || !is_between(white.rank, rook.rank, black.rank);
    return rook.rank == black.rank &&
           (white.rank != rook.rank || !is_between(white.file, rook.file, black.file));
}

/* Where Black has no move and is not in check, the game is drawn. */
static void find_stalemates(slice_tester *self, const king_moves *moves)
{
    const grid *cells = &self->grid;
    for (int row = 0; row < cells->bands[RANKS]; row++)
        for (int column = 0; column < cells->bands[FILES]; column++) {
            mntb_square rook = square_at(cells->starts[FILES][column], cells->starts[RANKS][row]);
            uint16_t *best = &self->best[grid_cell(cells, rook)];
            if (*best == NOT_A_MOVE && !gives_check(moves->white, moves->black, rook))
                *best = NEVER;
        }
}

/* Leaves in `best` the worth of each cell to White. */
static inline void choose_moves(slice_tester *self, const king_moves *moves)
{
    const grid *cells = &self->grid;
    uint16_t *best = self->best;
    verify_overlay(cells, moves->layers, moves->count, best);
    for (int i = 0; i < moves->count; i++) /* he takes the rook */
        best[grid_cell(cells, moves->layers[i]->kings[MNTB_BLACK])] = NEVER;
    uint16_t *under_white = &best[grid_cell(cells, moves->white)];
    uint16_t *under_black = &best[grid_cell(cells, moves->black)];
    *under_white = *under_black = NEVER;

    int size = padded(cells->bands[FILES]) * cells->bands[RANKS];
    uint16_t least = NEVER;
    for (int cell = 0; cell < size; cell++)
        least = best[cell] < least ? best[cell] : least;
    if (least == NOT_A_MOVE)
        find_stalemates(self, moves);
    for (int cell = 0; cell < size; cell++)
        best[cell] = opposite(best[cell] + (best[cell] != NEVER));
    *under_white = *under_black = NOT_A_MOVE;
}

/* Whether a band is kept even if it equals the one before. */
static inline bool must_start(const slice_tester *self, int line, int white, int black)
{
    return (line == 0) | ((unsigned)(line - white) <= 1) | ((unsigned)(line - black) <= 1) |
           self->worker->options->every_square;
}

/* Returns where the cells differ from those `before`, and adds where each differs from the next. */
static inline uint16_t compare_lanes(const uint16_t *restrict cells,
                                     const uint16_t *restrict before,
                                     uint16_t *restrict differences)
{
    uint16_t change = 0;
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++) {
        change |= cells[lane] ^ before[lane];
        differences[lane] |= cells[lane] ^ cells[lane + 1];
    }
    return change;
}

/* Drops each row that repeats the last, and marks where any column differs from the next. */
static inline void join_rows(slice_tester *self, const king_moves *moves, uint16_t *differences)
{
    const grid *cells = &self->grid;
    ptrdiff_t width = padded(cells->bands[FILES]);
    int kept = 0;
    memset(differences, 0, (size_t)width * sizeof *differences);
    for (int row = 0; row < cells->bands[RANKS]; row++) {
        const uint16_t *here = self->best + row * width, *before = row ? here - width : here;
        uint16_t change = 0;
        for (int first = 0; first < width; first += LANES)
            change |= compare_lanes(here + first, before + first, differences + first);
        int rank = self->read.first_ranks[kept] = cells->starts[RANKS][row];
        kept += (change != 0) | must_start(self, rank, moves->white.rank, moves->black.rank);
    }
    self->read.first_ranks[self->read.rows = kept] = cells->board.ranks;
}

static inline void join_columns(slice_tester *self, const king_moves *moves,
                                const uint16_t *differences)
{
    const grid *cells = &self->grid;
    int kept = 1;
    self->read.first_files[0] = 0;
    for (int column = 1; column < cells->bands[FILES]; column++) {
        int file = self->read.first_files[kept] = cells->starts[FILES][column];
        kept += (differences[column - 1] != 0) |
                must_start(self, file, moves->white.file, moves->black.file);
    }
    self->read.first_files[self->read.columns = kept] = cells->board.files;
}

VECTORISED bool verify_derive_black(slice_tester *self, const king_moves *moves, layer *derived)
{
    grid *cells = &self->grid;
    for (int i = 0; i < moves->count; i++)
        cut_at_layer(cells, moves->layers[i]);
    bool every_square = self->worker->options->every_square;
    verify_cut_around(cells, moves->black, every_square ? MNTB_MAX_SIDE : 1);
    verify_cut_around(cells, moves->white, 0);
    verify_finish_grid(cells);
    choose_moves(self, moves);

    /* Without this, the grids of White's tests would have the cuts of 25 pairs. */
    join_rows(self, moves, self->stored);
    join_columns(self, moves, self->stored);
    if (!verify_cut_layer(derived, cells->board, &self->read))
        return !verify_no_memory(&self->worker->error);
    uint16_t *restrict kept = derived->cells, *restrict picks = self->stored;
    int columns = derived->bands[FILES];
    for (int column = 0; column < columns; column++)
        picks[column] = (uint16_t)cells->band_of[FILES][derived->starts[FILES][column]];
    for (int row = 0; row < derived->bands[RANKS]; row++, kept += columns) {
        const uint16_t *best =
            self->best + grid_cell(cells, square_at(0, derived->starts[RANKS][row]));
        for (int column = 0; column < columns; column++)
            kept[column] = best[picks[column]];
    }
    derived->kings[MNTB_WHITE] = moves->white;
    derived->kings[MNTB_BLACK] = moves->black;
    return true;
}

/* Only when every square is a cell. */
bool verify_test_black(slice_tester *self, const layer *derived)
{
    examiner *worker = self->worker;
    if (!verify_read_slice(self, derived->kings[MNTB_WHITE], derived->kings[MNTB_BLACK],
                           MNTB_BLACK))
        return false;
    for (int cell = 0; cell < area_of(worker->men.board); cell++) {
        int32_t plies = plies_of_worth(MNTB_BLACK, derived->cells[cell]);
        if (self->read.plies[cell] == plies)
            continue;
        mntb_square rook = square_of(worker->men.board, cell);
        placement men =
            place_in(worker, derived, MNTB_BLACK, (rectangle){rook.file, rook.rank, 1, 1});
        verify_note_fault(&worker->found, &men, self->read.plies[cell], plies, 1);
    }
    return true;
}
